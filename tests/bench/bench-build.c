/* bench-build: from an example in memory to its ROM or disk, checks included. */
#include "pf-compile.h"
#include "pf-project-file.h"
#include "pf-test.h"

enum
{
  RUNS = 20
};

static gboolean
measure (const char *example)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PfProject) project = pf_project_load (pf_test_source (example), &error);
  const clock_t start = clock ();

  for (int run = 0; run < RUNS && error == NULL; run++)
    {
      const PfScene *scene = pf_list_get (&project->scenes, 0);

      g_bytes_unref (pf_project_build (project, &(PfBuildOptions){ scene->id }, &error));
    }
  if (error != NULL)
    g_printerr ("%s: %s\n", example, error->message);
  else
    g_print ("%s: built in %.1f ms of CPU time (target 100)\n", example,
             1000.0 * (double) (clock () - start) / CLOCKS_PER_SEC / RUNS);
  return error == NULL;
}

int
main (void)
{
  return measure ("data/examples/store.playfield") && measure ("data/examples/reef.playfield") ? 0
                                                                                               : 1;
}
