/* Times the import of a PNG as a Mega Drive scene, beside libpng's bare decode of it.
 * Usage: bench-import [FILE] */
#include "pf-formats.h"
#include "pf-megadrive.h"
#include "pf-test.h"

#include <png.h>
#include <time.h>

#define RUNS 25
#define MOST_TIMES_SLOWER 6

static double
cpu_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static void
decode (GBytes *bytes)
{
  FILE *file = fmemopen ((void *) g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), "r");
  png_structp png = png_create_read_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);

  png_init_io (png, file);
  png_read_info (png, info);

  const gsize stride = png_get_rowbytes (png, info), height = png_get_image_height (png, info);
  g_autofree uint8_t *pixels = g_malloc (stride * height);

  for (gsize y = 0; y < height; y++)
    png_read_row (png, pixels + y * stride, NULL);
  png_destroy_read_struct (&png, &info, NULL);
  fclose (file);
}

static void
import (GBytes *bytes)
{
  g_autoptr (PfProject) project = pf_project_new (&pf_megadrive);
  g_autoptr (GError) error = NULL;

  pf_format_import (&(PfImport){ "level.png", bytes }, project, TRUE, &error);
  g_assert_no_error (error);
}

int
main (int argc, char **argv)
{
  const char *path =
      argc > 1 ? argv[1] : pf_test_source ("../shared/samples/large/level-4096x1024.png");
  g_autoptr (GBytes) bytes = pf_format_read (path, NULL);
  double best[2] = { G_MAXDOUBLE, G_MAXDOUBLE };

  if (bytes == NULL)
    {
      g_print ("Skipped: name an indexed PNG to import.\n");
      return 0;
    }
  for (int run = 0; run < 2 * RUNS; run++)
    {
      const double start = cpu_ms ();

      (run % 2 == 0 ? decode : import) (bytes);

      const double taken = cpu_ms () - start;

      best[run % 2] = MIN (best[run % 2], taken);
    }
  g_print ("libpng %.1f ms, import %.1f ms: %.1f times (at most %d); CPU time, best of %d\n",
           best[0], best[1], best[1] / best[0], MOST_TIMES_SLOWER, RUNS);
  return 0;
}
