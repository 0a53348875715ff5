#include "pf-marquee.h"

const PfType pf_marquee_type = {
  "marquee",
  sizeof (PfMarquee),
  (const PfField[]){
      PF_FIELD (PfMarquee, bounds.x, INT, .min = G_MININT32, .max = G_MAXINT32),
      PF_FIELD (PfMarquee, bounds.y, INT, .min = G_MININT32, .max = G_MAXINT32),
      PF_FIELD (PfMarquee, bounds.width, INT, .max = G_MAXINT32),
      PF_FIELD (PfMarquee, bounds.height, INT, .max = G_MAXINT32),
      PF_FIELD (PfMarquee, mask, NODE, .type = &pf_grid_type, .optional = TRUE),
      { 0 },
  },
};

/* Cells being gathered for a selection. */
typedef struct
{
  PfGrid *mask;
  PfPoint corner;
  PfRect bounds;
  int64_t count;
} Gathering;

static Gathering
gather_in (PfRect area)
{
  return (Gathering){ .mask = pf_grid_new (area.width, area.height), .corner = { area.x, area.y } };
}

static void
gather (Gathering *cells, int32_t x, int32_t y)
{
  pf_grid_set (cells->mask, x - cells->corner.x, y - cells->corner.y, 1);
  cells->bounds = pf_rect_union (cells->bounds, (PfRect){ x, y, 1, 1 });
  cells->count++;
}

static PfMarquee *
select_area (PfRect area)
{
  if (pf_rect_is_empty (area))
    return NULL;

  PfMarquee *selection = pf_node_new (&pf_marquee_type);

  selection->bounds = area;
  return selection;
}

static PfMarquee *
finish (Gathering *cells)
{
  const PfRect bounds = cells->bounds;
  PfMarquee *selection = select_area (bounds);

  if (selection != NULL && cells->count < (int64_t) bounds.width * bounds.height)
    selection->mask =
        pf_grid_cut (cells->mask, (PfRect){ bounds.x - cells->corner.x, bounds.y - cells->corner.y,
                                            bounds.width, bounds.height });
  pf_node_unref (cells->mask);
  return selection;
}

PfMarquee *
pf_marquee_new_rect (const PfSurface *surface, PfRect area)
{
  return select_area (pf_rect_intersect (area, surface->bounds));
}

PfMarquee *
pf_marquee_new_same (const PfSurface *surface, PfPoint at, PfCell bits)
{
  if (!pf_rect_contains (surface->bounds, at.x, at.y))
    return NULL;

  const PfCell wanted = pf_surface_get (surface, at.x, at.y) & bits;
  Gathering cells = gather_in (surface->bounds);

  PF_RECT_FOR_EACH (x, y, surface->bounds)
    if ((surface->get (surface, x, y) & bits) == wanted)
      gather (&cells, x, y);
  return finish (&cells);
}

typedef struct
{
  const PfSurface *surface;
  const PfMarquee *within;
  PfCell bits, wanted;
  Gathering cells;
} Flood;

static gboolean
floods (const Flood *flood, int32_t x, int32_t y)
{
  return pf_rect_contains (flood->surface->bounds, x, y)
         && !pf_grid_get (flood->cells.mask, x - flood->cells.corner.x, y - flood->cells.corner.y)
         && (flood->within == NULL || pf_marquee_contains (flood->within, x, y))
         && (flood->surface->get (flood->surface, x, y) & flood->bits) == flood->wanted;
}

/* Takes the run of cells through @seed, and adds a seed for each run above and below it. */
static void
flood_run (Flood *flood, PfPoint seed, GArray *seeds)
{
  gboolean in_run[2] = { FALSE, FALSE };

  if (!floods (flood, seed.x, seed.y))
    return;
  while (floods (flood, seed.x - 1, seed.y))
    seed.x--;
  for (; floods (flood, seed.x, seed.y); seed.x++)
    {
      gather (&flood->cells, seed.x, seed.y);
      for (int side = 0; side < 2; side++)
        {
          const PfPoint beside = { seed.x, seed.y + side * 2 - 1 };
          const gboolean open = floods (flood, beside.x, beside.y);

          if (open && !in_run[side])
            g_array_append_val (seeds, beside);
          in_run[side] = open;
        }
    }
}

PfMarquee *
pf_marquee_new_connected (const PfSurface *surface, PfPoint at, PfCell bits,
                          const PfMarquee *within)
{
  Flood flood = { surface, within, bits, pf_surface_get (surface, at.x, at.y) & bits,
                  gather_in (surface->bounds) };
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (PfPoint));

  g_array_append_val (seeds, at);
  while (seeds->len > 0)
    {
      const PfPoint seed = g_array_index (seeds, PfPoint, seeds->len - 1);

      g_array_set_size (seeds, seeds->len - 1);
      flood_run (&flood, seed, seeds);
    }
  return finish (&flood.cells);
}

PfMarquee *
pf_marquee_new_mask (const PfGrid *mask, PfPoint corner)
{
  Gathering cells = gather_in ((PfRect){ corner.x, corner.y, mask->columns, mask->rows });

  PF_RECT_FOR_EACH (x, y, pf_grid_bounds (mask))
    if (pf_grid_get (mask, x, y) != 0)
      gather (&cells, corner.x + x, corner.y + y);
  return finish (&cells);
}

static gboolean
keeps (PfSelectMode mode, gboolean in_old, gboolean in_other)
{
  if (mode == PF_SELECT_ADD)
    return in_old || in_other;
  return in_old && in_other == (mode == PF_SELECT_INTERSECT);
}

PfMarquee *
pf_marquee_combine (const PfMarquee *old, const PfMarquee *other, PfSelectMode mode)
{
  if (mode == PF_SELECT_REPLACE)
    return other != NULL ? pf_node_copy (other) : NULL;

  const PfRect none = { 0 };
  const PfRect area = pf_rect_union (old ? old->bounds : none, other ? other->bounds : none);
  Gathering cells = gather_in (area);

  PF_RECT_FOR_EACH (x, y, area)
    if (keeps (mode, pf_marquee_contains (old, x, y), pf_marquee_contains (other, x, y)))
      gather (&cells, x, y);
  return finish (&cells);
}

/* Whether the outline runs along the top of this cell, or along its left side if @down. */
static gboolean
has_edge (const PfMarquee *selection, PfPoint at, gboolean down)
{
  return pf_marquee_contains (selection, at.x, at.y)
         != pf_marquee_contains (selection, at.x - down, at.y - !down);
}

void
pf_marquee_outline (const PfMarquee *selection, PfRect area, PfEdgeFunc edge, gpointer data)
{
  if (selection == NULL)
    return;

  const PfRect bounds = selection->bounds;
  const PfRect corners =
      pf_rect_intersect ((PfRect){ area.x, area.y, area.width + 1, area.height + 1 },
                         (PfRect){ bounds.x, bounds.y, bounds.width + 1, bounds.height + 1 });

  for (int down = 0; down < 2; down++)
    PF_RECT_FOR_EACH (x, y, corners)
      {
        const PfPoint from = { x, y }, before = { x - !down, y - down };
        PfPoint to = from;

        if (pf_rect_contains (corners, before.x, before.y) && has_edge (selection, before, down))
          continue;
        while (pf_rect_contains (corners, to.x, to.y) && has_edge (selection, to, down))
          to = (PfPoint){ to.x + !down, to.y + down };
        if (to.x != x || to.y != y)
          edge (from, to, data);
      }
}
