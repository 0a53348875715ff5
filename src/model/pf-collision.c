#include "pf-collision.h"

#include "pf-scene.h"

#include <glib/gi18n.h>

void
pf_collision_resize (PfCollision *collision, PfRect area_px, PfPoint old_size_px)
{
  const int32_t width = collision->cell_width_px, height = collision->cell_height_px;
  const PfRect area = {
    pf_floor_div (area_px.x, width),
    pf_floor_div (area_px.y, height),
    MAX (collision->cells->columns + pf_ceil_div (area_px.width - old_size_px.x, width), 1),
    MAX (collision->cells->rows + pf_ceil_div (area_px.height - old_size_px.y, height), 1),
  };

  collision->origin_x_px += area.x * width - area_px.x;
  collision->origin_y_px += area.y * height - area_px.y;
  PF_TAKE (collision->cells, pf_grid_cut (collision->cells, area));
}

#define POSITION .min = -PF_MAX_SCENE_PX, .max = PF_MAX_SCENE_PX

const PfType pf_collision_type = {
  "collision",
  sizeof (PfCollision),
  (const PfField[]){
      PF_FIELD (PfCollision, cell_width_px, INT, .min = 1, .max = 256, .initial = 8),
      PF_FIELD (PfCollision, cell_height_px, INT, .min = 1, .max = 256, .initial = 8),
      PF_FIELD (PfCollision, origin_x_px, INT, POSITION),
      PF_FIELD (PfCollision, origin_y_px, INT, POSITION),
      PF_FIELD (PfCollision, cells, NODE, .type = &pf_grid_type),
      { 0 },
  },
};

static const PfChoice marker_kinds[] = {
  { "point", N_ ("Point") },
  { "start", N_ ("Start") },
  { "exit", N_ ("Exit") },
  { "object", N_ ("Object") },
  { 0 },
};

const PfType pf_marker_type = {
  "marker",
  sizeof (PfMarker),
  (const PfField[]){
      PF_ITEM_FIELDS,
      PF_FIELD (PfMarker, kind, ENUM, .choices = marker_kinds, .label = N_ ("Kind")),
      PF_FIELD (PfMarker, x_px, INT, POSITION, .label = N_ ("X")),
      PF_FIELD (PfMarker, y_px, INT, POSITION, .label = N_ ("Y")),
      PF_FIELD (PfMarker, width_px, INT, .max = PF_MAX_SCENE_PX, .label = N_ ("Width")),
      PF_FIELD (PfMarker, height_px, INT, .max = PF_MAX_SCENE_PX, .label = N_ ("Height")),
      PF_FIELD (PfMarker, to_scene, ID, .type = &pf_scene_type, .optional = TRUE,
                .label = N_ ("Leads to")),
      PF_FIELD (PfMarker, to_marker, ID, .type = &pf_marker_type, .optional = TRUE),
      { 0 },
  },
  .one_line = TRUE,
};
