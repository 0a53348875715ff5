/* The tools that add to a path. */
#include "pf-path-gesture.h"
#include "pf-path-shapes.h"
#include "pf-wave-edit.h"

#define STROKE_SPACING_PX 4
#define STROKE_TOLERANCE_PX 2.5
#define MAX_STROKE_POINTS 4096
#define WIDEST_ARC (1.75 * G_PI)

/* Where new steps go, and how the alien gets there. */
typedef struct
{
  PfList *steps;
  guint index;
  PfCurvePoint at, behind; /* it comes from the direction of @behind; equal if it has no heading */
  const PfStep *curve;     /* the step before, if that is one */
} Tip;

/* Before the steps from which a path never goes on. */
static guint
end_index (const PfList *steps)
{
  guint index = steps->len;

  for (const PfStep *last; (last = pf_list_get (steps, index - 1)) != NULL; index--)
    if (last->kind != PF_STEP_END && last->kind != PF_STEP_RESTART && last->kind != PF_STEP_RETURN)
      break;
  return index;
}

static gboolean
is_in_margin (double x)
{
  return x <= PF_LEFT_EDGE_X || x >= PF_RIGHT_EDGE_X;
}

gboolean
pf_path_gesture_would_extend (const PfPathGesture *gesture, const PfCompiledWave *compiled,
                              PfCurvePoint at, PfCurvePoint *end)
{
  const guint leader = pf_wave_leader_of (compiled->wave, gesture->selection.alien - 1);

  if (leader >= compiled->wave->aliens.len)
    return FALSE;

  const guint index = end_index (pf_wave_steps_of (compiled->wave, leader));

  *end = pf_curve_point (pf_compiled_wave_start_of (compiled, leader, index));
  return index == 0 || !is_in_margin (end->x) || pf_curve_distance (*end, at) <= 2 * gesture->reach;
}

static Tip
tip_of (PfWave *wave, const PfCompiledWave *before, guint leader)
{
  Tip tip = { pf_wave_edit_steps (wave, leader) };

  tip.index = end_index (tip.steps);
  tip.at = tip.behind = pf_curve_point (pf_compiled_wave_start_of (before, leader, tip.index));

  const PfStep *last = pf_list_get (tip.steps, tip.index - 1);
  const PfPoint last_start = pf_compiled_wave_start_of (before, leader, tip.index - 1);

  if (last != NULL && last->kind == PF_STEP_GO_TO)
    tip.behind = pf_curve_point (last_start);
  else if (last != NULL && last->kind == PF_STEP_CURVE && last->segments.len > 0)
    {
      const PfSegment *segment = last->segments.items[last->segments.len - 1];

      tip.curve = last;
      tip.at = (PfCurvePoint){ segment->x, segment->y };
      tip.behind = pf_segment_point (
          segment, pf_segment_start (last, last_start, last->segments.len - 1), 0.999);
    }
  return tip;
}

static Tip
start_alien (PfPathGesture *gesture, PfWave *wave)
{
  const PfCurvePoint at = pf_path_gesture_place (gesture, gesture->press.at);
  PfAlien *alien =
      pf_wave_add_alien (wave, (int32_t) at.x & ~1, (int32_t) at.y & ~1, gesture->sprite);

  alien->last_frame = gesture->last_frame;
  alien->speed = (int32_t) lround (gesture->options->pace);
  gesture->selection.alien = (int32_t) wave->aliens.len;
  return (Tip){ &alien->steps, 0, { alien->x, alien->y }, { alien->x, alien->y } };
}

static PfStep *
add_curve (const Tip *tip, double pace)
{
  PfStep *curve = pf_steps_insert (tip->steps, tip->index, pf_step_new (PF_STEP_CURVE));

  curve->pace = tip->curve != NULL ? tip->curve->pace : pace;
  return curve;
}

static void
add_waypoint (const Tip *tip, PfCurvePoint at)
{
  PfStep *step = pf_steps_insert (tip->steps, tip->index, pf_step_new (PF_STEP_GO_TO));

  step->x = (int32_t) at.x & ~1;
  step->y = (int32_t) at.y & ~1;
}

/* The press puts the point, and the drag pulls out its handles. */
static void
use_pen (PfPathGesture *gesture, Tip *tip, PfPathInput input)
{
  const PfCurvePoint point = pf_path_gesture_place (gesture, gesture->press.at);
  PfCurvePoint out = tip->at;

  if (!gesture->extends)
    {
      gesture->first_anchor = tip->at;
      gesture->first_handle = gesture->moved ? input.at : tip->at;
      return;
    }
  if (tip->curve != NULL)
    {
      const PfSegment *last = tip->curve->segments.items[tip->curve->segments.len - 1];

      out = pf_curve_between ((PfCurvePoint){ last->x2, last->y2 }, tip->at, 2);
    }
  else if (pf_curve_distance (gesture->first_anchor, tip->at) == 0)
    out = gesture->first_handle;

  PfStep *curve = tip->curve != NULL && tip->curve->duration == 0
                      ? pf_list_edit (tip->steps, --tip->index)
                      : add_curve (tip, gesture->options->pace);

  pf_shape_add_segment (curve, out, gesture->moved ? pf_curve_between (input.at, point, 2) : point,
                        point);
  pf_shape_keep_inside (curve, curve->segments.len - 1, tip->at, gesture->legal);
}

/* The pointer's events can be far apart, so the line between them is filled in. */
static void
extend_stroke (GArray *stroke, PfCurvePoint to)
{
  const PfCurvePoint from = g_array_index (stroke, PfCurvePoint, stroke->len - 1);
  const int count = (int) (pf_curve_distance (from, to) / STROKE_SPACING_PX);

  for (int i = 1; i <= count && stroke->len < MAX_STROKE_POINTS; i++)
    {
      const PfCurvePoint point = pf_curve_between (from, to, (double) i / count);

      g_array_append_val (stroke, point);
    }
}

static void
use_freehand (PfPathGesture *gesture, const Tip *tip, PfPathInput input)
{
  const PfCurvePoint to = pf_shape_clamp (input.at, gesture->legal);
  GArray *stroke = gesture->stroke;
  PfStep *curve = add_curve (tip, gesture->options->pace);

  if (stroke->len == 0)
    {
      g_array_append_val (stroke, tip->at);
      extend_stroke (stroke, pf_shape_clamp (gesture->press.at, gesture->legal));
    }
  extend_stroke (stroke, to);
  if (stroke->len > 1 && is_in_margin (to.x))
    g_array_index (stroke, PfCurvePoint, stroke->len - 1).x = to.x;
  pf_shape_add_fitted (curve, (PfCurvePoint *) stroke->data, stroke->len, STROKE_TOLERANCE_PX);
  pf_shape_keep_inside (curve, 0, tip->at, gesture->legal);
}

/* The angle from the alien's heading to @to, clockwise; @otherwise if it has no heading. */
static double
bearing (const Tip *tip, PfCurvePoint to, double otherwise)
{
  const double hx = tip->at.x - tip->behind.x, hy = tip->at.y - tip->behind.y;
  const double dx = to.x - tip->at.x, dy = to.y - tip->at.y;

  return hx != 0 || hy != 0 ? atan2 (hx * dy - hy * dx, hx * dx + hy * dy) : otherwise;
}

static void
use_shape (const PfPathGesture *gesture, const Tip *tip, PfPathInput input)
{
  const PfCurvePoint to = pf_path_gesture_place (gesture, input.at);
  const double side = input.shift ? -1 : 1, angle = side * bearing (tip, to, G_PI_2);
  PfStep *curve = add_curve (tip, gesture->options->pace);

  if (gesture->tool == PF_PATH_ARC)
    pf_shape_add_arc (curve, tip->at, to, CLAMP (2 * angle, -WIDEST_ARC, WIDEST_ARC));
  else if (gesture->tool == PF_PATH_CIRCLE)
    pf_shape_add_circle (curve, tip->at, to, angle > 0);
  else
    pf_shape_add_sine (curve, tip->at, to, side * gesture->options->sine_height,
                       gesture->options->sine_half_waves);
}

PfWave *
pf_path_draw (PfPathGesture *gesture, PfPathInput input)
{
  const gboolean is_click_tool = gesture->tool == PF_PATH_PEN || gesture->tool == PF_PATH_WAYPOINT;
  const gboolean is_shape = !is_click_tool && gesture->tool != PF_PATH_FREEHAND;

  /* The second click of a double click would only put a point on the first's. */
  if (!gesture->moved
      && (gesture->press.double_click || !(is_click_tool || (is_shape && gesture->extends))))
    return NULL;
  if (!gesture->extends && gesture->before->wave->aliens.len >= PF_MAX_ALIENS)
    return NULL;

  PfWave *wave = pf_node_copy (gesture->before->wave);
  Tip tip = gesture->extends ? tip_of (wave, gesture->before,
                                       pf_wave_leader_of (wave, gesture->selection.alien - 1))
                             : start_alien (gesture, wave);

  if (gesture->tool == PF_PATH_PEN)
    use_pen (gesture, &tip, input);
  else if (gesture->tool == PF_PATH_FREEHAND)
    use_freehand (gesture, &tip, input);
  else if (is_shape)
    use_shape (gesture, &tip, input);
  else if (gesture->extends || gesture->moved)
    add_waypoint (&tip, pf_path_gesture_place (gesture, input.at));
  gesture->selection.step = PF_NO_STEP;
  gesture->selection.point = (PfPathPoint){ PF_POINT_NONE, PF_NO_STEP };
  return wave;
}

static double
nearer_margin (double x)
{
  return 2 * x < PF_LEFT_EDGE_X + PF_RIGHT_EDGE_X ? PF_LEFT_EDGE_X : PF_RIGHT_EDGE_X;
}

/* A move of the same kind as its @neighbour, so that the speed is the same. */
static void
add_level_move (Tip tip, const PfStep *neighbour, double to_x)
{
  if (neighbour != NULL && neighbour->kind == PF_STEP_CURVE)
    pf_shape_add_arc (add_curve (&tip, neighbour->pace), tip.at, (PfCurvePoint){ to_x, tip.at.y },
                      0);
  else
    add_waypoint (&tip, (PfCurvePoint){ to_x, tip.at.y });
}

void
pf_path_reach_margins (PfWave *wave, const PfCompiledWave *before, guint slot)
{
  const guint leader = pf_wave_leader_of (wave, slot);
  const Tip end = tip_of (wave, before, leader);
  PfAlien *alien = pf_list_edit (&wave->aliens, leader);
  const double start_x = alien->x, heading = end.at.x - end.behind.x;

  if (!is_in_margin (end.at.x))
    add_level_move (end, end.curve, heading > 0 ? PF_RIGHT_EDGE_X : PF_LEFT_EDGE_X);
  if (!is_in_margin (start_x) && !alien->dormant && alien->table == 0)
    {
      alien->x = (int32_t) nearer_margin (start_x);
      add_level_move ((Tip){ end.steps, 0, { alien->x, alien->y } }, pf_list_get (end.steps, 0),
                      start_x);
    }
}
