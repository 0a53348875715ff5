/* Whether a ship can get from one end of a level to the other. */
#include "pf-analysis.h"

#include <glib/gi18n.h>

static void
report (PfAnalysis *analysis, PfRect stretch_px, const PfPoint *stopped_px)
{
  const PfRect body = analysis->walk->body_px;
  const int32_t width = analysis->scene_px.width;
  const int32_t screen = analysis->walk->project->machine->screen_px (analysis->scene).x;
  const gboolean is_end_wall =
      stretch_px.x + stretch_px.width >= width && stretch_px.x >= width - screen;

  if (pf_rect_is_empty (stretch_px) || is_end_wall)
    return;

  PfFinding *finding = pf_analysis_add (
      analysis, PF_FINDING_NARROW_GAP, stretch_px,
      _ ("up to x = %d there is no way through for a ship of %d × %d pixels; widen the gap"),
      stretch_px.x + stretch_px.width, body.width, body.height);

  finding->has_example = stopped_px != NULL;
  finding->example_px = stopped_px != NULL ? *stopped_px : (PfPoint){ 0 };
}

/* Flies as far as it can. Where that ends, it starts again from the next column that has room. */
void
pf_analyse_gaps (PfAnalysis *analysis)
{
  const PfRect body = analysis->walk->body_px, scene = analysis->scene_px;
  const PfRect bounds = { -body.x, -body.y, MAX (scene.width - body.width + 1, 1),
                          MAX (scene.height - body.height + 1, 1) };
  const int32_t end = bounds.x + bounds.width;
  g_autoptr (PfBits) room =
      pf_analysis_find_room (analysis, bounds, 1 << PF_EFFECT_SOLID | 1 << PF_EFFECT_HAZARD);
  PfBits *reached = analysis->findings->reached = pf_bits_new (bounds);
  PfRect column = { bounds.x, bounds.y, 1, bounds.height }, stretch = { 0 };
  PfPoint stopped = { 0 };
  gboolean was_flying = FALSE;

  while (column.x < end && pf_analysis_has_room (analysis, PF_FINDING_NARROW_GAP))
    {
      const PfRect last = { column.x - 1, bounds.y, 1, bounds.height };

      while (column.x < end && !pf_bits_any (room, column))
        column.x++;
      if (column.x > bounds.x)
        {
          /* From its nose where it stopped, to its tail where it has room again. */
          const int32_t nose = last.x < bounds.x ? 0 : last.x + body.x + body.width;
          const int32_t tail = column.x < end ? column.x + body.x : scene.width;
          const PfRect here = { MIN (nose, tail), 0, MAX (ABS (tail - nose), 1), scene.height };

          if (pf_rect_is_empty (stretch) || here.x > stretch.x + stretch.width + 2 * body.width)
            {
              report (analysis, stretch, was_flying ? &stopped : NULL);
              was_flying = pf_bits_find (reached, last, FALSE, &stopped);
              stretch = here;
            }
          stretch = pf_rect_union (stretch, here);
        }
      pf_bits_add (reached, room, column);

      const PfRect flown = pf_bits_flood (reached, &(PfSteps){ .within = room }, column);

      column.x = MAX (column.x, flown.x + flown.width);
    }
  if (pf_analysis_has_room (analysis, PF_FINDING_NARROW_GAP))
    report (analysis, stretch, was_flying ? &stopped : NULL);
}
