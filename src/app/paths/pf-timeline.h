/* One lane for each alien of the wave or, for the whole level, for each wave. */
#pragma once

#include "pf-path-editor.h"

#define PF_TIMELINE_NAMES_WIDTH 92
#define PF_TIMELINE_RULER_HEIGHT 18
#define PF_TIMELINE_MARKER_WIDTH 10

typedef enum
{
  PF_TIMELINE_IDLE,
  PF_TIMELINE_SCRUB,
  PF_TIMELINE_RANGE,
  PF_TIMELINE_DELAY,
  PF_TIMELINE_STRETCH,
} PfTimelineDrag;

typedef struct
{
  PfPathEditor *editor;
  GtkWidget *area;
  GtkAdjustment *scroll; /* in ticks */
  double tick_width;
  gboolean fitted; /* until the user zooms */
  PfId wave;

  PfTimelineDrag drag;
  double pointer_x, press_x;
  int32_t ticks_before; /* the playhead at the press */
  guint lane;
  PfSpan span;
  const PfProject *project; /* the committed one at the press */
  PfWave *edited;
  GtkPopover *menu; /* made when it is first wanted */
} PfTimeline;

/* The box that holds the lanes and their scroll bar. */
GtkWidget *pf_timeline_new (PfPathEditor *editor);

/* @steps of 0 fits the whole wave. */
void pf_timeline_zoom (GtkWidget *lanes, int steps);

/* Opens the menu of steps to add, over the playhead in the selected lane. */
void pf_timeline_offer_steps (GtkWidget *lanes);

/* Where a tick is, in the middle of a lane; lane -1 is the ruler. */
graphene_point_t pf_timeline_locate (GtkWidget *lanes, double tick, int lane);

/* Shared by the timeline's own files */
PfTimeline *pf_timeline_of (GtkWidget *lanes);
void pf_timeline_add_input (PfTimeline *timeline);
void pf_timeline_end_drag (PfTimeline *timeline);
void pf_timeline_zoom_about (PfTimeline *timeline, double steps, double x);
double pf_timeline_tick_at (const PfTimeline *timeline, double x);
guint pf_timeline_count_lanes (const PfTimeline *timeline);
double pf_timeline_lane_height (const PfTimeline *timeline);
double pf_timeline_x (const PfTimeline *timeline, double tick);
void pf_timeline_draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data);

/* The letter of a cue that has a marker, or NULL. */
const char *pf_timeline_marker (const PfCue *cue);

/* FALSE if the cue is not shown. Two that fall together stand side by side, and any more wait for
 * a closer zoom. @free_from starts at 0 for each lane. */
gboolean pf_timeline_place_marker (const PfTimeline *timeline, const PfCue *cue, double *free_from,
                                   double *x);
