/* What is solid in a scene, and the named places in it. */
#pragma once

#include "pf-grid.h"

/* A collision cell holds a kind; 0 is free. With PF_CELL_BY_HAND it overrides what the scenery
 * gives, so a cell of 0 follows the scenery and PF_CELL_BY_HAND alone is free whatever lies there.
 */
#define PF_CELL_KIND 0xFFU
#define PF_CELL_BY_HAND PF_CELL_HIGH

#define PF_MAX_SCENE_PX (PF_MAX_GRID_SIDE * 16)

typedef struct
{
  PfNode node;
  int32_t cell_width_px, cell_height_px;
  int32_t origin_x_px, origin_y_px; /* of the grid's top left corner, in the scene */
  const PfGrid *cells;
} PfCollision;
PF_DECLARE_NODE (PfCollision, pf_collision_type)

typedef enum
{
  PF_MARKER_POINT,
  PF_MARKER_START,
  PF_MARKER_EXIT,
  PF_MARKER_OBJECT
} PfMarkerKind;

/* A point, or with a size a rectangle, in scene pixels. */
typedef struct
{
  PF_ITEM_HEAD;
  PfMarkerKind kind;
  int32_t x_px, y_px, width_px, height_px;
  PfId to_scene;  /* where an exit leads */
  PfId to_marker; /* where in that scene; 0 for its start */
} PfMarker;
PF_DECLARE_NODE (PfMarker, pf_marker_type)

/* Fits the grid to a scene that has become @area_px of what it was, keeping its margin. */
void pf_collision_resize (PfCollision *collision, PfRect area_px, PfPoint old_size_px);
