/* Placing, finding and dragging markers. */
#pragma once

#include "pf-project.h"

/* What the designer sees and grips: a place where the player appears has his size. */
PfRect pf_marker_shown_rect (const PfProject *project, const PfScene *scene,
                             const PfMarker *marker);

/* Which edges of a marker a drag moves. All of them move it whole. */
typedef enum
{
  PF_EDGE_LEFT = 1,
  PF_EDGE_TOP = 2,
  PF_EDGE_RIGHT = 4,
  PF_EDGE_BOTTOM = 8,
  PF_EDGE_ALL = 15
} PfEdges;

/* The edges of @selected that are within @slack_px, or else all of the smallest marker there. */
const PfMarker *pf_marker_grip (const PfProject *project, const PfScene *scene, PfId selected,
                                PfPoint px, int32_t slack_px, PfEdges *edges);

/* Moves those edges, in whole steps of @step_px. */
void pf_marker_drag (PfMarker *marker, PfEdges edges, PfPoint by_px, PfPoint step_px);

/* A marker of this kind with a name of its own. A scene has one start, so that one is reused. */
PfMarker *pf_marker_add (PfProject *draft, PfId scene, PfMarkerKind kind);

/* For when @exit, of @scene, has been given another scene to lead to. If an exit there can be the
 * way back, each now arrives at the other, and it is returned. A room with no player gets this
 * scene's. */
const PfMarker *pf_marker_join (PfProject *draft, PfId scene, PfMarker *exit);

/* Exits that led to it lead to its scene's start instead. */
void pf_marker_remove (PfProject *draft, PfId scene, PfId marker);
