/* The recorded traces and frames, through the command line. */
#include "pf-test-data.h"

static void
assert_traces (const char *source, const char *folder, gboolean mixes, guint *count)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_auto (GStrv) parts = g_regex_split_simple ("\\.ship-(\\d+)-(\\d+)\\.csv\\.gz$", name, 0, 0);

      if (g_strv_length (parts) < 3 || g_str_has_prefix (name, "mix") != mixes)
        continue;

      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *expected = pf_test_read_text (path);
      g_autofree char *ship = g_strconcat (parts[1], ",", parts[2], NULL);
      g_autofree char *actual = NULL;

      g_assert_cmpint (
          pf_test_cli (&actual, NULL, "trace", source, "--wave", parts[0], "--ship", ship), ==, 0);
      if (!g_str_equal (actual, expected))
        g_error ("%s differs", name);
      ++*count;
    }
}

static void
test_traces (void)
{
  const char *engine = pf_test_shared ("reference/menace/engine");
  guint count = 0;

  if (engine == NULL)
    return;
  assert_traces (pf_test_shared ("reference/menace/PATHS.S"),
                 pf_test_shared ("reference/menace/traces"), FALSE, &count);
  assert_traces (pf_test_shared ("reference/menace/engine/named.s"), engine, FALSE, &count);
  assert_traces (pf_test_shared ("reference/menace/engine/random.s"), engine, TRUE, &count);
  g_assert_cmpuint (count, ==, 84);
}

static void
test_round_trip (gconstpointer relative)
{
  const char *source = pf_test_shared (relative), *project = pf_test_scratch ("p.playfield");

  for (const PfMachine *const *machine = pf_machines; source != NULL && *machine != NULL; machine++)
    {
      cli_says (0, "", "import", source, "--target", (*machine)->id, "-o", project);
      cli_ok ("export", project, "-o", pf_test_scratch ("data"));
      assert_same_assembled (pf_test_scratch ("data/paths.s"), source);

      /* What was exported imports again, as text and as bytes. */
      cli_ok ("export", project, "-o", pf_test_scratch ("data"), "--format", "bin");
      cli_ok ("import", pf_test_scratch ("data/paths.s"), "-o", project);
      cli_ok ("export", project, "-o", pf_test_scratch ("again"));
      assert_same_assembled (pf_test_scratch ("again/paths.s"), source);
      cli_ok ("import", pf_test_scratch ("data/paths.bin"), "-o", project);
      cli_ok ("export", project, "-o", pf_test_scratch ("again"));
      assert_same_assembled (pf_test_scratch ("again/paths.s"), source);
    }
}

static void
test_amiga_frames (void)
{
  const char *folder = pf_test_source ("tests/amiga/reference/frames"),
             *out = pf_test_scratch ("out.png");
  g_autofree char *index =
      pf_test_read_text (pf_test_source ("tests/amiga/reference/frames/index.txt"));
  g_auto (GStrv) lines = g_strsplit (index, "\n", -1);
  guint count = 0;

  for (char **line = lines; *line != NULL; line++)
    if (g_ascii_isalpha (**line))
      {
        g_auto (GStrv) words = g_strsplit (*line, " ", 3);
        g_autofree char *packed = g_strdup_printf ("%s/%s.chip.gz", folder, words[0]);
        g_autofree char *expected = g_strdup_printf ("%s/%s.png", folder, words[0]);
        g_autofree char *address = g_strconcat (count % 2 == 0 ? "0x" : "$", words[1], NULL);
        g_autoptr (GBytes) ram = pf_test_read (packed);
        const char *plain =
            pf_test_write ("chip", g_bytes_get_data (ram, NULL), (gssize) g_bytes_get_size (ram));

        cli_says (0, "", "render", count % 3 == 0 ? packed : plain, "--copper", address, "-o", out);
        g_assert_cmpint (count_differences (out, expected), ==, 0);
        count++;
      }
  g_assert_cmpuint (count, ==, 21);
}

static guint
assert_states (const char *folder, const char *pattern)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name, *out = pf_test_scratch ("out.png");
  guint count = 0;

  while ((name = g_dir_read_name (dir)) != NULL)
    if (g_pattern_match_simple (pattern, name))
      {
        g_autofree char *state = g_build_filename (folder, name, NULL);
        g_autofree char *expected =
            g_strdup_printf ("%.*s.png", (int) (strlen (state) - strlen (".gst.gz")), state);

        cli_says (0, "", "render", state, "-o", out);
        g_assert_cmpint (count_differences (out, expected), ==, 0);
        count++;
      }
  return count;
}

static void
test_megadrive_frames (void)
{
  g_assert_cmpuint (assert_states (pf_test_source ("tests/megadrive/frames"), "*.gst.gz"), ==, 50);
}

static void
test_store_frames (void)
{
  const char *folder = pf_test_shared ("reference/megadrive/frames");

  if (folder != NULL)
    g_assert_cmpuint (assert_states (folder, "retail-clerk-*.gst.gz"), ==, 3);
}

static void
test_picture_end_to_end (void)
{
  const char *picture = pf_test_shared ("samples/megadrive/platformer/level.png");
  const char *project = pf_test_scratch ("p.playfield");
  int width, height, source_width, source_height;

  if (picture == NULL)
    return;
  cli_ok ("import", picture, "--target", "megadrive", "-o", project);
  cli_ok ("render", project, "--whole", "-o", pf_test_scratch ("whole.png"));
  cli_ok ("export", project, "-o", pf_test_scratch ("data"));

  g_autofree uint32_t *shown =
      pf_test_read_picture (pf_test_scratch ("whole.png"), &width, &height);
  g_autofree uint32_t *source = pf_test_read_picture (picture, &source_width, &source_height);
  g_autoptr (GBytes) tiles = pf_test_assemble (pf_test_scratch ("data/tiles.s"));

  g_assert_cmpint (width, ==, source_width);
  g_assert_cmpint (height, ==, source_height);
  for (int i = 0; i < width * height; i++)
    g_assert_cmphex (shown[i], ==,
                     pf_machine_rgb (pf_machine_find ("megadrive"),
                                     pf_machine_color (pf_machine_find ("megadrive"), source[i])));
  g_assert_cmpuint (g_bytes_get_size (tiles), ==, 216 * (gsize) 32);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/traces", test_traces);
  g_test_add_data_func ("/cli/round-trip/menace", "reference/menace/PATHS.S", test_round_trip);
  g_test_add_data_func ("/cli/round-trip/named", "reference/menace/engine/named.s",
                        test_round_trip);
  g_test_add_data_func ("/cli/round-trip/random", "reference/menace/engine/random.s",
                        test_round_trip);
  g_test_add_func ("/cli/frames/amiga", test_amiga_frames);
  g_test_add_func ("/cli/frames/megadrive", test_megadrive_frames);
  g_test_add_func ("/cli/frames/stores", test_store_frames);
  g_test_add_func ("/cli/picture-end-to-end", test_picture_end_to_end);
  return g_test_run ();
}
