#include "pf-playback.h"

#include "pf-level.h"
#include "pf-wave-problems.h"

struct PfPlayback
{
  GHashTable *compiled; /* of the waves in the list, by their nodes */
  gboolean optimized;
  PfPlaylist list;
  GPtrArray *bytes; /* of each wave in the list */

  gboolean started;
  PfLevel level;
  PfSlot previous_slots[PF_SLOTS];
  GArray *flown; /* the ship track that the level has been played with */
};

PfCompiledWave *
pf_project_compile_wave (const PfProject *project, const PfWave *wave)
{
  g_autoptr (PfCompiledWave) plain = pf_wave_compile (wave);

  return project->export->optimize ? pf_wave_optimize (plain) : g_steal_pointer (&plain);
}

void
pf_moment_set_wave (PfMoment *moment, PfId wave, GBytes *bytes, int32_t wave_tick)
{
  const gsize sprite_at = sizeof (uint16_t) + PF_AT_SPRITE;
  gsize length = 0;
  const uint8_t *data = wave != 0 ? g_bytes_get_data (bytes, &length) : NULL;

  moment->wave = wave;
  moment->wave_tick = wave_tick;
  moment->lead_sprite = length > sprite_at ? data[sprite_at] & PF_SPRITE_NUMBER : PF_NO_NUMBER;
}

static GHashTable *
new_cache (void)
{
  return g_hash_table_new_full (NULL, NULL, (GDestroyNotify) pf_node_unref,
                                (GDestroyNotify) pf_compiled_wave_unref);
}

PfPlayback *
pf_playback_new (void)
{
  PfPlayback *playback = g_new0 (PfPlayback, 1);

  playback->compiled = new_cache ();
  playback->list.waves = g_array_new (FALSE, FALSE, sizeof (PfId));
  playback->bytes = g_ptr_array_new ();
  playback->flown = g_array_new (FALSE, FALSE, sizeof (PfPoint));
  return playback;
}

void
pf_playback_free (PfPlayback *playback)
{
  g_hash_table_unref (playback->compiled);
  g_array_unref (playback->list.waves);
  g_ptr_array_unref (playback->bytes);
  g_array_unref (playback->flown);
  g_free (playback);
}

static void
list_waves (PfPlaylist *list, const PfProject *project, const PfScene *scene, PfId wave)
{
  const PfId bonus = pf_project_wave (project, scene->bonus_wave) ? scene->bonus_wave : 0;

  g_array_set_size (list->waves, 0);
  g_array_append_val (list->waves, bonus);
  list->has_first = pf_project_wave (project, wave) != NULL;
  list->first = 0;
  for (guint i = 0; i < scene->waves.len; i++)
    if (pf_project_wave (project, scene->waves.values[i]) != NULL)
      {
        if (scene->waves.values[i] == wave && list->first == 0)
          list->first = list->waves->len;
        g_array_append_val (list->waves, scene->waves.values[i]);
      }
  if (list->has_first && list->first == 0 && wave != bonus)
    {
      g_array_set_size (list->waves, 1);
      g_array_append_val (list->waves, wave);
      list->first = 1;
    }
}

static GBytes *
bytes_of (PfPlayback *playback, GHashTable *earlier, const PfProject *project, const PfWave *wave)
{
  PfCompiledWave *compiled = g_hash_table_lookup (playback->compiled, wave);

  if (compiled == NULL)
    {
      compiled = g_hash_table_lookup (earlier, wave);
      compiled =
          compiled ? pf_compiled_wave_ref (compiled) : pf_project_compile_wave (project, wave);
      g_hash_table_insert (playback->compiled, (gpointer) pf_node_ref (wave), compiled);
    }
  return g_bytes_ref (compiled->bytes);
}

/* The level tick in which the list's first wave is loaded; 0 if an earlier one never ends. */
static int32_t
find_start (PfPlayback *playback)
{
  PfLevel *level = &playback->level;

  pf_level_start (level, (GBytes **) playback->bytes->pdata, playback->bytes->len);
  while (level->wave != (int32_t) playback->list.first)
    {
      if (level->tick - level->start_tick > PF_ENDLESS_TICKS)
        return 0;
      pf_level_tick (level, PF_SHIP_AT_REST);
    }
  return level->tick;
}

const PfPlaylist *
pf_playback_load (PfPlayback *playback, const PfProject *project, const PfScene *scene, PfId wave)
{
  g_autoptr (GHashTable) earlier = g_steal_pointer (&playback->compiled);
  g_autoptr (GPtrArray) bytes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  PfPlaylist *list = &playback->list;
  const PfPlaylist before = *list;
  guint unchanged = 0;

  if (playback->optimized != project->export->optimize)
    g_hash_table_remove_all (earlier);
  playback->optimized = project->export->optimize;
  playback->compiled = new_cache ();
  list_waves (list, project, scene, wave);
  for (guint i = 0; i < list->waves->len; i++)
    {
      const PfWave *listed = pf_project_wave (project, g_array_index (list->waves, PfId, i));

      g_ptr_array_add (bytes, listed ? bytes_of (playback, earlier, project, listed)
                                     : pf_empty_wave_bytes ());
      if (unchanged == i && i < playback->bytes->len
          && g_bytes_equal (bytes->pdata[i], playback->bytes->pdata[i]))
        unchanged++;
    }

  const gboolean same_start = list->has_first == before.has_first && list->first == before.first;

  if (same_start && unchanged == bytes->len && unchanged == playback->bytes->len)
    return list;
  g_ptr_array_unref (playback->bytes);
  playback->bytes = g_steal_pointer (&bytes);
  playback->started = FALSE;
  if (!same_start || unchanged < MAX (list->first, 1))
    list->scroll_tick = list->has_first ? find_start (playback) : 0;
  return list;
}

static PfPoint
ship_at (const PfPoint *track, guint length, int32_t tick)
{
  return length > 0 ? track[MIN ((guint) tick, length - 1)] : PF_SHIP_AT_REST;
}

/* Whether the ticks already played are on the way to the view's. */
static gboolean
can_continue (const PfPlayback *playback, const PfView *view)
{
  const int32_t longest = (int32_t) MAX (playback->flown->len, view->ship_track_length);

  if (!playback->started || playback->level.tick > view->tick)
    return FALSE;
  for (int32_t tick = 0; tick <= MIN (playback->level.tick, longest); tick++)
    {
      const PfPoint was = ship_at ((PfPoint *) playback->flown->data, playback->flown->len, tick);
      const PfPoint is = ship_at (view->ship_track, view->ship_track_length, tick);

      if (was.x != is.x || was.y != is.y)
        return FALSE;
    }
  return TRUE;
}

static void
restart (PfPlayback *playback)
{
  GBytes *const *waves = (GBytes **) playback->bytes->pdata;

  if (playback->list.has_first)
    pf_level_start_at (&playback->level, waves, playback->bytes->len, playback->list.first);
  else
    pf_level_start (&playback->level, waves, playback->bytes->len);
  memset (playback->previous_slots, 0, sizeof playback->previous_slots);
  playback->started = TRUE;
}

void
pf_playback_run (PfPlayback *playback, const PfView *view, PfMoment *moment)
{
  PfLevel *level = &playback->level;

  if (!can_continue (playback, view))
    restart (playback);
  g_array_set_size (playback->flown, 0);
  g_array_append_vals (playback->flown, view->ship_track, view->ship_track_length);
  while (level->tick < view->tick)
    {
      memcpy (playback->previous_slots, level->engine.slots, sizeof playback->previous_slots);
      pf_level_tick (level, ship_at (view->ship_track, view->ship_track_length, level->tick + 1));
    }

  moment->scroll_tick = playback->list.scroll_tick + level->tick;
  moment->ship = ship_at (view->ship_track, view->ship_track_length, level->tick);
  memcpy (moment->slots, level->engine.slots, sizeof moment->slots);
  memcpy (moment->previous_slots, playback->previous_slots, sizeof moment->previous_slots);
  if (level->wave < 0)
    pf_moment_set_wave (moment, 0, NULL, 0);
  else
    pf_moment_set_wave (moment, g_array_index (playback->list.waves, PfId, level->wave),
                        playback->bytes->pdata[level->wave], level->tick - level->start_tick);
}
