#include "pf-timeline.h"

#define LOWEST_LANE 8
#define ROOMY_LANE 16
#define HIGHEST_LANE 24
#define WIDEST_TICK 32.0
#define EDGE_REACH 4
#define RIGHT_MARGIN 16
#define ZOOM_STEP 1.5

/* What is under the pointer. */
typedef struct
{
  int lane; /* -1 in the ruler */
  const PfSpan *span;
  gboolean on_edge;
  const PfCue *cue;
} Hit;

static PfTimeline *
timeline_of (GtkWidget *lanes)
{
  return g_object_get_data (G_OBJECT (lanes), "timeline");
}

guint
pf_timeline_count_lanes (const PfTimeline *timeline)
{
  const PfWave *wave = pf_path_editor_sync (timeline->editor);

  return wave != NULL ? wave->aliens.len : timeline->editor->schedule.lanes;
}

double
pf_timeline_lane_height (const PfTimeline *timeline)
{
  const double room = gtk_widget_get_height (timeline->area) - PF_TIMELINE_RULER_HEIGHT;
  const double height = room / MAX (pf_timeline_count_lanes (timeline), 1);

  return height < LOWEST_LANE ? MAX (height, 0.1) : MIN (floor (height), HIGHEST_LANE);
}

double
pf_timeline_x (const PfTimeline *timeline, double tick)
{
  return PF_TIMELINE_NAMES_WIDTH
         + (tick - gtk_adjustment_get_value (timeline->scroll)) * timeline->tick_width;
}

static double
tick_at (const PfTimeline *timeline, double x)
{
  return (x - pf_timeline_x (timeline, 0)) / timeline->tick_width;
}

graphene_point_t
pf_timeline_locate (GtkWidget *lanes, double tick, int lane)
{
  const PfTimeline *timeline = timeline_of (lanes);

  return GRAPHENE_POINT_INIT (pf_timeline_x (timeline, tick),
                              lane < 0 ? PF_TIMELINE_RULER_HEIGHT / 2.0
                                       : PF_TIMELINE_RULER_HEIGHT
                                             + (lane + 0.5) * pf_timeline_lane_height (timeline));
}

static void
lay_out (PfTimeline *timeline)
{
  const double width =
      MAX (gtk_widget_get_width (timeline->area) - PF_TIMELINE_NAMES_WIDTH - RIGHT_MARGIN, 1);
  const double length = MAX (1.1 * pf_path_editor_length (timeline->editor),
                             4 * pf_path_editor_rate (timeline->editor));

  if (timeline->drag != PF_TIMELINE_IDLE)
    return;
  timeline->fitted |= timeline->tick_width <= width / length;
  if (timeline->fitted)
    timeline->tick_width = width / length;

  const double page = width / timeline->tick_width;

  gtk_adjustment_configure (timeline->scroll,
                            timeline->fitted ? 0 : gtk_adjustment_get_value (timeline->scroll), 0,
                            MAX (length, page), page / 10, page, page);
  gtk_widget_set_visible (gtk_widget_get_next_sibling (timeline->area), !timeline->fitted);
}

static void
zoom_about (PfTimeline *timeline, double steps, double x)
{
  const double tick = tick_at (timeline, x);

  timeline->fitted = FALSE;
  timeline->tick_width = MIN (timeline->tick_width * pow (ZOOM_STEP, steps), WIDEST_TICK);
  lay_out (timeline);
  gtk_adjustment_set_value (timeline->scroll,
                            tick - (x - PF_TIMELINE_NAMES_WIDTH) / timeline->tick_width);
  gtk_widget_queue_draw (timeline->area);
}

void
pf_timeline_zoom (GtkWidget *lanes, int steps)
{
  PfTimeline *timeline = timeline_of (lanes);
  const double x = pf_timeline_x (timeline, pf_session_get_view (timeline->editor->session)->tick);

  zoom_about (timeline, steps != 0 ? steps : -100,
              CLAMP (x, PF_TIMELINE_NAMES_WIDTH, gtk_widget_get_width (lanes)));
}

gboolean
pf_timeline_place_marker (const PfTimeline *timeline, const PfCue *cue, double *free_from,
                          double *x)
{
  const double wanted = round (pf_timeline_x (timeline, cue->tick));

  *x = MAX (wanted, *free_from);
  if (pf_timeline_marker (cue) == NULL || cue->tick > timeline->editor->flight->ticks
      || *x > MIN (wanted + PF_TIMELINE_MARKER_WIDTH, gtk_widget_get_width (timeline->area)))
    return FALSE;
  *free_from = *x + PF_TIMELINE_MARKER_WIDTH;
  return TRUE;
}

static const PfCue *
find_cue (const PfTimeline *timeline, int lane, double x)
{
  const GArray *cues = timeline->editor->flight->cues;
  double free_from = 0;

  for (guint i = 0; i < cues->len; i++)
    {
      const PfCue *cue = &g_array_index (cues, PfCue, i);
      double left;

      if (cue->slot == lane && pf_timeline_place_marker (timeline, cue, &free_from, &left)
          && x >= left && x < free_from)
        return cue;
    }
  return NULL;
}

static Hit
hit_test (const PfTimeline *timeline, double x, double y)
{
  const PfWave *wave = pf_path_editor_sync (timeline->editor);
  const double lane = (y - PF_TIMELINE_RULER_HEIGHT) / pf_timeline_lane_height (timeline);
  Hit hit = { lane < 0 ? -1 : (int) lane };

  if (wave == NULL || (guint) hit.lane >= wave->aliens.len || x < PF_TIMELINE_NAMES_WIDTH)
    return hit;

  const GArray *spans = timeline->editor->spans[hit.lane];
  /* A loop is the bar along the foot of the lane. */
  const gboolean at_foot = lane - hit.lane > 0.7;
  double nearest = EDGE_REACH;

  for (guint i = 0; i < spans->len; i++)
    {
      const PfSpan *span = &g_array_index (spans, PfSpan, i);
      const double right = pf_timeline_x (timeline, span->last);

      if (span->kind == PF_SPAN_LOOP && !at_foot)
        continue;
      if (fabs (x - right) <= nearest && pf_lane_can_stretch (wave, hit.lane, span))
        {
          nearest = fabs (x - right);
          hit = (Hit){ hit.lane, span, TRUE };
        }
      else if (!hit.on_edge && x >= pf_timeline_x (timeline, span->first) && x < right)
        hit.span = span;
    }
  hit.cue = hit.on_edge ? NULL : find_cue (timeline, hit.lane, x);
  return hit;
}

static int32_t
whole_tick_at (const PfTimeline *timeline, double x)
{
  return (int32_t) CLAMP (round (tick_at (timeline, x)), 0,
                          gtk_adjustment_get_upper (timeline->scroll));
}

static void
select_hit (PfTimeline *timeline, const Hit *hit)
{
  PfPathEditor *editor = timeline->editor;
  const PfWave *wave = editor->compiled->wave;
  const PfAlien *leader = wave->aliens.items[pf_wave_leader_of (wave, hit->lane)];
  PfPathSelection selection = { hit->lane + 1, hit->span != NULL ? hit->span->step : PF_NO_STEP,
                                .point.step = PF_NO_STEP };

  if (hit->cue != NULL)
    selection.step = hit->cue->step;
  pf_path_editor_select (editor, selection,
                         hit->cue != NULL && hit->cue->table != leader->table ? hit->cue->table
                                                                              : 0);
}

/* The last time that the lane's wave has begun by @tick, or else its first. */
static guint
entry_in_lane (const PfSchedule *schedule, guint lane, double tick)
{
  guint found = G_MAXUINT;

  for (guint i = 0; i < schedule->entries->len; i++)
    {
      const PfScheduleEntry *entry = &g_array_index (schedule->entries, PfScheduleEntry, i);

      if (entry->lane == lane && (found == G_MAXUINT || entry->start <= tick))
        found = i;
    }
  return found;
}

void
pf_timeline_offer_steps (GtkWidget *lanes)
{
  PfTimeline *timeline = timeline_of (lanes);
  PfPathEditor *editor = timeline->editor;
  GtkWidget *box = gtk_widget_get_parent (lanes);
  const graphene_point_t at = pf_timeline_locate (
      lanes, pf_session_get_view (editor->session)->tick, (int) pf_path_editor_slot (editor));

  if (timeline->menu == NULL)
    {
      g_autoptr (GMenuModel) steps = pf_step_menu_new (editor, box, TRUE);

      timeline->menu = GTK_POPOVER (gtk_popover_menu_new_from_model (steps));
      gtk_popover_set_position (timeline->menu, GTK_POS_TOP);
      gtk_box_append (GTK_BOX (box), GTK_WIDGET (timeline->menu));
      g_signal_connect_object (timeline->menu, "closed", G_CALLBACK (gtk_widget_grab_focus), lanes,
                               G_CONNECT_SWAPPED);
    }
  pf_session_set_playing (editor->session, FALSE);
  gtk_popover_set_pointing_to (
      timeline->menu,
      &(GdkRectangle){ (int) CLAMP (at.x, 0, gtk_widget_get_width (lanes) - 1), (int) at.y, 1, 1 });
  gtk_popover_popup (timeline->menu);
}

static void
on_right_click (PfTimeline *timeline, int presses, double x, double y)
{
  const Hit hit = hit_test (timeline, x, y);

  if (timeline->drag != PF_TIMELINE_IDLE || timeline->editor->compiled == NULL
      || (guint) hit.lane >= pf_timeline_count_lanes (timeline))
    return;
  select_hit (timeline, &hit);
  pf_session_set_tick (timeline->editor->session, whole_tick_at (timeline, x));
  pf_timeline_offer_steps (timeline->area);
}

static void
on_drag_update (GtkGestureDrag *gesture, double dx, double dy, PfTimeline *timeline)
{
  PfPathEditor *editor = timeline->editor;
  const int32_t from = whole_tick_at (timeline, timeline->press_x);
  const int32_t to = whole_tick_at (timeline, timeline->press_x + dx);
  const int32_t ticks = (int32_t) lround (dx / timeline->tick_width);

  if (timeline->drag == PF_TIMELINE_SCRUB)
    pf_session_set_tick (editor->session, to);
  else if (timeline->drag == PF_TIMELINE_RANGE)
    {
      editor->loop_first = from != to ? MIN (from, to) : 0;
      editor->loop_last = from != to ? MAX (from, to) : 0;
      editor->loops = TRUE;
      pf_path_editor_changed (editor);
    }
  else if (timeline->drag != PF_TIMELINE_IDLE && (fabs (dx) > 2 || timeline->edited != NULL))
    {
      PF_TAKE (timeline->edited, pf_path_editor_begin (editor));
      if (timeline->drag == PF_TIMELINE_DELAY)
        pf_lane_delay (timeline->edited, timeline->lane, ticks);
      else
        pf_lane_stretch (timeline->edited, timeline->lane, &timeline->span, ticks);
      pf_path_editor_show (editor, timeline->edited);

      g_autofree char *status =
          g_strdup_printf (ngettext ("%+d tick", "%+d ticks", ABS (ticks)), ticks);

      pf_session_set_status (editor->session, status);
    }
}

static void
on_drag_begin (GtkGestureDrag *gesture, double x, double y, PfTimeline *timeline)
{
  PfPathEditor *editor = timeline->editor;
  const GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  const Hit hit = hit_test (timeline, x, y);

  gtk_widget_grab_focus (timeline->area);
  timeline->press_x = x;
  timeline->lane = hit.lane;
  timeline->ticks_before = pf_session_get_view (editor->session)->tick;
  PF_SHARE (timeline->project, pf_document_get_project (pf_session_get_document (editor->session)));
  if (timeline->lane >= pf_timeline_count_lanes (timeline))
    timeline->drag = state & GDK_SHIFT_MASK ? PF_TIMELINE_RANGE : PF_TIMELINE_SCRUB;
  else if (editor->compiled == NULL)
    pf_level_strip_select (
        editor, entry_in_lane (&editor->schedule, timeline->lane, tick_at (timeline, x)));
  else
    {
      timeline->span = hit.span != NULL ? *hit.span : (PfSpan){ 0 };
      timeline->drag = hit.on_edge ? PF_TIMELINE_STRETCH : PF_TIMELINE_DELAY;
      select_hit (timeline, &hit);
    }
  if (timeline->drag == PF_TIMELINE_SCRUB)
    pf_session_set_playing (editor->session, FALSE);
  on_drag_update (gesture, 0, 0, timeline);
}

static void
end_drag (PfTimeline *timeline)
{
  if (timeline->edited != NULL)
    pf_session_show_draft (timeline->editor->session, NULL);
  timeline->drag = PF_TIMELINE_IDLE;
  PF_TAKE (timeline->edited, NULL);
}

static void
on_drag_end (GtkGestureDrag *gesture, double dx, double dy, PfTimeline *timeline)
{
  g_autoptr (PfWave) wave = g_steal_pointer (&timeline->edited);
  const gboolean delays = timeline->drag == PF_TIMELINE_DELAY;

  end_drag (timeline);
  if (wave != NULL)
    pf_path_editor_commit (timeline->editor, wave, delays ? _ ("Delay Alien") : _ ("Retime Step"),
                           NULL);
}

static char *
describe_hit (const PfTimeline *timeline, const Hit *hit)
{
  const PfWave *wave = timeline->editor->compiled->wave;
  const PfTable *table = hit->cue != NULL ? pf_list_get (&wave->tables, hit->cue->table - 1) : NULL;
  const PfStep *step =
      pf_list_get (table != NULL ? &table->steps : pf_wave_steps_of (wave, hit->lane),
                   hit->cue != NULL ? hit->cue->step : hit->span->step);
  g_autofree char *what = step != NULL ? pf_step_describe (step) : g_strdup (_ ("Wait"));

  if (hit->cue != NULL)
    return g_strdup_printf (_ ("%s, in tick %d"), what, hit->cue->tick);
  return g_strdup_printf (
      hit->on_edge ? _ ("%s, ticks %d to %d · drag to retime it")
                   : _ ("%s, ticks %d to %d · drag to delay the alien; right-click to add a step"),
      what, hit->span->first + 1, hit->span->last);
}

static const char *
problem_at (const PfTimeline *timeline, int lane, double x)
{
  const PfProblems *problems = pf_session_get_problems (timeline->editor->session);

  for (guint i = 0; problems != NULL && timeline->wave != 0 && i < problems->len; i++)
    {
      const PfProblem *problem = problems->pdata[i];

      if (problem->place.item == timeline->wave && MAX (problem->place.alien - 1, 0) == lane
          && fabs (pf_timeline_x (timeline, problem->place.tick) - x) <= 2 * EDGE_REACH)
        return problem->message;
    }
  return NULL;
}

static void
on_motion (GtkEventController *controller, double x, double y, PfTimeline *timeline)
{
  if (timeline->drag != PF_TIMELINE_IDLE)
    return;

  const Hit hit = hit_test (timeline, x, y);
  g_autofree char *status =
      hit.span != NULL || hit.cue != NULL ? describe_hit (timeline, &hit) : NULL;

  gtk_widget_set_cursor_from_name (timeline->area, hit.on_edge ? "col-resize" : NULL);
  pf_session_set_status (timeline->editor->session,
                         hit.lane < 0 ? _ ("Drag to scrub; Shift+drag for a range to loop")
                                      : status);
  gtk_widget_set_tooltip_text (timeline->area, problem_at (timeline, hit.lane, x));
  timeline->pointer_x = x;
}

static void
on_leave (PfTimeline *timeline)
{
  if (gtk_widget_get_mapped (timeline->area))
    pf_session_set_status (timeline->editor->session, NULL);
}

static gboolean
on_scroll (GtkEventController *controller, double dx, double dy, PfTimeline *timeline)
{
  const gboolean in_pixels =
      gtk_event_controller_scroll_get_unit (GTK_EVENT_CONTROLLER_SCROLL (controller))
      == GDK_SCROLL_UNIT_SURFACE;
  const double notches = (dx + dy) / (in_pixels ? 48 : 1);

  if (timeline->drag != PF_TIMELINE_IDLE)
    return TRUE;
  if (gtk_event_controller_get_current_event_state (controller) & GDK_CONTROL_MASK)
    zoom_about (timeline, -notches, MAX (timeline->pointer_x, PF_TIMELINE_NAMES_WIDTH));
  else
    gtk_adjustment_set_value (timeline->scroll, gtk_adjustment_get_value (timeline->scroll)
                                                    + notches * 48 / timeline->tick_width);
  return TRUE;
}

static void
retime_by_key (PfTimeline *timeline, int32_t ticks, gboolean stretches)
{
  PfPathEditor *editor = timeline->editor;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);
  const guint slot = pf_path_editor_slot (editor);
  const int step = stretches && editor->table == 0 ? editor->gesture.selection.step : PF_NO_STEP;
  g_autofree char *merge_key = g_strdup_printf ("retime %d %u %d", wave->id, slot, step);

  if (!stretches)
    pf_lane_delay (wave, slot, ticks);
  for (guint i = 0; step != PF_NO_STEP && i < editor->spans[slot]->len; i++)
    {
      const PfSpan *span = &g_array_index (editor->spans[slot], PfSpan, i);
      const PfStep *edited = pf_path_editor_step (editor);

      if (span->step != step || !pf_lane_can_stretch (wave, slot, span))
        continue;
      pf_lane_stretch (
          wave, slot, span,
          span->kind == PF_SPAN_LOOP ? ticks * (span->last - span->first) / edited->passes : ticks);
      break;
    }
  pf_path_editor_commit (editor, wave, stretches ? _ ("Retime Step") : _ ("Delay Alien"),
                         merge_key);
}

static gboolean
on_key (PfTimeline *timeline, guint keyval, guint keycode, GdkModifierType state)
{
  PfPathEditor *editor = timeline->editor;
  const int across = (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left);

  if (timeline->drag != PF_TIMELINE_IDLE)
    {
      if (keyval == GDK_KEY_Escape && timeline->drag == PF_TIMELINE_SCRUB)
        pf_session_set_tick (editor->session, timeline->ticks_before);
      if (keyval == GDK_KEY_Escape)
        end_drag (timeline);
    }
  else if ((keyval == GDK_KEY_Up || keyval == GDK_KEY_Down) && !(state & GDK_ALT_MASK))
    pf_page_run (editor->page, keyval == GDK_KEY_Up ? "previous-alien" : "next-alien");
  else if (keyval == GDK_KEY_Menu)
    pf_page_run (editor->page, "add-at-tick");
  else if (across != 0 && pf_path_editor_alien (editor) != NULL)
    retime_by_key (timeline, across, (state & GDK_SHIFT_MASK) != 0);
  else
    return FALSE;
  return TRUE;
}

static void
on_changed (gpointer data, PfChange changes)
{
  PfTimeline *timeline = data;
  PfSession *session = timeline->editor->session;
  const PfView *view = pf_session_get_view (session);
  const double first = gtk_adjustment_get_value (timeline->scroll);

  if (timeline->project != pf_document_get_project (pf_session_get_document (session))
      || timeline->wave != view->wave)
    end_drag (timeline);
  timeline->fitted |= timeline->wave != view->wave;
  timeline->wave = view->wave;
  lay_out (timeline);
  if (changes & PF_CHANGED_TIME && timeline->drag == PF_TIMELINE_IDLE
      && (view->tick < first
          || view->tick > first + gtk_adjustment_get_page_size (timeline->scroll)))
    gtk_adjustment_set_value (timeline->scroll,
                              view->tick - gtk_adjustment_get_step_increment (timeline->scroll));
  gtk_widget_queue_draw (timeline->area);
}

static void
on_resize (PfTimeline *timeline)
{
  if (timeline->fitted)
    lay_out (timeline);
}

/* The lanes take the height that the game's picture does not need to show at double size. */
static gboolean
claim_height (GtkWidget *area, GdkFrameClock *clock, gpointer data)
{
  const PfPathEditor *editor = timeline_of (area)->editor;
  const int spare = gtk_widget_get_height (gtk_widget_get_parent (area))
                    + gtk_widget_get_height (GTK_WIDGET (pf_page_get_canvas (editor->page)))
                    - 2 * pf_session_get_geometry (editor->session).play_px.height;
  const int lane = CLAMP ((spare - PF_TIMELINE_RULER_HEIGHT) / PF_SLOTS, LOWEST_LANE, ROOMY_LANE);

  gtk_widget_set_size_request (gtk_widget_get_parent (area), -1,
                               PF_TIMELINE_RULER_HEIGHT + PF_SLOTS * lane);
  return G_SOURCE_REMOVE;
}

static void
on_canvas_resized (GtkWidget *area)
{
  gtk_widget_add_tick_callback (area, claim_height, NULL, NULL);
}

static void
free_timeline (gpointer data)
{
  PfTimeline *timeline = data;

  pf_node_unref (timeline->edited);
  pf_node_unref (timeline->project);
  g_object_unref (timeline->scroll);
  g_free (timeline);
}

static gpointer
add (PfTimeline *timeline, gpointer controller)
{
  gtk_widget_add_controller (timeline->area, controller);
  return controller;
}

GtkWidget *
pf_timeline_new (PfPathEditor *editor)
{
  PfTimeline *timeline = g_new (PfTimeline, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "name", "timeline", "focusable", TRUE, "vexpand", TRUE,
                    "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);

  *timeline = (PfTimeline){ editor, area, g_object_ref_sink (gtk_adjustment_new (0, 0, 1, 1, 1, 1)),
                            1, TRUE };
  editor->timeline = area;
  g_object_set_data_full (G_OBJECT (area), "timeline", timeline, free_timeline);
  gtk_accessible_update_property (GTK_ACCESSIBLE (area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Timeline"), -1);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), pf_timeline_draw, timeline, NULL);
  g_signal_connect_swapped (area, "resize", G_CALLBACK (on_resize), timeline);
  g_signal_connect_object (timeline->scroll, "value-changed", G_CALLBACK (gtk_widget_queue_draw),
                           area, G_CONNECT_SWAPPED);
  g_signal_connect (area, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  g_object_connect (add (timeline, gtk_gesture_drag_new ()), "signal::drag-begin", on_drag_begin,
                    timeline, "signal::drag-update", on_drag_update, timeline, "signal::drag-end",
                    on_drag_end, timeline, "swapped-signal::cancel", end_drag, timeline, NULL);
  g_object_connect (add (timeline, gtk_event_controller_motion_new ()), "signal::motion", on_motion,
                    timeline, "swapped-signal::leave", on_leave, timeline, NULL);
  g_signal_connect_swapped (
      add (timeline, g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL)),
      "released", G_CALLBACK (on_right_click), timeline);
  g_signal_connect (
      add (timeline, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)),
      "scroll", G_CALLBACK (on_scroll), timeline);
  g_signal_connect_swapped (add (timeline, gtk_event_controller_key_new ()), "key-pressed",
                            G_CALLBACK (on_key), timeline);
  gtk_widget_set_size_request (box, -1, PF_TIMELINE_RULER_HEIGHT + PF_SLOTS * LOWEST_LANE);
  g_signal_connect_object (pf_page_get_canvas (editor->page), "viewport-changed",
                           G_CALLBACK (on_canvas_resized), area, G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (box), area);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_SCROLLBAR, "adjustment", timeline->scroll, "visible",
                                FALSE, "margin-start", PF_TIMELINE_NAMES_WIDTH, NULL));
  pf_path_editor_watch (editor, area, PF_CHANGED_ALL & ~PF_CHANGED_STATUS, on_changed, timeline);
  return box;
}
