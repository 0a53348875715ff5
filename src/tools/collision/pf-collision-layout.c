#include "pf-collision-layout.h"

#include "pf-surface.h"
#include "pf-walk.h"

/* Each cell takes what was painted under its middle. */
static gboolean
resample (PfCollision *collision, const PfCollision *old, PfPoint far_corner_px, GError **error)
{
  const int32_t width = collision->cell_width_px, height = collision->cell_height_px;
  const PfRect bounds = { 0, 0,
                          MAX (pf_ceil_div (far_corner_px.x - collision->origin_x_px, width), 1),
                          MAX (pf_ceil_div (far_corner_px.y - collision->origin_y_px, height), 1) };

  if (!pf_grid_check_size (bounds.width, bounds.height, error))
    {
      collision->cell_width_px = old->cell_width_px;
      collision->cell_height_px = old->cell_height_px;
      collision->origin_x_px = old->origin_x_px;
      collision->origin_y_px = old->origin_y_px;
      return FALSE;
    }

  PfGrid *cells = pf_grid_new (bounds.width, bounds.height);

  PF_RECT_FOR_EACH (x, y, bounds)
    {
      const PfPoint from = pf_collision_cell_at (
          old, pf_rect_middle (pf_collision_area_px (collision, (PfRect){ x, y, 1, 1 })));

      pf_grid_set (cells, x, y, pf_grid_get (old->cells, from.x, from.y));
    }
  PF_TAKE (collision->cells, cells);
  return TRUE;
}

static PfPoint
far_corner (PfRect rect)
{
  return (PfPoint){ rect.x + rect.width, rect.y + rect.height };
}

gboolean
pf_collision_follow_layout (PfCollision *collision, const PfCollision *old, PfRect scene_px,
                            GError **error)
{
  g_autoptr (PfCollision) moved = pf_node_copy (old);

  moved->origin_x_px = collision->origin_x_px;
  moved->origin_y_px = collision->origin_y_px;

  const PfRect covered = pf_collision_area_px (moved, pf_grid_bounds (old->cells));

  if (resample (collision, moved, far_corner (pf_rect_union (covered, scene_px)), error))
    return TRUE;
  collision->origin_x_px = old->origin_x_px;
  collision->origin_y_px = old->origin_y_px;
  return FALSE;
}

gboolean
pf_collision_cover_scene (PfCollision *collision, PfRect scene_px, GError **error)
{
  g_autoptr (PfCollision) old = pf_node_copy (collision);

  collision->origin_x_px = collision->origin_y_px = 0;
  return resample (collision, old, far_corner (scene_px), error);
}

void
pf_collision_use_preset (PfProject *draft, PfId scene_id)
{
  PfScene *scene = pf_project_edit_scene (draft, scene_id);
  g_autoptr (PfProject) blank = pf_project_new (draft->machine);
  const PfCollision *usual =
      pf_project_add_scene (blank, "", NULL, (PfPoint){ scene->columns, scene->rows })->collision;
  g_autoptr (PfCollisionConst) old = pf_node_ref (scene->collision);
  PfCollision *collision = PF_EDIT (scene->collision);

  collision->cell_width_px = usual->cell_width_px;
  collision->cell_height_px = usual->cell_height_px;
  collision->origin_x_px = usual->origin_x_px;
  collision->origin_y_px = usual->origin_y_px;
  resample (collision, old,
            far_corner (pf_collision_area_px (usual, pf_grid_bounds (usual->cells))), NULL);
}
