#include "pf-site.h"

#include "pf-error.h"

#include <glib/gi18n.h>

const PfLayer *
pf_site_layer (const PfProject *project, PfSite site)
{
  return pf_scene_layer (pf_project_scene (project, site.scene), site.role);
}

PfLayer *
pf_site_edit_layer (PfProject *draft, PfSite site)
{
  return pf_scene_edit_layer (pf_project_edit_scene (draft, site.scene), site.role);
}

const PfTileset *
pf_site_tileset (const PfProject *project, PfSite site)
{
  return pf_project_tileset (project, pf_site_layer (project, site)->tileset);
}

PfRect
pf_site_bounds (const PfProject *project, PfSite site)
{
  const PfScene *scene = pf_project_scene (project, site.scene);

  return site.role == PF_LAYER_FIXED ? pf_grid_bounds (pf_scene_layer (scene, site.role)->cells)
                                     : (PfRect){ 0, 0, scene->columns, scene->rows };
}

gboolean
pf_site_check (const PfProject *project, PfSite site, GError **error)
{
  const char *name = _ (project->machine->layer_names[site.role]);

  if (!pf_site_layer (project, site)->enabled)
    return pf_fail (error, _ ("The layer “%s” is not in use. Turn it on to paint it."), name);
  if (pf_site_tileset (project, site) == NULL)
    return pf_fail (error, _ ("The layer “%s” has no tileset. Give it one to paint it."), name);
  return TRUE;
}

PfPoint
pf_layer_wrap (const PfLayer *layer, PfPoint at)
{
  return (PfPoint){ pf_floor_mod (at.x, layer->cells->columns),
                    pf_floor_mod (at.y, layer->cells->rows) };
}

PfRect
pf_placement_area (const PfProject *project, const PfPlacement *placement)
{
  const PfPattern *pattern = pf_project_pattern (project, placement->pattern);

  return pattern != NULL ? (PfRect){ placement->column, placement->row, pattern->cells->columns,
                                     pattern->cells->rows }
                         : (PfRect){ 0 };
}

int
pf_layer_find_copy (const PfProject *project, const PfLayer *layer, PfPoint at)
{
  const PfPoint cell = pf_layer_wrap (layer, at);

  for (guint i = layer->placements.len; i-- > 0;)
    if (pf_rect_contains (pf_placement_area (project, pf_list_get (&layer->placements, i)), cell.x,
                          cell.y))
      return (int) i;
  return -1;
}

PfRect
pf_layer_copy_area (const PfProject *project, const PfLayer *layer, guint index, PfPoint at)
{
  const PfPoint cell = pf_layer_wrap (layer, at);
  PfRect area = pf_placement_area (project, pf_list_get (&layer->placements, index));

  area.x += at.x - cell.x;
  area.y += at.y - cell.y;
  return area;
}

PfGrid *
pf_layer_flatten (const PfProject *project, const PfLayer *layer)
{
  PfGrid *flat = pf_node_copy (layer->cells);

  PF_LIST_FOR_EACH (PfPlacement, placement, &layer->placements)
    {
      const PfPattern *pattern = pf_project_pattern (project, placement->pattern);
      const PfRect area =
          pf_rect_intersect (pf_placement_area (project, placement), pf_grid_bounds (flat));

      PF_RECT_FOR_EACH (x, y, area)
        pf_grid_set (flat, x, y,
                     pf_grid_get (pattern->cells, x - placement->column, y - placement->row));
    }
  return flat;
}

static PfCell
get_repeating (const PfSurface *surface, int32_t x, int32_t y)
{
  const PfGrid *grid = surface->data;

  return pf_grid_get (grid, pf_floor_mod (x, grid->columns), pf_floor_mod (y, grid->rows));
}

PfSurface
pf_surface_repeating (const PfGrid *grid, PfRect bounds)
{
  return (PfSurface){ bounds, get_repeating, NULL, (gpointer) grid };
}
