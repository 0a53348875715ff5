/* Usage: bench-export [MAP.tmx]
 *
 * The CPU time and peak memory of `render --whole` and `export` on the project made from a Tiled
 * map, beside Tiled's own programs on the map itself. Each figure is the median of some runs,
 * which take turns so that a busy machine slows all alike. */
#include "pf-test.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define RUNS 9

typedef struct
{
  const char *name;
  const char *const *argv;
  double ms[RUNS], megabytes[RUNS];
} Program;

static gboolean
run (Program *program, const char *folder, int index)
{
  struct rusage usage;
  int status;
  GPid pid;

  if (!g_spawn_async (folder, (char **) program->argv, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                      NULL, NULL, &pid, NULL)
      || wait4 (pid, &status, 0, &usage) < 0 || status != 0)
    {
      g_printerr ("%s is not installed, or failed\n", program->name);
      return FALSE;
    }
  program->ms[index] = (double) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3
                       + (double) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
  program->megabytes[index] = (double) usage.ru_maxrss / 1024;
  return TRUE;
}

static int
compare (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
median (double *values)
{
  qsort (values, RUNS, sizeof *values, compare);
  return values[RUNS / 2];
}

static gboolean
race (Program ours, Program peer, const char *folder)
{
  for (int i = 0; i < RUNS; i++)
    {
      /* An export over its own files would write nothing. */
      pf_test_run (folder, (const char *[]){ "rm", "-rf", "data", NULL }, NULL, NULL);
      if (!run (&ours, folder, i) || !run (&peer, folder, i))
        return FALSE;
    }
  printf ("%s: %.0f ms, %.0f MB; %s: %.0f ms, %.0f MB; times as fast: %.1f\n", ours.name,
          median (ours.ms), median (ours.megabytes), peer.name, median (peer.ms),
          median (peer.megabytes), median (peer.ms) / median (ours.ms));
  return TRUE;
}

#define PROGRAM(name, ...) ((Program){ (name), (const char *[]){ __VA_ARGS__, NULL } })

int
main (int argc, char **argv)
{
  g_autofree char *map = g_canonicalize_filename (
      argc > 1 ? argv[1] : pf_test_source ("../shared/samples/large/map-1024x128.tmx"), NULL);
  const char *cli = pf_test_built ("src/cli/playfield-cli");

  if (argc == 1 && !g_file_test (map, G_FILE_TEST_EXISTS))
    {
      puts ("bench-export: skipped; name a large Tiled map");
      return EXIT_SUCCESS;
    }
  g_setenv ("QT_QPA_PLATFORM", "offscreen", TRUE);

  g_autofree char *folder = g_dir_make_tmp ("playfield-bench-XXXXXX", NULL);
  const gboolean done =
      run (&PROGRAM ("import", cli, "import", map, "--target", "megadrive", "-o", "map.playfield"),
           folder, 0)
      && race (
          PROGRAM ("render --whole", cli, "render", "map.playfield", "--whole", "-o", "ours.png"),
          PROGRAM ("tmxrasterizer", "tmxrasterizer", map, "peer.png"), folder)
      && race (
          PROGRAM ("export", cli, "export", "map.playfield", "-o", "data"),
          PROGRAM ("tiled --export-map json", "tiled", "--export-map", "json", map, "peer.json"),
          folder);

  pf_test_run (NULL, (const char *[]){ "rm", "-rf", folder, NULL }, NULL, NULL);
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
