#include "pf-clip.h"

#include "pf-draw.h"

const PfType pf_clip_type = {
  "clip",
  sizeof (PfClip),
  (const PfField[]){
      PF_FIELD (PfClip, cells, NODE, .type = &pf_grid_type),
      PF_FIELD (PfClip, mask, NODE, .type = &pf_grid_type, .optional = TRUE),
      { 0 },
  },
};

PfClip *
pf_clip_new (const PfGrid *cells)
{
  PfClip *clip = pf_node_new (&pf_clip_type);

  PF_SHARE (clip->cells, cells);
  return clip;
}

static PfPoint
corner_of (const PfMarquee *selection, const PfSurface *surface)
{
  const PfRect area = selection != NULL ? selection->bounds : surface->bounds;

  return (PfPoint){ area.x, area.y };
}

PfClip *
pf_clip_copy (const PfSurface *surface, const PfMarquee *selection)
{
  const PfRect area = selection != NULL ? selection->bounds : surface->bounds;
  g_autoptr (PfGrid) cells = pf_grid_new (area.width, area.height);

  PF_RECT_FOR_EACH (x, y, area)
    if (selection == NULL || pf_marquee_contains (selection, x, y))
      pf_grid_set (cells, x - area.x, y - area.y, pf_surface_get (surface, x, y));

  PfClip *clip = pf_clip_new (cells);

  if (selection != NULL && selection->mask != NULL)
    PF_SHARE (clip->mask, selection->mask);
  return clip;
}

PfClip *
pf_clip_cut (const PfSurface *surface, const PfMarquee *selection, PfCell blank)
{
  PfClip *clip = pf_clip_copy (surface, selection);
  const PfInk ink = pf_ink_value (blank);

  pf_draw_marquee (surface, &ink, selection);
  return clip;
}

void
pf_clip_paste (const PfClip *clip, const PfSurface *surface, PfPoint corner)
{
  PF_RECT_FOR_EACH (x, y, pf_grid_bounds (clip->cells))
    if (pf_clip_has (clip, x, y))
      pf_surface_set (surface, corner.x + x, corner.y + y, pf_grid_get (clip->cells, x, y));
}

PfMarquee *
pf_clip_select (const PfClip *clip, PfPoint corner)
{
  const PfSurface all = { .bounds = { corner.x, corner.y, clip->cells->columns,
                                      clip->cells->rows } };

  return clip->mask != NULL ? pf_marquee_new_mask (clip->mask, corner)
                            : pf_marquee_new_rect (&all, all.bounds);
}

static PfGrid *
mirror (const PfGrid *grid, gboolean vertically, PfCell toggle)
{
  PfGrid *mirrored = pf_grid_new (grid->columns, grid->rows);

  PF_RECT_FOR_EACH (x, y, pf_grid_bounds (grid))
    {
      const PfCell cell = pf_grid_get (grid, x, y);

      pf_grid_set (mirrored, vertically ? x : grid->columns - 1 - x,
                   vertically ? grid->rows - 1 - y : y, cell & PF_CELL_TILE ? cell ^ toggle : cell);
    }
  return mirrored;
}

PfClip *
pf_clip_flipped (const PfClip *clip, gboolean vertically, PfCell toggle)
{
  PfClip *flipped = pf_node_copy (clip);

  PF_TAKE (flipped->cells, mirror (clip->cells, vertically, toggle));
  if (clip->mask != NULL)
    PF_TAKE (flipped->mask, mirror (clip->mask, vertically, 0));
  return flipped;
}

PfMarquee *
pf_marquee_move (const PfMarquee *selection, const PfSurface *surface, PfPoint by, PfCell blank)
{
  g_autoptr (PfClip) clip = pf_clip_cut (surface, selection, blank);
  const PfPoint from = corner_of (selection, surface), to = { from.x + by.x, from.y + by.y };

  pf_clip_paste (clip, surface, to);
  return pf_clip_select (clip, to);
}

PfMarquee *
pf_marquee_flip (const PfMarquee *selection, const PfSurface *surface, gboolean vertically,
                 PfCell toggle, PfCell blank)
{
  g_autoptr (PfClip) clip = pf_clip_cut (surface, selection, blank);
  g_autoptr (PfClip) flipped = pf_clip_flipped (clip, vertically, toggle);

  pf_clip_paste (flipped, surface, corner_of (selection, surface));
  return pf_clip_select (flipped, corner_of (selection, surface));
}
