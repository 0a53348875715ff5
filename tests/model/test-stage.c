#include "pf-stage.h"
#include "pf-test-edits.h"
#include "pf-test.h"

static PfMoment
moment_of (PfStage *stage, PfView view)
{
  pf_stage_render (stage, &view);
  return *pf_stage_get_moment (stage);
}

static void
assert_same_moment (PfMoment a, PfMoment b)
{
  g_assert_cmpint (a.wave, ==, b.wave);
  g_assert_cmpint (a.wave_tick, ==, b.wave_tick);
  g_assert_cmpint (a.scroll_tick, ==, b.scroll_tick);
  g_assert_cmpmem (a.slots, sizeof a.slots, b.slots, sizeof b.slots);
}

/* A wave played by itself has the scenery behind it that it has in the level. */
static void
test_wave_starts_where_the_level_has_it (void)
{
  g_autoptr (PfProject) project = pf_test_load_example ("reef");
  g_autoptr (PfStage) stage = pf_stage_new (project);
  const PfScene *scene = pf_list_get (&project->scenes, 0);

  g_assert_cmpuint (scene->waves.len, >=, 5);
  for (guint i = 0; i < 5; i++)
    {
      const PfMoment alone = moment_of (
          stage, (PfView){ .scene = scene->id, .wave = scene->waves.values[i], .tick = 40 });

      g_assert_cmpint (alone.wave, ==, scene->waves.values[i]);
      g_assert_cmpint (alone.wave_tick, ==, 40);
      assert_same_moment (
          alone, moment_of (stage, (PfView){ .scene = scene->id, .tick = alone.scroll_tick }));
    }
}

static void
test_scrubbing_equals_playing (void)
{
  g_autoptr (PfProject) project = pf_test_load_example ("reef");
  g_autoptr (PfStage) kept = pf_stage_new (project);
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  const PfScene *scene = pf_list_get (&project->scenes, 0);
  PfPoint track[200];

  for (gsize i = 0; i < G_N_ELEMENTS (track); i++)
    track[i] = PF_SHIP_AT_REST;
  for (int round = 0; round < 60; round++)
    {
      g_autoptr (PfStage) fresh = pf_stage_new (project);
      const PfView view = { .scene = scene->id,
                            .wave = scene->waves.values[round / 10 % scene->waves.len],
                            .tick = g_rand_int_range (random, 0, 300),
                            .ship_track = track,
                            .ship_track_length = g_rand_int_range (random, 0, 200) };

      for (int tick = g_rand_int_range (random, 0, 400); tick < 200; tick++)
        track[tick] = (PfPoint){ round * 3, round * 2 };
      assert_same_moment (moment_of (kept, view), moment_of (fresh, view));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stage/wave-start", test_wave_starts_where_the_level_has_it);
  g_test_add_func ("/stage/scrubbing", test_scrubbing_equals_playing);
  return g_test_run ();
}
