#include "pf-fit.h"

#include "pf-quantize.h"

#include <glib/gi18n.h>

#define HALF_BRITE_FIRST (PF_MAX_COLORS / 2)

typedef struct
{
  const PfPicture *picture;
  gsize block_pixels, blocks;
  PfFitRules rules;
  PfColorRoom *room;
  PfFitted *fitted;
  int32_t lines;
  int32_t base;                  /* the index of value 0 */
  gboolean shown[PF_MAX_COLORS]; /* by line * 16 + value */
} Job;

void
pf_fitted_clear (PfFitted *fitted)
{
  g_free (fitted->values);
  g_free (fitted->attributes);
  *fitted = (PfFitted){ 0 };
}

PfFitRules
pf_fit_rules_for_import (const PfImport *import, const PfMachine *machine)
{
  return (PfFitRules){
    import->art.colors,
    import->art.has_line ? CLAMP (import->art.line, 0, machine->palette_lines - 1) : PF_AUTOMATIC,
    PF_AUTOMATIC,
  };
}

PfFitRules
pf_fit_rules_for_link (const PfLink *link)
{
  return (PfFitRules){ link->colors, link->line, link->line_shift };
}

static void
find_indices (const PfPicture *picture, gboolean used[PF_PICTURE_COLOURS])
{
  for (gsize at = 0; at < pf_picture_area (picture); at++)
    used[picture->indices[at]] = TRUE;
}

static int32_t
highest_index (const PfPicture *picture)
{
  int32_t highest = 0;

  for (gsize at = 0; at < pf_picture_area (picture); at++)
    highest = MAX (highest, picture->indices[at]);
  return highest;
}

static gboolean
is_half_brite (const PfPicture *picture, const PfMachine *machine)
{
  g_autoptr (PfPalette) palette = pf_node_new (&pf_palette_type);
  const int32_t highest = highest_index (picture);

  for (int32_t i = 0; i < HALF_BRITE_FIRST; i++)
    pf_numbers_append (&palette->colors, pf_machine_color (machine, picture->palette[i]));
  for (int32_t i = HALF_BRITE_FIRST; i <= highest && !picture->half_brite; i++)
    if (pf_machine_rgb (machine, pf_machine_color (machine, picture->palette[i]))
        != pf_machine_range_rgb (machine, (PfColorRange){ palette, 0, PF_MAX_COLORS }, i))
      return FALSE;
  return highest < PF_MAX_COLORS;
}

/* With one for transparency, if there is any. */
static int32_t
count_colors (const PfPicture *picture, const PfMachine *machine, gboolean *has_clear)
{
  g_autofree uint8_t *seen = g_malloc0 (UINT16_MAX + 1);
  int32_t count = 0;

  for (gsize at = 0; at < pf_picture_area (picture); at++)
    {
      const uint32_t colour = pf_picture_colour (picture, at);
      const uint16_t word =
          pf_argb_is_visible (colour) ? pf_machine_color (machine, colour) : PF_CLEAR_WORD;

      count += !seen[word];
      seen[word] = TRUE;
    }
  *has_clear = seen[PF_CLEAR_WORD];
  return count;
}

int32_t
pf_fit_planes (const PfPicture *picture, const PfMachine *machine)
{
  const int32_t size = machine->palette_colors / machine->palette_lines;
  int32_t count = picture->indices != NULL ? highest_index (picture) + 1 : INT32_MAX;
  gboolean has_clear;

  if (picture->indices != NULL && count > size && is_half_brite (picture, machine))
    count = PF_MAX_COLORS;
  else if (count > size)
    count = MIN (count_colors (picture, machine, &has_clear), size);
  else if ((int32_t) picture->palette_length <= size)
    count = MAX (count, (int32_t) picture->palette_length);
  return (int32_t) g_bit_storage (MAX (count - 1, 1));
}

gboolean
pf_fit_is_numbered_for (const PfPicture *picture, PfColorRange range)
{
  gboolean any = FALSE;

  for (gsize at = 0; picture->indices != NULL && at < pf_picture_area (picture); at++)
    if (picture->indices[at] != 0)
      {
        if (picture->indices[at] < range.first || picture->indices[at] >= range.first + range.count)
          return FALSE;
        any = TRUE;
      }
  return any && range.first > 0;
}

gboolean
pf_fit_suits (const PfPicture *picture, const PfMachine *machine, PfColorRange range)
{
  gboolean has_clear;
  const int32_t count = count_colors (picture, machine, &has_clear);

  return pf_fit_is_numbered_for (picture, range)
         || count + (!has_clear && range.first > 0) <= range.count;
}

static PfCell
attributes_of (uint8_t index)
{
  return pf_cell_with_line (index & PF_INDEX_HIGH ? PF_CELL_HIGH : 0,
                            index / PF_LINE_COLORS % PF_MAX_LINES);
}

/* Most of the visible pixels decide. A blank block goes by its first pixel. */
static void
read_block_lines (Job *job, gsize block)
{
  const gsize start = block * job->block_pixels;
  const uint8_t *indices = job->picture->indices + start;
  gsize votes[PF_PICTURE_COLOURS / PF_LINE_COLORS] = { 0 };
  guint winner = indices[0] / PF_LINE_COLORS;
  PfMix *mix = &job->fitted->mix;

  for (gsize i = 0; i < job->block_pixels; i++)
    {
      const guint group = indices[i] / PF_LINE_COLORS;

      job->fitted->values[start + i] = indices[i] % PF_LINE_COLORS;
      if (indices[i] % PF_LINE_COLORS != 0 && ++votes[group] > votes[winner])
        winner = group;
    }

  const PfCell rest = attributes_of ((uint8_t) (winner * PF_LINE_COLORS));

  job->fitted->attributes[block] = rest;
  for (gsize i = 0; i < job->block_pixels; i++)
    if (indices[i] % PF_LINE_COLORS != 0 && attributes_of (indices[i]) != rest)
      {
        if (mix->blocks++ == 0)
          *mix = (PfMix){ 1, start + i, attributes_of (indices[i]), rest };
        return;
      }
}

static gboolean
read_with_lines (Job *job)
{
  const uint32_t *palette = job->picture->palette;
  gboolean used[PF_PICTURE_COLOURS] = { 0 };

  find_indices (job->picture, used);
  for (gsize block = 0; block < job->blocks; block++)
    read_block_lines (job, block);
  for (int32_t i = 0; i < PF_PICTURE_COLOURS; i++)
    if (used[i] && i % PF_LINE_COLORS != 0)
      {
        job->shown[i % PF_MAX_COLORS] = TRUE;
        if (palette[i] != palette[i % PF_MAX_COLORS])
          job->fitted->unread_index = i;
      }
  return job->fitted->mix.blocks == 0;
}

static gboolean
read_without_lines (Job *job)
{
  const PfPicture *picture = job->picture;
  const PfColorRoom *room = job->room;

  if (pf_fit_is_numbered_for (picture, (PfColorRange){ NULL, room->first, room->count }))
    job->base = room->first;

  const int32_t highest = highest_index (picture) - job->base;

  if (highest >= room->count
      || (highest >= pf_color_room_size (room) && !is_half_brite (picture, room->machine)))
    return FALSE;
  for (gsize at = 0; at < pf_picture_area (picture); at++)
    {
      uint8_t value = (uint8_t) MAX (picture->indices[at] - job->base, 0);

      if (value == 0 && picture->mask != NULL && picture->mask[at])
        value = PF_PIXEL_OPAQUE_ZERO;
      if (value != 0)
        job->shown[value % HALF_BRITE_FIRST] = TRUE;
      job->fitted->values[at] = value;
    }
  return TRUE;
}

/* A slot is line * 16 + value, as the picture has them. */
static int32_t
count_slots (const Job *job)
{
  return job->lines > 1 ? job->lines * PF_LINE_COLORS : pf_color_room_size (job->room);
}

static int32_t
entry_of (const Job *job, int32_t slot, int32_t shift)
{
  return job->room->first + (slot + shift * PF_LINE_COLORS) % count_slots (job);
}

static uint16_t
word_of (const Job *job, int32_t slot)
{
  return pf_machine_color (job->room->machine, job->picture->palette[job->base + slot]);
}

static int32_t
count_clashes (const Job *job, int32_t shift, PfEntryState state)
{
  int32_t count = 0;

  for (int32_t slot = 0; slot < count_slots (job); slot++)
    count += job->shown[slot] && job->room->states[entry_of (job, slot, shift)] == state
             && job->room->words[entry_of (job, slot, shift)] != word_of (job, slot);
  return count;
}

static int32_t
first_line (const Job *job)
{
  int32_t slot = 0;

  while (slot < count_slots (job) && !job->shown[slot])
    slot++;
  return slot / PF_LINE_COLORS % job->lines;
}

/* How many lines on the picture goes, or PF_AUTOMATIC if there is no room for it. */
static int32_t
choose_shift (const Job *job)
{
  int32_t asked = job->rules.line_shift, best = PF_AUTOMATIC;

  if (job->rules.line != PF_AUTOMATIC)
    asked = pf_floor_mod (job->rules.line - first_line (job), job->lines);
  if (job->rules.colors != PF_COLORS_AUTOMATIC)
    return MAX (asked, 0) % job->lines;
  for (int32_t shift = 0; shift < job->lines; shift++)
    if ((asked == PF_AUTOMATIC || shift == asked) && count_clashes (job, shift, PF_ENTRY_USED) == 0
        && (best == PF_AUTOMATIC
            || count_clashes (job, shift, PF_ENTRY_SET) < count_clashes (job, best, PF_ENTRY_SET)))
      best = shift;
  return best;
}

static gboolean
shows_line_of (const Job *job, int32_t slot)
{
  const int32_t first = slot - slot % PF_LINE_COLORS;

  for (int32_t i = first; i < first + PF_LINE_COLORS; i++)
    if (job->shown[i])
      return TRUE;
  return job->lines == 1;
}

/* The colours that no pixel has come along too, where they harm nothing. */
static void
bring_spare_colors (const Job *job, int32_t shift)
{
  PfColorRoom *room = job->room;
  const gboolean whole = job->base > 0;
  const int32_t count = whole ? room->machine->palette_colors : count_slots (job);

  for (int32_t i = 0; i < MIN (count, (int32_t) job->picture->palette_length); i++)
    {
      const int32_t entry = whole ? i : entry_of (job, i, shift);
      const uint16_t word = pf_machine_color (room->machine, job->picture->palette[i]);

      if (room->states[entry] != PF_ENTRY_FREE || (entry == 0 && !room->zero_shows))
        continue;
      if (whole || entry == 0 || shows_line_of (job, i) || (shift == 0 && word != 0))
        room->words[entry] = word;
      if (entry == 0)
        room->states[entry] = PF_ENTRY_USED;
    }
}

static void
place_indices (Job *job, int32_t shift)
{
  PfFitted *fitted = job->fitted;

  fitted->line_shift = shift;
  fitted->first_line = (first_line (job) + shift) % job->lines;
  for (gsize block = 0; block < job->blocks; block++)
    fitted->attributes[block] = pf_cell_with_line (
        fitted->attributes[block], (pf_cell_line (fitted->attributes[block]) + shift) % job->lines);
  if (job->rules.colors == PF_COLORS_KEEP)
    return;
  fitted->overwritten =
      count_clashes (job, shift, PF_ENTRY_SET) + count_clashes (job, shift, PF_ENTRY_USED);
  bring_spare_colors (job, shift);
  for (int32_t slot = 0; slot < count_slots (job); slot++)
    if (job->shown[slot])
      {
        job->room->words[entry_of (job, slot, shift)] = word_of (job, slot);
        job->room->states[entry_of (job, slot, shift)] = PF_ENTRY_USED;
      }
}

/* With @was_read, the values and priorities are good, and only the palette had no room. */
static void
fit_by_color (Job *job, gboolean was_read)
{
  const PfPicture *picture = job->picture;
  const gboolean has_line = job->rules.line != PF_AUTOMATIC && job->rules.line < job->lines;
  g_autofree uint16_t *words = g_new (uint16_t, pf_picture_area (picture));
  g_autofree uint8_t *lines = g_malloc (job->blocks);
  const gsize blocks = job->rules.one_line ? 1 : job->blocks;
  const PfQuantizeInput input = { words, blocks, pf_picture_area (picture) / blocks,
                                  has_line ? job->rules.line : 0, has_line ? 1 : job->lines };
  PfFitted *fitted = job->fitted;
  const gboolean zero_showed = job->room->zero_shows;

  for (gsize at = 0; at < pf_picture_area (picture); at++)
    {
      const uint32_t colour = pf_picture_colour (picture, at);
      const gboolean visible = was_read ? fitted->values[at] != 0 : pf_argb_is_visible (colour);

      words[at] = visible ? pf_machine_color (job->room->machine, colour) : PF_CLEAR_WORD;
      job->room->zero_shows &= visible;
    }
  for (int32_t entry = 0; entry < PF_MAX_COLORS; entry++)
    if (job->rules.colors == PF_COLORS_KEEP)
      job->room->states[entry] = PF_ENTRY_USED;
    else if (job->rules.colors == PF_COLORS_REPLACE)
      job->room->states[entry] = PF_ENTRY_FREE;
  fitted->approximate = !pf_quantize (&input, job->room, fitted->values, lines);
  fitted->by_color = TRUE;
  fitted->unread_index = 0;
  job->room->zero_shows = zero_showed;
  for (gsize block = 0; block < job->blocks; block++)
    fitted->attributes[block] =
        pf_cell_with_line (was_read ? fitted->attributes[block] : 0, lines[block % blocks]);
  fitted->first_line = lines[0];
  fitted->in_one_line = has_line || blocks == 1;
}

gboolean
pf_fit (const PfPicture *picture, gsize block_pixels, PfFitRules rules, PfColorRoom *room,
        PfFitted *fitted)
{
  Job job = { picture,
              block_pixels,
              pf_picture_area (picture) / block_pixels,
              rules,
              room,
              fitted,
              room->machine->palette_lines };
  gboolean was_read = FALSE;

  pf_fitted_clear (fitted);
  fitted->values = g_malloc (pf_picture_area (picture));
  fitted->attributes = g_new0 (PfCell, job.blocks);
  fitted->was_indexed = picture->indices != NULL;
  if (picture->indices != NULL && rules.colors != PF_COLORS_FIT)
    was_read = job.lines > 1 ? read_with_lines (&job) : read_without_lines (&job);
  if (fitted->mix.blocks > 0 && !rules.may_mix)
    return FALSE;

  const int32_t shift = was_read ? choose_shift (&job) : PF_AUTOMATIC;

  if (shift != PF_AUTOMATIC)
    place_indices (&job, shift);
  else
    fit_by_color (&job, was_read);
  return TRUE;
}

void
pf_fitted_note (const PfFitted *fitted, const char *name, PfImport *import)
{
  import->report.line = fitted->first_line;
  if (fitted->by_color && fitted->was_indexed && import->art.colors != PF_COLORS_FIT)
    pf_import_note (import, "%s",
                    fitted->mix.blocks > 0
                        ? _ ("The art mixes palette lines, so its colours were renumbered.")
                        : _ ("The palette has no room for the file's indices, so its colours "
                             "were renumbered."));
  if (fitted->approximate)
    pf_import_note (import, _ ("There are more colours than the palette has room for; the rest "
                               "became the nearest ones."));
  if (fitted->line_shift != 0 && !import->art.has_line)
    pf_import_note (import, _ ("“%s” is in palette line %d, since its own has other colours."),
                    name, fitted->first_line);
  if (fitted->overwritten > 0)
    pf_import_note (import,
                    ngettext ("%d colour of the palette was replaced.",
                              "%d colours of the palette were replaced.", fitted->overwritten),
                    fitted->overwritten);
  if (fitted->unread_index != 0)
    pf_import_note (import,
                    _ ("Index %d has a colour of its own, but shows entry %d, as it does in SGDK. "
                       "Fit by colour to keep it."),
                    fitted->unread_index, fitted->unread_index % PF_MAX_COLORS);
}

char *
pf_link_checksum (GBytes *bytes)
{
  return g_compute_checksum_for_bytes (G_CHECKSUM_SHA1, bytes);
}

PfLink *
pf_fitted_new_link (const PfFitted *fitted, const PfImport *import, const char *path, GBytes *bytes)
{
  PfLink *link = pf_node_new (&pf_link_type);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *checksum = pf_link_checksum (bytes);

  pf_string_set (&link->path, absolute);
  pf_string_set (&link->checksum, checksum);
  link->colors = fitted->by_color ? PF_COLORS_FIT : PF_COLORS_REPLACE;
  if (import->art.colors == PF_COLORS_KEEP)
    link->colors = PF_COLORS_KEEP;
  link->line_shift = fitted->line_shift;
  link->line = fitted->in_one_line ? fitted->first_line : PF_AUTOMATIC;
  link->no_flips = import->no_flips;
  return link;
}
