/* Replays the seeds, and every input that once showed a fault. */
#include "pf-fuzz.h"
#include "pf-test.h"

static void
test_replay (gconstpointer data)
{
  const PfFuzzTarget *target = data;
  g_autofree char *folder =
      g_build_filename (pf_test_source ("tests/fuzz/inputs"), target->name, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  g_assert_nonnull (dir);
  for (const char *name; (name = g_dir_read_name (dir)) != NULL; count++)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (GBytes) input = pf_test_read (path);

      g_test_message ("%s", name);
      target->run (input);
    }
  g_assert_cmpuint (count, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const PfFuzzTarget *const *table = PF_FUZZ_TABLES; *table != NULL; table++)
    for (const PfFuzzTarget *target = *table; target->name != NULL; target++)
      {
        g_autofree char *path = g_strconcat ("/fuzz-inputs/", target->name, NULL);

        g_test_add_data_func (path, target, test_replay);
      }
  return g_test_run ();
}
