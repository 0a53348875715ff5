#include "pf-artist-private.h"

#include "pf-error.h"

#include <glib/gi18n.h>

static const struct
{
  PfShape shape;
  const char *label;
} strokes[] = {
  [PF_ARTIST_PENCIL] = { PF_SHAPE_FREEHAND, N_ ("Draw") },
  [PF_ARTIST_ERASER] = { PF_SHAPE_FREEHAND, N_ ("Erase") },
  [PF_ARTIST_LINE] = { PF_SHAPE_LINE, N_ ("Draw a Line") },
  [PF_ARTIST_RECTANGLE] = { PF_SHAPE_RECTANGLE, N_ ("Draw a Rectangle") },
  [PF_ARTIST_BOX] = { PF_SHAPE_FILLED_RECTANGLE, N_ ("Draw a Rectangle") },
  [PF_ARTIST_FILL] = { PF_SHAPE_FILL, N_ ("Fill") },
};

PfArtist *
pf_artist_new (void)
{
  PfArtist *artist = g_new0 (PfArtist, 1);

  artist->values[0] = 1;
  artist->nib_px = 1;
  return artist;
}

static void
end_edit (PfArtist *artist)
{
  artist->pressed = FALSE;
  PF_TAKE (artist->draft, NULL);
  PF_TAKE (artist->base, NULL);
  PF_TAKE (artist->marquee_before, NULL);
  g_clear_pointer (&artist->uses, g_free);
  g_clear_error (&artist->error);
}

void
pf_artist_free (PfArtist *artist)
{
  end_edit (artist);
  pf_artist_select (artist, NULL);
  pf_node_unref (artist->project);
  pf_node_unref (artist->clipboard);
  g_free (artist);
}

void
pf_artist_keep_marquee (const PfMarquee **slot, const PfMarquee *marquee)
{
  PF_TAKE (*slot, marquee != NULL ? pf_node_ref (marquee) : NULL);
}

void
pf_artist_select (PfArtist *artist, const PfMarquee *marquee)
{
  pf_artist_sink (artist);
  PF_TAKE (artist->marquee, marquee);
}

void
pf_artist_follow (PfArtist *artist, const PfProject *project, PfSubject subject)
{
  const PfSubject old = artist->subject;
  const int32_t count = pf_subject_colors (project, subject).count;

  if (artist->pressed)
    return;
  if (subject.kind != old.kind || subject.item != old.item || subject.site.role != old.site.role
      || subject.site.scene != old.site.scene
      || (artist->floating.over != NULL && !pf_node_equal (artist->floating.over, project)))
    {
      pf_artist_select (artist, NULL);
      artist->has_last_px = FALSE;
    }
  if (subject.index != old.index && subject.kind != PF_SUBJECT_MAP)
    pf_artist_sink (artist);
  PF_SHARE (artist->project, project);
  artist->subject = subject;
  for (guint i = 0; i < G_N_ELEMENTS (artist->values); i++)
    artist->values[i] = MIN (artist->values[i], count - 1);
}

gboolean
pf_artist_is_on_map (const PfArtist *artist)
{
  return artist->subject.kind == PF_SUBJECT_MAP;
}

void
pf_artist_begin_edit (PfArtist *artist, const PfProject *project, const char *label)
{
  PfProject *base = pf_node_copy (project);

  if (pf_artist_is_on_map (artist))
    pf_tiles_forget_missing (base, artist->subject.item);
  if (pf_artist_is_on_map (artist) && artist->unshares)
    {
      g_free (artist->uses);
      artist->uses = pf_tiles_count_uses (base, pf_project_tileset (base, artist->subject.item));
    }
  PF_TAKE (artist->base, base);
  PF_TAKE (artist->draft, pf_node_copy (base));
  artist->label = label;
}

PfPixelEasel
pf_artist_open_easel (const PfArtist *artist)
{
  PfPixelEasel easel = pf_pixel_easel_new (artist->draft, artist->subject);

  if (artist->uses != NULL)
    pf_pixel_easel_unshare (&easel, artist->uses,
                            pf_project_tileset (artist->base, artist->subject.item)->tiles.len);
  return easel;
}

void
pf_artist_close_easel (PfArtist *artist, PfPixelEasel *easel)
{
  artist->error = artist->error ?: g_steal_pointer (&easel->error);
  pf_pixel_easel_clear (easel);
}

static PfPoint
wrapped (const PfArtist *artist, PfPoint at)
{
  const PfRect bounds = pf_subject_bounds (artist->project, artist->subject);

  return artist->wraps && !pf_artist_is_on_map (artist)
             ? (PfPoint){ pf_floor_mod (at.x, bounds.width), pf_floor_mod (at.y, bounds.height) }
             : at;
}

PfRect
pf_artist_nib (const PfArtist *artist, PfPoint at)
{
  const int32_t side = artist->tool <= PF_ARTIST_RECTANGLE ? artist->nib_px : 1;

  return (PfRect){ at.x - side / 2, at.y - side / 2, side, side };
}

typedef struct
{
  PfInk ink;
  const PfArtist *artist;
  const PfSurface *target;
} Nib;

static void
paint_nib (const PfInk *ink, const PfSurface *path, int32_t x, int32_t y)
{
  const Nib *nib = (const Nib *) ink;
  const PfArtist *artist = nib->artist;
  const PfRect area = pf_artist_nib (artist, (PfPoint){ x, y });

  PF_RECT_FOR_EACH (column, row, area)
    {
      const PfPoint at = wrapped (artist, (PfPoint){ column, row });

      if (artist->marquee == NULL || pf_marquee_contains (artist->marquee, at.x, at.y))
        pf_surface_set (nib->target, at.x, at.y, ink->value);
    }
}

/* A map is filled a cell at a time, unless a selection says how far to go. */
static PfMarquee *
region_at (const PfArtist *artist, const PfSurface *surface, PfPoint at, const PfMarquee *within)
{
  const int32_t side = artist->project->machine->tile_px;
  const PfRect cell = { at.x - pf_floor_mod (at.x, side), at.y - pf_floor_mod (at.y, side), side,
                        side };
  g_autoptr (PfMarquee) fence =
      within == NULL && pf_artist_is_on_map (artist) ? pf_marquee_new_rect (surface, cell) : NULL;

  return pf_marquee_new_connected (surface, wrapped (artist, at), PF_ALL_BITS, within ?: fence);
}

static void
draw (PfArtist *artist, PfPoint from, PfPoint to)
{
  const int32_t value =
      artist->acting == PF_ARTIST_ERASER ? 0 : artist->values[artist->start.secondary != FALSE];
  const PfInk ink = pf_ink_value (value != 0 ? pf_cell_with_line (value, artist->subject.line) : 0);
  PfPixelEasel easel = pf_artist_open_easel (artist);

  if (artist->acting == PF_ARTIST_FILL)
    {
      g_autoptr (PfMarquee) region = region_at (artist, &easel.surface, to, artist->marquee);

      if (region != NULL)
        pf_draw_marquee (&easel.surface, &ink, region);
    }
  else
    {
      /* The nib may reach the picture from outside it, or from a repeat of it. */
      const PfRect inside = easel.surface.bounds;
      const int32_t margin =
          PF_MAX_NIB_PX + (pf_artist_is_on_map (artist) ? 0 : MAX (inside.width, inside.height));
      const PfSurface path = { .bounds = { -margin, -margin, inside.width + 2 * margin,
                                           inside.height + 2 * margin } };
      const Nib nib = { { .paint = paint_nib, .value = ink.value }, artist, &easel.surface };

      pf_draw (&path, &nib.ink, strokes[artist->acting].shape, from, to, NULL);
    }
  pf_artist_close_easel (artist, &easel);
}

static void
drag_stroke (PfArtist *artist, PfArtistTouch touch)
{
  const PfShape shape = strokes[artist->acting].shape;

  if (shape == PF_SHAPE_FREEHAND)
    draw (artist, artist->last_px, touch.px);
  else
    {
      PF_TAKE (artist->draft, pf_node_copy (artist->base));
      draw (artist, artist->start.px,
            touch.shift ? pf_shape_constrain (shape, artist->start.px, touch.px) : touch.px);
    }
  artist->last_px = touch.px;
  artist->has_last_px = TRUE;
}

static void
pick_up (PfArtist *artist, const PfSurface *surface, PfPoint at)
{
  if (!pf_rect_contains (surface->bounds, at.x, at.y))
    return;

  const PfCell pixel = pf_surface_get (surface, at.x, at.y);

  artist->values[artist->start.secondary != FALSE] = (int32_t) (pixel & PF_PIXEL_VALUE);
  if (pixel != 0)
    artist->subject.line = pf_cell_line (pixel);
}

static gboolean
check_area (PfArtist *artist, PfRect area)
{
  if (artist->error == NULL && MAX (area.width, area.height) > PF_MAX_PIXELS_SIDE)
    g_set_error (&artist->error, PF_ERROR, PF_ERROR_LIMIT,
                 _ ("The pixel tools work on up to %d × %d pixels at once. Take a smaller part."),
                 PF_MAX_PIXELS_SIDE, PF_MAX_PIXELS_SIDE);
  return artist->error == NULL;
}

/* The tools that change no pixel. */
static void
drag_looking (PfArtist *artist, PfArtistTouch touch)
{
  g_autoptr (PfProject) scratch = pf_node_copy (artist->project);
  g_auto (PfPixelEasel) easel = pf_pixel_easel_new (scratch, artist->subject);
  g_autoptr (PfMarquee) chosen = NULL;

  if (artist->acting == PF_ARTIST_EYEDROPPER)
    {
      pick_up (artist, &easel.surface, wrapped (artist, touch.px));
      return;
    }
  if (artist->acting == PF_ARTIST_WAND)
    chosen = region_at (artist, &easel.surface, touch.px, NULL);
  else if (artist->dragged || artist->start.shift || artist->start.control)
    chosen = pf_marquee_new_rect (&easel.surface, pf_rect_spanning (artist->start.px, touch.px));
  if (chosen != NULL && artist->marquee_before != NULL && artist->start.shift
      && !check_area (artist, pf_rect_union (chosen->bounds, artist->marquee_before->bounds)))
    return;
  pf_artist_select (
      artist, pf_marquee_combine (artist->marquee_before, chosen,
                                  pf_select_mode (artist->start.shift, artist->start.control)));
}

static PfArtistTool
tool_for (const PfArtist *artist, PfArtistTouch touch)
{
  if (touch.alt)
    return PF_ARTIST_EYEDROPPER;
  if (artist->tool == PF_ARTIST_SELECT && !touch.shift && !touch.control
      && pf_marquee_contains (artist->marquee, touch.px.x, touch.px.y))
    return PF_ARTIST_MOVE;
  return artist->tool;
}

void
pf_artist_press (PfArtist *artist, PfArtistTouch touch)
{
  if (pf_rect_is_empty (pf_subject_bounds (artist->project, artist->subject)))
    return;
  artist->acting = tool_for (artist, touch);
  artist->start = touch;
  artist->dragged = FALSE;
  pf_artist_keep_marquee (&artist->marquee_before, artist->marquee);
  if (!touch.shift || !artist->has_last_px)
    artist->last_px = touch.px;
  if (artist->acting <= PF_ARTIST_FILL)
    {
      pf_artist_sink (artist);
      pf_artist_begin_edit (artist, artist->project, _ (strokes[artist->acting].label));
    }
  artist->pressed =
      artist->acting != PF_ARTIST_MOVE || pf_artist_lift (artist, touch.control, _ ("Move Pixels"));
  pf_artist_drag (artist, touch);
}

static int32_t
within_reach (int32_t value, int32_t start)
{
  return CLAMP (value, start - PF_MAX_PIXELS_SIDE + 1, start + PF_MAX_PIXELS_SIDE - 1);
}

void
pf_artist_drag (PfArtist *artist, PfArtistTouch touch)
{
  if (!artist->pressed)
    return;
  if (pf_artist_is_on_map (artist)
      && (artist->acting == PF_ARTIST_BOX || artist->acting == PF_ARTIST_SELECT))
    touch.px = (PfPoint){ within_reach (touch.px.x, artist->start.px.x),
                          within_reach (touch.px.y, artist->start.px.y) };
  artist->dragged |= touch.px.x != artist->start.px.x || touch.px.y != artist->start.px.y;
  if (artist->acting <= PF_ARTIST_FILL)
    drag_stroke (artist, touch);
  else if (artist->acting == PF_ARTIST_MOVE)
    pf_artist_drag_piece (artist, touch);
  else
    drag_looking (artist, touch);
}

void
pf_artist_cancel (PfArtist *artist)
{
  if (artist->pressed)
    pf_artist_keep_marquee (&artist->marquee, artist->marquee_before);
  if (artist->floating.over == NULL || artist->start.control)
    pf_artist_sink (artist);
  end_edit (artist);
}

PfProject *
pf_artist_finish (PfArtist *artist, GError **error)
{
  PfProject *draft = artist->error == NULL ? g_steal_pointer (&artist->draft) : NULL;

  if (artist->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&artist->error));
      pf_artist_select (artist, NULL);
    }
  if (draft != NULL && artist->floating.clip != NULL)
    PF_SHARE (artist->floating.over, draft);
  end_edit (artist);
  return draft;
}
