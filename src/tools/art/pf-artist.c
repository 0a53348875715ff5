#include "pf-artist.h"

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
sink (PfArtist *artist)
{
  PF_TAKE (artist->floating.under, NULL);
  PF_TAKE (artist->floating.over, NULL);
  PF_TAKE (artist->floating.clip, NULL);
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

static void
keep_marquee (const PfMarquee **slot, const PfMarquee *marquee)
{
  PF_TAKE (*slot, marquee != NULL ? pf_node_ref (marquee) : NULL);
}

void
pf_artist_select (PfArtist *artist, const PfMarquee *marquee)
{
  sink (artist);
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
    sink (artist);
  PF_SHARE (artist->project, project);
  artist->subject = subject;
  for (guint i = 0; i < G_N_ELEMENTS (artist->values); i++)
    artist->values[i] = MIN (artist->values[i], count - 1);
}

static gboolean
is_on_map (const PfArtist *artist)
{
  return artist->subject.kind == PF_SUBJECT_MAP;
}

/* Starts an edit of @project, from which each new draft is copied. */
static void
begin_edit (PfArtist *artist, const PfProject *project, const char *label)
{
  PfProject *base = pf_node_copy (project);

  if (is_on_map (artist))
    pf_tiles_forget_missing (base, artist->subject.item);
  if (is_on_map (artist) && artist->unshares)
    {
      g_free (artist->uses);
      artist->uses = pf_tiles_count_uses (base, pf_project_tileset (base, artist->subject.item));
    }
  PF_TAKE (artist->base, base);
  PF_TAKE (artist->draft, pf_node_copy (base));
  artist->label = label;
}

static PfPixelEasel
open_easel (const PfArtist *artist)
{
  PfPixelEasel easel = pf_pixel_easel_new (artist->draft, artist->subject);

  if (artist->uses != NULL)
    pf_pixel_easel_unshare (&easel, artist->uses,
                            pf_project_tileset (artist->base, artist->subject.item)->tiles.len);
  return easel;
}

static void
close_easel (PfArtist *artist, PfPixelEasel *easel)
{
  artist->error = artist->error ?: g_steal_pointer (&easel->error);
  pf_pixel_easel_clear (easel);
}

static PfPoint
wrapped (const PfArtist *artist, PfPoint at)
{
  const PfRect bounds = pf_subject_bounds (artist->project, artist->subject);

  return artist->wraps && !is_on_map (artist)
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
      within == NULL && is_on_map (artist) ? pf_marquee_new_rect (surface, cell) : NULL;

  return pf_marquee_new_connected (surface, wrapped (artist, at), PF_ALL_BITS, within ?: fence);
}

static void
draw (PfArtist *artist, PfPoint from, PfPoint to)
{
  const int32_t value =
      artist->acting == PF_ARTIST_ERASER ? 0 : artist->values[artist->start.secondary != FALSE];
  const PfInk ink = pf_ink_value (value != 0 ? pf_cell_with_line (value, artist->subject.line) : 0);
  PfPixelEasel easel = open_easel (artist);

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
          PF_MAX_NIB_PX + (is_on_map (artist) ? 0 : MAX (inside.width, inside.height));
      const PfSurface path = { .bounds = { -margin, -margin, inside.width + 2 * margin,
                                           inside.height + 2 * margin } };
      const Nib nib = { { .paint = paint_nib, .value = ink.value }, artist, &easel.surface };

      pf_draw (&path, &nib.ink, strokes[artist->acting].shape, from, to, NULL);
    }
  close_easel (artist, &easel);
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

/* What a command works on; NULL, with an error on a map, if there is nothing. */
static PfMarquee *
scope (PfArtist *artist)
{
  const PfSurface whole = { .bounds = pf_subject_bounds (artist->project, artist->subject) };

  if (pf_rect_is_empty (whole.bounds))
    return NULL;
  if (artist->marquee != NULL)
    return (PfMarquee *) pf_node_ref (artist->marquee);
  if (!is_on_map (artist))
    return pf_marquee_new_rect (&whole, whole.bounds);
  if (artist->error == NULL)
    g_set_error_literal (&artist->error, PF_ERROR, PF_ERROR_INVALID,
                         _ ("Select a part of the map first (M)."));
  return NULL;
}

/* Begins an edit whose base lacks the floating piece. FALSE if there is nothing to lift. */
static gboolean
lift (PfArtist *artist, gboolean leaves_copy, const char *label)
{
  g_autoptr (PfMarquee) area = scope (artist);

  if (area == NULL)
    return FALSE;
  if (artist->floating.clip == NULL || leaves_copy)
    {
      begin_edit (artist, artist->project, label);

      PfPixelEasel easel = open_easel (artist);

      PF_TAKE (artist->floating.clip, leaves_copy ? pf_clip_copy (&easel.surface, area)
                                                  : pf_clip_cut (&easel.surface, area, 0));
      close_easel (artist, &easel);
      PF_SHARE (artist->floating.under, artist->draft);
    }
  begin_edit (artist, artist->floating.under, label);
  keep_marquee (&artist->marquee_before, artist->marquee);
  return TRUE;
}

/* Shows the floating piece at @corner. Its clear pixels cover nothing, and colours that the subject
 * cannot hold become its last. */
static void
put_down (PfArtist *artist, PfPoint corner, gboolean selects)
{
  const PfClip *clip = artist->floating.clip;
  const PfCell last = pf_subject_colors (artist->project, artist->subject).count - 1;

  PF_TAKE (artist->draft, pf_node_copy (artist->base));

  PfPixelEasel easel = open_easel (artist);

  PF_RECT_FOR_EACH (x, y, pf_grid_bounds (clip->cells))
    {
      const PfCell pixel = pf_grid_get (clip->cells, x, y);

      if (pixel != 0)
        pf_surface_set (&easel.surface, corner.x + x, corner.y + y,
                        (pixel & PF_PIXEL_VALUE) > last ? (pixel & PF_CELL_LINE) | last : pixel);
    }
  close_easel (artist, &easel);
  if (selects)
    PF_TAKE (artist->marquee, pf_clip_select (clip, corner));
}

static void
drag_piece (PfArtist *artist, PfArtistTouch touch)
{
  const PfRect from =
      artist->marquee_before != NULL ? artist->marquee_before->bounds : (PfRect){ 0 };
  const PfPoint to =
      touch.shift ? pf_shape_constrain (PF_SHAPE_LINE, artist->start.px, touch.px) : touch.px;

  put_down (artist,
            (PfPoint){ from.x + to.x - artist->start.px.x, from.y + to.y - artist->start.px.y },
            TRUE);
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
  keep_marquee (&artist->marquee_before, artist->marquee);
  if (!touch.shift || !artist->has_last_px)
    artist->last_px = touch.px;
  if (artist->acting <= PF_ARTIST_FILL)
    {
      sink (artist);
      begin_edit (artist, artist->project, _ (strokes[artist->acting].label));
    }
  artist->pressed =
      artist->acting != PF_ARTIST_MOVE || lift (artist, touch.control, _ ("Move Pixels"));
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
  if (is_on_map (artist) && (artist->acting == PF_ARTIST_BOX || artist->acting == PF_ARTIST_SELECT))
    touch.px = (PfPoint){ within_reach (touch.px.x, artist->start.px.x),
                          within_reach (touch.px.y, artist->start.px.y) };
  artist->dragged |= touch.px.x != artist->start.px.x || touch.px.y != artist->start.px.y;
  if (artist->acting <= PF_ARTIST_FILL)
    drag_stroke (artist, touch);
  else if (artist->acting == PF_ARTIST_MOVE)
    drag_piece (artist, touch);
  else
    drag_looking (artist, touch);
}

void
pf_artist_cancel (PfArtist *artist)
{
  if (artist->pressed)
    keep_marquee (&artist->marquee, artist->marquee_before);
  if (artist->floating.over == NULL || artist->start.control)
    sink (artist);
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

void
pf_artist_copy (PfArtist *artist)
{
  g_autoptr (PfMarquee) area = scope (artist);
  g_autoptr (PfProject) scratch = pf_node_copy (artist->project);
  g_auto (PfPixelEasel) easel = pf_pixel_easel_new (scratch, artist->subject);

  if (area == NULL)
    return;
  PF_TAKE (artist->clipboard, artist->floating.clip != NULL ? pf_node_ref (artist->floating.clip)
                                                            : pf_clip_copy (&easel.surface, area));
  artist->copied_from_px = (PfPoint){ area->bounds.x, area->bounds.y };
}

void
pf_artist_erase (PfArtist *artist)
{
  if (lift (artist, FALSE, _ ("Erase")))
    sink (artist);
}

/* Puts the piece back where it was lifted from, as @clip. */
static void
replace_piece (PfArtist *artist, PfClip *clip)
{
  const PfRect area = artist->marquee != NULL ? artist->marquee->bounds : (PfRect){ 0 };

  PF_TAKE (artist->floating.clip, clip);
  put_down (artist, (PfPoint){ area.x, area.y }, artist->marquee != NULL);
  if (artist->marquee == NULL)
    sink (artist);
}

void
pf_artist_flip (PfArtist *artist, gboolean vertically)
{
  if (lift (artist, FALSE, _ ("Flip Pixels")))
    replace_piece (artist, pf_clip_flipped (artist->floating.clip, vertically, 0));
}

static PfGrid *
rolled (const PfGrid *grid, PfPoint by)
{
  PfGrid *result = pf_grid_new (grid->columns, grid->rows);

  PF_RECT_FOR_EACH (x, y, pf_grid_bounds (grid))
    pf_grid_set (result, pf_floor_mod (x + by.x, grid->columns),
                 pf_floor_mod (y + by.y, grid->rows), pf_grid_get (grid, x, y));
  return result;
}

void
pf_artist_shift (PfArtist *artist, PfPoint by)
{
  if (!lift (artist, FALSE, _ ("Shift Pixels")))
    return;

  g_autoptr (PfGrid) cells = rolled (artist->floating.clip->cells, by);

  replace_piece (artist, pf_clip_new (cells));
}

void
pf_artist_paste (PfArtist *artist, PfRect view_px)
{
  const PfRect room =
      pf_rect_intersect (view_px, pf_subject_bounds (artist->project, artist->subject));
  PfPoint corner = artist->copied_from_px;

  if (artist->clipboard == NULL || pf_rect_is_empty (room))
    return;
  if (!pf_rect_contains (room, corner.x, corner.y))
    corner = (PfPoint){ room.x + (room.width - artist->clipboard->cells->columns) / 2,
                        room.y + (room.height - artist->clipboard->cells->rows) / 2 };
  PF_SHARE (artist->floating.under, artist->project);
  PF_SHARE (artist->floating.clip, artist->clipboard);
  begin_edit (artist, artist->project, _ ("Paste"));
  put_down (artist, corner, TRUE);
}
