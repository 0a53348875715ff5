/* The floating piece: pixels that have been lifted or pasted, and the commands that work on one. */
#include "pf-artist-private.h"
#include "pf-error.h"

#include <glib/gi18n.h>

void
pf_artist_sink (PfArtist *artist)
{
  PF_TAKE (artist->floating.under, NULL);
  PF_TAKE (artist->floating.over, NULL);
  PF_TAKE (artist->floating.clip, NULL);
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
  if (!pf_artist_is_on_map (artist))
    return pf_marquee_new_rect (&whole, whole.bounds);
  if (artist->error == NULL)
    g_set_error_literal (&artist->error, PF_ERROR, PF_ERROR_INVALID,
                         _ ("Select a part of the map first (M)."));
  return NULL;
}

gboolean
pf_artist_lift (PfArtist *artist, gboolean leaves_copy, const char *label)
{
  g_autoptr (PfMarquee) area = scope (artist);

  if (area == NULL)
    return FALSE;
  if (artist->floating.clip == NULL || leaves_copy)
    {
      pf_artist_begin_edit (artist, artist->project, label);

      PfPixelEasel easel = pf_artist_open_easel (artist);

      PF_TAKE (artist->floating.clip, leaves_copy ? pf_clip_copy (&easel.surface, area)
                                                  : pf_clip_cut (&easel.surface, area, 0));
      pf_artist_close_easel (artist, &easel);
      PF_SHARE (artist->floating.under, artist->draft);
    }
  pf_artist_begin_edit (artist, artist->floating.under, label);
  pf_artist_keep_marquee (&artist->marquee_before, artist->marquee);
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

  PfPixelEasel easel = pf_artist_open_easel (artist);

  PF_RECT_FOR_EACH (x, y, pf_grid_bounds (clip->cells))
    {
      const PfCell pixel = pf_grid_get (clip->cells, x, y);

      if (pixel != 0)
        pf_surface_set (&easel.surface, corner.x + x, corner.y + y,
                        (pixel & PF_PIXEL_VALUE) > last ? (pixel & PF_CELL_LINE) | last : pixel);
    }
  pf_artist_close_easel (artist, &easel);
  if (selects)
    PF_TAKE (artist->marquee, pf_clip_select (clip, corner));
}

void
pf_artist_drag_piece (PfArtist *artist, PfArtistTouch touch)
{
  const PfRect from =
      artist->marquee_before != NULL ? artist->marquee_before->bounds : (PfRect){ 0 };
  const PfPoint to =
      touch.shift ? pf_shape_constrain (PF_SHAPE_LINE, artist->start.px, touch.px) : touch.px;

  put_down (artist,
            (PfPoint){ from.x + to.x - artist->start.px.x, from.y + to.y - artist->start.px.y },
            TRUE);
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
  if (pf_artist_lift (artist, FALSE, _ ("Erase")))
    pf_artist_sink (artist);
}

/* Puts the piece back where it was lifted from, as @clip. */
static void
replace_piece (PfArtist *artist, PfClip *clip)
{
  const PfRect area = artist->marquee != NULL ? artist->marquee->bounds : (PfRect){ 0 };

  PF_TAKE (artist->floating.clip, clip);
  put_down (artist, (PfPoint){ area.x, area.y }, artist->marquee != NULL);
  if (artist->marquee == NULL)
    pf_artist_sink (artist);
}

void
pf_artist_flip (PfArtist *artist, gboolean vertically)
{
  if (pf_artist_lift (artist, FALSE, _ ("Flip Pixels")))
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
  if (!pf_artist_lift (artist, FALSE, _ ("Shift Pixels")))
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
  pf_artist_begin_edit (artist, artist->project, _ ("Paste"));
  put_down (artist, corner, TRUE);
}
