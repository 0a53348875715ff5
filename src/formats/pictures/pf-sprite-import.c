#include "pf-sprite-import.h"

#include "pf-error.h"
#include "pf-scenery-import.h"
#include "pf-transparency.h"

#include <glib/gi18n.h>

#define SMALLEST_GUESS_PX 16
#define LONE_FRAME_PX 32 /* a side no longer than this is not searched for frames */

typedef struct
{
  PfPicture *column; /* the frames, one below another */
  PfPoint frame_px;
  int32_t count;
  PfList animations;
} Frames;

static void
frames_clear (Frames *frames)
{
  pf_picture_free (frames->column);
  pf_list_clear (&frames->animations);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Frames, frames_clear)

/* Index 0 is clear too, unless the file says what is. */
static void
mark_clear_pixels (PfImport *import, PfArtFile *art)
{
  const gboolean keyed = pf_picture_has_magenta_key (art->frames->pdata[0]);

  for (guint i = 0; i < art->frames->len; i++)
    {
      PfPicture *picture = art->frames->pdata[i];

      if (keyed)
        pf_picture_apply_key (picture, PF_MAGENTA);
      else if (picture->mask == NULL && pf_picture_transparent_index (picture) < 0)
        picture->palette[0] &= ~PF_OPAQUE;
    }
  if (keyed)
    pf_import_note (import, _ ("The magenta background was made transparent."));
}

static gboolean
is_visible (const PfPicture *picture, int32_t x, int32_t y)
{
  return pf_argb_is_visible (pf_picture_colour (picture, (gsize) y * picture->width + x));
}

/* Whether every strip holds something, and no shape lies across two. */
static gboolean
cuts_cleanly (const PfPicture *sheet, gboolean across, int32_t size)
{
  const int32_t side = across ? sheet->width : sheet->height;
  const int32_t length = across ? sheet->height : sheet->width;

  for (int32_t at = size; at < side; at += size)
    for (int32_t i = 0; i < length; i++)
      if (across ? is_visible (sheet, at - 1, i) && is_visible (sheet, at, i)
                 : is_visible (sheet, i, at - 1) && is_visible (sheet, i, at))
        return FALSE;
  for (int32_t at = 0; at < side; at += size)
    if (pf_picture_is_blank (sheet, across ? (PfRect){ at, 0, size, length }
                                           : (PfRect){ 0, at, length, size }))
      return FALSE;
  return TRUE;
}

static int32_t
guess_side (const PfPicture *sheet, gboolean across)
{
  const int32_t side = across ? sheet->width : sheet->height;

  for (int32_t size = SMALLEST_GUESS_PX; side > LONE_FRAME_PX && size <= side / 2; size += 8)
    if (side % size == 0 && cuts_cleanly (sheet, across, size))
      return size;
  return side;
}

/* Frames that touch leave no gap to find. A strip of them often has the size of the sprite that it
 * replaces, or else square frames. */
static PfPoint
guess_frame (const PfPicture *sheet, PfPoint likely_px)
{
  const PfPoint found = { guess_side (sheet, TRUE), guess_side (sheet, FALSE) };
  const int32_t shorter = MIN (found.x, found.y), longer = MAX (found.x, found.y);

  if (longer <= MAX (2 * shorter, LONE_FRAME_PX))
    return found;
  if (likely_px.x > 0 && likely_px.y > 0 && found.x % likely_px.x == 0 && found.y % likely_px.y == 0
      && (found.x == likely_px.x || found.y == likely_px.y))
    return likely_px;
  return shorter >= 8 && longer % shorter == 0 ? (PfPoint){ shorter, shorter } : found;
}

static PfAnimation *
add_animation (Frames *frames, const char *name, guint first, guint last)
{
  PfAnimation *animation = pf_list_append (&frames->animations, pf_node_new (&pf_animation_type));

  pf_string_set (&animation->name, name);
  animation->first = (int32_t) first;
  animation->last = (int32_t) last;
  return animation;
}

static void
read_tags (PfImport *import, Frames *frames, const PfArtFile *art)
{
  static const PfPlayOrder orders[] = { PF_PLAY_FORWARD, PF_PLAY_REVERSE, PF_PLAY_PING_PONG,
                                        PF_PLAY_PING_PONG };

  for (guint i = 0; i < MIN (art->tags->len, PF_MAX_FRAMES); i++)
    {
      const PfArtTag *tag = &g_array_index (art->tags, PfArtTag, i);
      const guint *times = (const guint *) art->durations_ms->data;
      PfAnimation *animation = add_animation (frames, tag->name, tag->first, tag->last);
      guint total = 0;

      for (guint frame = tag->first; frame <= tag->last; frame++)
        total += times[frame];
      animation->order = orders[tag->direction];
      animation->frame_ms = (int32_t) MAX (total / (tag->last - tag->first + 1), 1);
      if (total != times[tag->first] * (tag->last - tag->first + 1))
        pf_import_note (import, _ ("The frames of “%s” differ in length; each now lasts %d ms."),
                        animation->name, animation->frame_ms);
    }
}

typedef struct
{
  const PfPicture *picture;
  PfPoint at_px;
} Source;

/* As in SGDK, each row of a sheet is an animation, and may end in unused frames. */
static void
find_sheet_frames (Frames *frames, const PfPicture *sheet, GArray *sources)
{
  const PfPoint size = frames->frame_px;
  const int32_t columns = sheet->width / size.x, rows = sheet->height / size.y;

  for (int32_t row = 0; row < rows && sources->len <= PF_MAX_FRAMES; row++)
    {
      g_autofree char *name = g_strdup_printf (_ ("Row %d"), row + 1);
      int32_t used = columns;

      while (rows > 1 && columns > 1 && used > (sources->len == 0)
             && pf_picture_is_blank (sheet,
                                     (PfRect){ (used - 1) * size.x, row * size.y, size.x, size.y }))
        used--;
      if (rows > 1 && columns > 1 && used > 0)
        add_animation (frames, name, sources->len, sources->len + used - 1);
      for (int32_t column = 0; column < used; column++)
        g_array_append_vals (sources, &(Source){ sheet, { column * size.x, row * size.y } }, 1);
    }
}

static gboolean
cut_frames (PfImport *import, Frames *frames, PfArtFile *art, PfPoint likely_px, GError **error)
{
  const PfPicture *first = art->frames->pdata[0];
  const PfPoint whole = { first->width, first->height };
  g_autoptr (GArray) sources = g_array_new (FALSE, FALSE, sizeof (Source));
  PfPoint size = { import->frame_px.x ?: whole.x, import->frame_px.y ?: whole.y };

  mark_clear_pixels (import, art);
  if (art->frames->len > 1)
    size = whole;
  else if (import->frame_px.x == 0 && import->frame_px.y == 0 && !first->is_brush)
    {
      size = guess_frame (first, likely_px);
      if (size.x != whole.x || size.y != whole.y)
        pf_import_note (import,
                        _ ("The sheet was cut into frames of %d × %d; give a frame size if "
                           "that is wrong."),
                        size.x, size.y);
    }
  if (size.x <= 0 || size.y <= 0 || whole.x % size.x != 0 || whole.y % size.y != 0)
    return pf_fail (error,
                    _ ("the sheet is %d by %d pixels, which frames of %d by %d do not fill; give "
                       "a frame size that divides it"),
                    whole.x, whole.y, size.x, size.y);
  if (MAX (size.x, size.y) > PF_MAX_PIXELS_SIDE)
    return pf_refuse (
        error,
        _ ("a frame of %d by %d pixels is over the limit of %d a side; give a smaller "
           "frame size"),
        size.x, size.y, PF_MAX_PIXELS_SIDE);
  frames->frame_px = size;
  for (guint i = 0; art->frames->len > 1 && i < art->frames->len; i++)
    g_array_append_vals (sources, &(Source){ art->frames->pdata[i] }, 1);
  if (art->frames->len == 1)
    find_sheet_frames (frames, first, sources);
  if (sources->len > PF_MAX_FRAMES)
    return pf_refuse (error, _ ("there are more than %d frames; split them among several sprites"),
                      PF_MAX_FRAMES);
  read_tags (import, frames, art);
  frames->count = (int32_t) sources->len;
  frames->column = pf_picture_new_like (first, size.x, size.y * frames->count);
  for (int32_t i = 0; i < frames->count; i++)
    {
      const Source *source = &g_array_index (sources, Source, i);

      pf_picture_copy (frames->column, (PfPoint){ 0, i * size.y }, source->picture,
                       (PfRect){ source->at_px.x, source->at_px.y, size.x, size.y });
    }
  return TRUE;
}

/* A sprite that is drawn into the playfield's own planes has a mask. */
static PfZeroRule
zero_rule (const PfMachine *machine, gboolean is_player)
{
  return machine->has_plane_choice && !is_player ? PF_ZERO_MAY_BE_MASKED : PF_ZERO_IS_CLEAR;
}

static void
fit_frames (const Frames *frames, PfFitRules rules, PfColorRoom *room, PfFitted *fitted)
{
  rules.may_mix = TRUE;
  pf_fit (frames->column, pf_picture_area (frames->column), rules, room, fitted);
}

static void
store_frames (PfImport *import, const PfMachine *machine, PfSprite *sprite, Frames *frames,
              const PfFitted *fitted)
{
  const PfPoint size = frames->frame_px, step = machine->sprite_step_px;

  sprite->width_px = pf_ceil_div (size.x, step.x) * step.x;
  sprite->height_px = pf_ceil_div (size.y, step.y) * step.y;
  sprite->line = pf_cell_line (fitted->attributes[0]);
  sprite->high |= (fitted->attributes[0] & PF_CELL_HIGH) != 0;
  sprite->placeholder = FALSE;
  if (sprite->width_px != size.x || sprite->height_px != size.y)
    pf_import_note (import, _ ("Frames of %d × %d were padded to %d × %d for the %s."), size.x,
                    size.y, sprite->width_px, sprite->height_px, machine->name);
  for (int32_t i = 0; i < frames->count; i++)
    {
      PfPixels *frame =
          pf_list_append (&sprite->frames, pf_pixels_new (sprite->width_px, sprite->height_px));

      for (int32_t y = 0; y < size.y; y++)
        memcpy (frame->data + y * frame->width, fitted->values + ((gsize) i * size.y + y) * size.x,
                size.x);
    }
}

static void
take_animations (PfSprite *sprite, Frames *frames)
{
  pf_list_clear (&sprite->animations);
  sprite->animations = frames->animations;
  frames->animations = (PfList){ 0 };
}

/* The one with the number asked for; else a placeholder of the same name; else the first
 * placeholder for an ordinary alien. */
static const PfSprite *
find_replaced (const PfImport *import, const PfProject *project, const char *name)
{
  const PfSprite *first = NULL;

  if (import->art.has_number)
    return import->art.number != PF_NO_NUMBER
               ? pf_project_sprite_numbered (project, import->art.number)
               : NULL;
  PF_LIST_FOR_EACH (PfSprite, sprite, &project->sprites)
    if (sprite->placeholder && g_ascii_strcasecmp (sprite->name, name) == 0)
      return sprite;
    else if (sprite->placeholder && sprite->number >= 3 && first == NULL)
      first = sprite;
  return first;
}

static PfSprite *
add_or_replace (PfImport *import, PfProject *project, const char *name, const PfSprite *replaced)
{
  if (replaced == NULL)
    {
      const int32_t number =
          import->art.has_number ? import->art.number : pf_project_free_sprite_number (project);
      PfSprite *sprite = pf_project_add (project, pf_node_new (&pf_sprite_type), name);

      sprite->number = number;
      return sprite;
    }
  pf_import_note (import, _ ("It replaces “%s”, sprite number %d."), replaced->name,
                  replaced->number);

  PfSprite *sprite = pf_project_edit_sprite (project, replaced->id);

  if (sprite->placeholder && pf_list_find_named (&project->sprites, name) == NULL)
    pf_string_set (&sprite->name, name);
  pf_list_clear (&sprite->frames);
  PF_TAKE (sprite->link, NULL);
  return sprite;
}

/* Only the scenery is then in the way, since each wave loads the colours of its own sprite. */
static PfColorRoom
give_wave_palette (PfImport *import, PfProject *project, PfSprite *sprite, PfColorRange range)
{
  PfColorRoom room = pf_color_room_survey (project, range, FALSE);
  PfPalette *palette = pf_project_add_palette_like (project, sprite->name, range.palette);

  pf_numbers_resize (&palette->colors, pf_color_room_size (&room));
  room.palette = sprite->palette = palette->id;
  for (int32_t i = 0; i < PF_MAX_COLORS; i++)
    if (i >= pf_color_room_size (&room))
      room.words[i] = 0;
    else if (room.states[i] == PF_ENTRY_SET && i > 0)
      room.states[i] = PF_ENTRY_FREE;
  pf_import_note (import, _ ("Its colours are a wave palette of its own, “%s”."), palette->name);
  return room;
}

/* Whether that would gain any entry over the scene's palette. */
static gboolean
may_have_wave_palette (const PfProject *project, const PfScene *scene, PfColorRange range)
{
  return project->machine->has_wave_palettes && range.first == 0
         && range.palette->id == scene->palette && pf_scene_layer (scene, PF_LAYER_BACK)->enabled;
}

gboolean
pf_import_sprite (PfImport *import, PfProject *project, PfArtFile *art, GError **error)
{
  const PfMachine *machine = project->machine;
  g_autofree char *name = pf_import_name (import);
  const PfSprite *replaced = find_replaced (import, project, name);
  const PfFitRules rules = pf_fit_rules_for_import (import, machine);
  g_auto (Frames) frames = { 0 };
  g_auto (PfFitted) fitted = { 0 };

  if (!cut_frames (import, &frames, art,
                   replaced != NULL ? (PfPoint){ replaced->width_px, replaced->height_px }
                                    : machine->sprite_px,
                   error))
    return FALSE;

  const gboolean is_player = replaced != NULL && project->scenes.len > 0
                             && pf_import_scene (import, project)->player == replaced->id;

  pf_picture_settle (frames.column, machine, zero_rule (machine, is_player), import);

  const PfScene *scene = pf_import_scene_for (import, project, frames.column);
  PfSprite *sprite = add_or_replace (import, project, name, replaced);

  sprite->line = 0;

  const PfColorRange range = machine->sprite_colors (project, scene, sprite);
  PfColorRoom room = pf_color_room_survey (project, range, TRUE);

  fit_frames (&frames, rules, &room, &fitted);
  if (rules.colors != PF_COLORS_KEEP && rules.colors != PF_COLORS_REPLACE
      && (fitted.approximate || fitted.overwritten > 0 || (fitted.by_color && fitted.was_indexed))
      && may_have_wave_palette (project, scene, range))
    {
      room = give_wave_palette (import, project, sprite, range);
      fit_frames (&frames, rules, &room, &fitted);
    }
  pf_fitted_note (&fitted, sprite->name, import);
  pf_color_room_store (&room, project);
  store_frames (import, machine, sprite, &frames, &fitted);
  take_animations (sprite, &frames);
  if (import->link)
    {
      PfLink *link = pf_fitted_new_link (&fitted, import, import->path, import->bytes);

      link->scene = scene->id;
      if (frames.count > 1 || import->frame_px.x > 0)
        {
          link->piece_width_px = frames.frame_px.x;
          link->piece_height_px = frames.frame_px.y;
        }
      PF_TAKE (sprite->link, link);
    }
  import->result = sprite->id;
  return TRUE;
}

gboolean
pf_reload_sprite (PfImport *import, PfProject *project, PfSprite *sprite, PfArtFile *art,
                  GError **error)
{
  const PfMachine *machine = project->machine;
  const PfPicture *first = art->frames->pdata[0];
  PfFitRules rules = pf_fit_rules_for_link (sprite->link);
  g_auto (Frames) frames = { 0 };
  g_auto (PfFitted) fitted = { 0 };

  import->scene = sprite->link->scene;
  import->frame_px = (PfPoint){ sprite->link->piece_width_px ?: first->width,
                                sprite->link->piece_height_px ?: first->height };
  if (!cut_frames (import, &frames, art, import->frame_px, error))
    return FALSE;

  /* It stays in the line that it has now, which the user may have changed. */
  rules.line = sprite->line % machine->palette_lines;
  sprite->line = 0;
  pf_list_clear (&sprite->frames);

  const PfColorRange range = machine->sprite_colors (
      project, pf_import_scene_for (import, project, frames.column), sprite);
  PfColorRoom room = pf_color_room_survey (project, range, TRUE);

  pf_picture_settle (frames.column, machine, zero_rule (machine, range.first != 0), import);
  fit_frames (&frames, rules, &room, &fitted);
  pf_color_room_store (&room, project);
  store_frames (import, machine, sprite, &frames, &fitted);
  if (art->tags->len > 0)
    take_animations (sprite, &frames);
  return TRUE;
}
