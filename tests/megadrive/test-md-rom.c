/* The ROM as a file. What it shows is for test-md-emulator.c. */
#include "pf-bytes.h"
#include "pf-error.h"
#include "pf-runtime.h"
#include "pf-test-megadrive.h"

static void
test_header (void)
{
  g_autoptr (PfProject) project = pf_test_md_counter ();
  uint16_t sum = 0;
  gsize size;

  pf_string_set (&pf_test_md_scene (project)->name, "Café\n1989");

  g_autoptr (GBytes) bytes = pf_test_md_build (project, (PfBuildOptions){ 0 });
  const uint8_t *rom = g_bytes_get_data (bytes, &size);

  g_assert_cmpmem (rom + 0x100, 16, "SEGA MEGA DRIVE ", 16);
  g_assert_cmpmem (rom + 0x120, 12, "CAFE 1989   ", 12);
  g_assert_cmpmem (rom + 0x150, 12, "CAFE 1989   ", 12);
  g_assert_cmpmem (rom + 0x1F0, 4, "JUE ", 4);
  for (gsize i = 0x100; i < 0x18E; i++)
    g_assert_true (g_ascii_isprint (rom[i]));
  for (gsize i = 0x200; i < size; i += 2)
    sum += pf_get_word (rom + i);
  g_assert_cmphex (pf_get_word (rom + 0x18E), ==, sum);
  g_assert_cmphex (pf_get_long (rom + 0x1A4), ==, size - 1);
  g_assert_cmphex (pf_get_long (rom + 0x1A8), ==, 0xFF0000);
  g_assert_cmphex (pf_get_long (rom + 4), ==, pf_runtime_symbol ("md-game", "MdStart"));
}

static void
test_holds_the_export (void)
{
  g_autoptr (GBytes) program = pf_runtime_binary ("md-game");
  const gsize start = g_bytes_get_size (program);

  for (guint32 seed = 0; seed < 10; seed++)
    {
      g_autoptr (PfProject) project = pf_test_md_random (seed);
      g_autoptr (PfBundle) bundle = pf_project_compile (project, NULL);
      g_autoptr (GBytes) export = pf_bundle_link (bundle, start);
      g_autoptr (GBytes) rom = pf_test_md_build (project, (PfBuildOptions){ 0 });
      g_autoptr (GBytes) part = g_bytes_new_from_bytes (rom, start, g_bytes_get_size (export));

      pf_test_assert_bytes (part, export);
    }
}

static void
assert_refused (PfProject *project, PfId wave, const char *words)
{
  const PfBuildOptions options = { pf_test_md_scene (project)->id, wave };
  g_autoptr (GError) error = NULL;

  g_assert_null (pf_project_build (project, &options, &error));
  g_assert_nonnull (strstr (error->message, words));
}

static void
test_too_large (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (PfProject) project = pf_test_md_project (rand, (PfPoint){ 2048, 520 }, 4);

  assert_refused (project, 0, "a cartridge holds 4096 KB");
}

static void
test_no_room_for_a_visiting_wave (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (PfProject) project = pf_test_md_counter ();
  const PfSprite *sprite = pf_test_md_add_sprite (rand, project, (PfPoint){ 32, 32 }, 100);
  PfWave *wave = pf_project_add (project, pf_node_new (&pf_wave_type), "Wave");
  PfAlien *alien = pf_list_append (&wave->aliens, pf_node_new (&pf_alien_type));

  alien->sprite = sprite->number;
  pf_steps_add_at (&alien->steps, PF_STEP_GO_TO, 100, 50);
  g_bytes_unref (pf_test_md_build (project, (PfBuildOptions){ 0 }));
  assert_refused (project, wave->id, "needs 1600 tiles");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/md-rom/header", test_header);
  g_test_add_func ("/md-rom/holds-the-export", test_holds_the_export);
  g_test_add_func ("/md-rom/too-large", test_too_large);
  g_test_add_func ("/md-rom/visiting-wave", test_no_room_for_a_visiting_wave);
  return g_test_run ();
}
