/* What the files of the Collision page share. */
#pragma once

#include "pf-collision-tools.h"
#include "pf-findings.h"
#include "pf-page.h"
#include "pf-walk.h"

typedef struct
{
  PfWalk *walk; /* NULL unless the test is running */
  PfWalker walker;
  PfPad held, tapped; /* a tap takes a step even if it ends before the next frame */
  PfContact contact;  /* of the last step */
  gboolean has_walked;
  guint tick;
  gint64 stepped_at;
} PfWalkTest;

/* The analysis of the scene, which runs in a thread and always takes the newest project next. */
typedef struct
{
  PfFindings *findings;     /* of an earlier project, perhaps; NULL until the scene has had some */
  const PfProject *project; /* the last that was sent */
  PfId scene;
  GCancellable *running;
  /* The chosen finding is remembered by what and where it is, so it outlives each analysis. */
  PfRect chosen_px;
  PfFindingKind chosen_kind; /* PF_FINDING_KIND_COUNT for any */
} PfFindingSearch;

/* The kinds that were last drawn. */
typedef struct
{
  const PfProject *project;
  PfId scene;
  PfRect area;
  uint8_t *kinds;
  cairo_surface_t *tint;
} PfKindCache;

typedef struct
{
  PfSession *session;
  PfPage *page;
  PfCanvas *canvas;
  PfCollisionTools tools;
  PfWalkTest test;
  PfFindingSearch search;
  PfKindCache cache;

  PfId scene;
  PfRect grid; /* that the selection is of */
  gboolean hovering, shows_cells, shows_reach, shows_whole_grid;
  PfPoint hover_px;
  gboolean borrows_figure;
  PfView lender; /* whose figure to put back on leaving */

  GtkWidget *finding_box, *finding_section, *marker_section;
  GtkWidget *marker_list, *marker_form, *marker_arrival, *marker_details;
  GtkWidget *kind_list, *kind_form, *kind_details, *grid_size;
  PfId marker_shown;
  int32_t kind_shown;
  char *listed_findings; /* what the rows say, so that they are rebuilt only on a change */
  gboolean filling;
  PfCollision *usual_kinds; /* stand in for those that the scene does not list */
  /* While the grid's layout is being adjusted, every try starts from the same cells. */
  const PfCollision *layout_before, *layout_after;
} PfCollisionEditor;

/* Brings the inspector, the hint, the figure and the canvas up to date. */
void pf_collision_editor_refresh (PfCollisionEditor *editor);

/* Gives the canvas the scene's grid, or none during the walk test. */
void pf_collision_editor_fit_canvas (PfCollisionEditor *editor);

void pf_collision_commands_add (PfCollisionEditor *editor);
void pf_collision_commands_refresh (PfCollisionEditor *editor);

void pf_collision_settings_add (PfCollisionEditor *editor);
void pf_collision_settings_refresh (PfCollisionEditor *editor);

void pf_marker_panel_add (PfCollisionEditor *editor);
void pf_marker_panel_refresh (PfCollisionEditor *editor);

void pf_finding_list_add (PfCollisionEditor *editor);
void pf_finding_list_refresh (PfCollisionEditor *editor);

void pf_finding_search_follow (PfCollisionEditor *editor);
void pf_finding_search_clear (PfFindingSearch *search);
const PfFinding *pf_finding_search_get_chosen (const PfFindingSearch *search);
void pf_finding_search_choose (PfCollisionEditor *editor, const PfFinding *finding);
void pf_finding_search_fix (PfCollisionEditor *editor, PfFix fix, const char *label);

void pf_walk_test_start (PfCollisionEditor *editor, PfPoint at_px);
void pf_walk_test_stop (PfCollisionEditor *editor);
void pf_walk_test_follow (PfCollisionEditor *editor);
gboolean pf_walk_test_key (PfCollisionEditor *editor, guint keyval, gboolean down);

/* Where the scene's 0, 0 is on the canvas: the walk test shows the game's screen. */
PfPoint pf_walk_test_get_offset (PfCollisionEditor *editor);

static inline PfRect
pf_collision_cell_px (const PfCollision *collision, int32_t x, int32_t y)
{
  return pf_collision_area_px (collision, (PfRect){ x, y, 1, 1 });
}

/* Moves @cr into the scene, and returns what shows of it. */
PfRect pf_collision_overlay_enter (PfCollisionEditor *editor, cairo_t *cr, PfRect visible_px);
void pf_collision_overlay_draw_cells (gpointer data, cairo_t *cr, PfRect visible_px);
void pf_collision_marks_draw (gpointer data, cairo_t *cr, PfRect visible_px);
void pf_kind_cache_clear (PfKindCache *cache);
