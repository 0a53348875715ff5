#include "pf-level.h"

static void
load (PfLevel *level, guint wave)
{
  gsize length;
  const uint8_t *bytes = g_bytes_get_data (level->waves[wave], &length);

  pf_engine_load (&level->engine, bytes, length);
  level->wave = (int32_t) wave;
  level->start_tick = level->tick;
  level->empty_ticks = 0;
}

void
pf_level_start (PfLevel *level, GBytes *const *waves, guint count)
{
  *level = (PfLevel){ .waves = waves, .wave_count = count, .loop_to = count > 1, .wave = -1 };
  level->empty_ticks = 1; /* tick 0 counts */
  pf_engine_load (&level->engine, NULL, 0);
}

void
pf_level_start_at (PfLevel *level, GBytes *const *waves, guint count, guint first)
{
  pf_level_start (level, waves, count);
  if (first < count)
    load (level, first);
}

void
pf_level_tick (PfLevel *level, PfPoint ship)
{
  const guint next = level->wave + 1;

  level->tick++;
  if (pf_engine_tick (&level->engine, ship))
    level->empty_ticks = 0;
  else if (++level->empty_ticks == PF_WAVE_GAP_TICKS && level->wave_count > 0)
    load (level, next < level->wave_count ? next : level->loop_to);
}

void
pf_level_run_to (PfLevel *level, int32_t tick, PfPoint ship)
{
  while (level->tick < tick)
    pf_level_tick (level, ship);
}
