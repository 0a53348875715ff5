/* From a step of a stroke to the new hardware frame, and the memory of its undo step, on a full
 * scene of 1024 x 128 cells and on one ten times larger. The two take turns, so that they meet the
 * same noise. */
#include "pf-stage.h"
#include "pf-test-scenery.h"

#define STROKES 60
#define STEPS 8
#define TILES 200

typedef struct
{
  PfStudio studio;
  PfStage *stage;
  PfView view;
  GArray *times_us;
  gsize history_bytes;
} Run;

static Run
start (const PfMachine *machine, int32_t columns, PfViewKind kind)
{
  PfProject *project = pf_test_scenery_project (machine, (PfPoint){ columns, 128 }, TILES);
  PfScene *scene = pf_list_edit (&project->scenes, 0);
  PfGrid *cells = PF_EDIT (pf_scene_edit_layer (scene, PF_LAYER_FRONT)->cells);

  PF_RECT_FOR_EACH (x, y, pf_grid_bounds (cells))
    pf_grid_set (cells, x, y, pf_cell_with_tile (0, pf_cell_noise (1, x, y) % TILES));
  return (Run){ .view = { .kind = kind, .scene = scene->id, .has_camera = TRUE },
                .stage = pf_stage_new (project),
                .studio = pf_studio_new (project),
                .times_us = g_array_new (FALSE, FALSE, sizeof (int64_t)) };
}

static uint32_t
checksum (const PfFrame *frame)
{
  uint32_t sum = 0;

  for (int32_t i = 0; i < frame->size_px.x * frame->size_px.y; i++)
    sum = sum * 31 + frame->pixels[i];
  return sum;
}

/* A snapshot of the draft is what the window shows, and the last step commits too. */
static void
stroke (Run *run, int32_t number)
{
  PfPainter *painter = run->studio.painter;
  const int32_t tile_px = painter->project->machine->tile_px, left = 100 + number * 13;
  const gsize history_bytes = pf_document_get_history_bytes (run->studio.document);

  run->view.camera_px = (PfPoint){ left * tile_px, 0 };
  pf_painter_pick_tiles (painter, (PfRect){ number % 8, 1, 2, 2 });

  uint32_t shown = checksum (pf_stage_render (run->stage, &run->view));

  for (int32_t step = 0; step < STEPS; step++)
    {
      const PfTouch touch = { .cell = { left + 2 + step * 2, 4 } };
      int64_t time_us = -g_get_monotonic_time ();

      if (step == 0)
        pf_painter_press (painter, touch, NULL);
      pf_painter_drag (painter, touch);

      g_autoptr (PfProject) snapshot = pf_node_copy (painter->draft);

      if (step == STEPS - 1)
        pf_studio_commit (&run->studio, pf_painter_release (painter));
      pf_stage_set_project (run->stage, snapshot);

      const PfFrame *frame = pf_stage_render (run->stage, &run->view);

      time_us += g_get_monotonic_time ();
      g_array_append_val (run->times_us, time_us);
      g_assert_cmpuint (checksum (frame), !=, shown);
      shown = checksum (frame);
    }
  run->history_bytes += pf_document_get_history_bytes (run->studio.document) - history_bytes;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (int) (*(const int64_t *) a - *(const int64_t *) b);
}

/* Returns the median in milliseconds. */
static double
finish (Run *run)
{
  g_autoptr (GArray) times = run->times_us;
  const guint middle = times->len / 2;

  g_array_sort (times, compare_times);
  pf_stage_free (run->stage);
  pf_studio_clear (&run->studio);
  return (double) g_array_index (times, int64_t, middle) / 1000;
}

static gboolean
measure (const PfMachine *machine, PfViewKind kind)
{
  Run small = start (machine, 1024, kind), large = start (machine, 10240, kind);

  for (int32_t number = 0; number < STROKES; number++)
    {
      stroke (&small, number);
      stroke (&large, number);
    }

  const double small_ms = finish (&small), large_ms = finish (&large);

  g_print ("%s, %s: %.2f ms on 1024x128, %.2f ms on 10240x128 (%.2f times); "
           "undo of %d cells: %zu and %zu bytes\n",
           machine->name, kind == PF_VIEW_GAME ? "game screen" : "scenery", small_ms, large_ms,
           large_ms / small_ms, STEPS * 4, small.history_bytes / STROKES,
           large.history_bytes / STROKES);
  return small_ms < 4 && large_ms <= small_ms * 1.5;
}

int
main (void)
{
  gboolean met = TRUE;

  for (const PfMachine *const *machine = pf_machines; *machine != NULL; machine++)
    {
      met &= measure (*machine, PF_VIEW_SCENERY);
      met &= measure (*machine, PF_VIEW_GAME);
    }
  return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
