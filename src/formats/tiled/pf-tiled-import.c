#include "pf-tiled.h"

#include "pf-error.h"
#include "pf-game-data.h"
#include "pf-linked-sheet.h"
#include "pf-tiled-objects.h"
#include "pf-tiled-planes.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_RATE 4

static void
link_sheet (PfTiledMap *map, PfProject *project, PfId scene, const PfLayerArt *art,
            const PfTiledImage *image)
{
  /* A tileset that came out blank may have given way to the next layer's. */
  if (!map->import->link || pf_project_tileset (project, art->tileset) == NULL)
    return;
  if (image == NULL)
    {
      pf_import_note (map->import, _ ("“%s” is not from one sheet, so it is not linked."),
                      art->name);
      return;
    }

  PfLink *link = pf_fitted_new_link (&art->fitted, map->import, image->path, image->bytes);

  link->scene = scene;
  link->layer = art->role;
  link->key = image->key;
  link->piece_width_px = image->tile_px.x;
  link->piece_height_px = image->tile_px.y;
  link->margin_px = image->margin_px;
  link->spacing_px = image->spacing_px;
  pf_linked_sheet_attach (project, art->tileset, link, image->bytes, map->import);
}

static gboolean
import_tileset (PfTiledMap *map, PfProject *project)
{
  const PfTiledFile *file = map->file;
  const PfTiledTile *first =
      json_object_get (file->root, "image") != NULL ? pf_tiled_map_get_tile (map, 1) : NULL;
  g_autofree char *name = pf_import_name (map->import);
  g_auto (PfCut) cut = { 0 };

  if (first == NULL)
    return pf_tiled_fail (file, file->root,
                          _ ("the tileset is not cut from one picture; import "
                             "its pictures, or a map that uses it"));

  const PfTiledImage *image = first->image;
  PfLayerArt art = { .name = *image->name != '\0' ? image->name : name };
  gboolean done = pf_cut_picture (&cut, image->picture, map->machine->tile_px,
                                  pf_tiled_keeps_tiles (map, image), file->error);

  art.cut = cut;
  art.sheet_columns = cut.cells.x;
  done = done && pf_import_tileset (map->import, project, &art, file->error);
  if (done)
    link_sheet (map, project, pf_import_scene (map->import, project)->id, &art, image);
  else
    pf_error_place (file->error, image->path, 0);
  pf_fitted_clear (&art.fitted);
  return done;
}

/* In a tileset that is named for collision, the tiles are kinds 1, 2, 3... Any other is solid. */
static void
import_collision (const PfTiledMap *map, const PfTiledLayer *layer, PfCollision *collision)
{
  PfGrid *grid = PF_EDIT (collision->cells);
  const char *known = NULL;
  gboolean has_kinds = FALSE;

  for (int32_t row = 0; row < grid->rows; row++)
    for (int32_t column = 0; column < grid->columns; column++)
      {
        const double x = collision->origin_x_px + (column + 0.5) * collision->cell_width_px;
        const double y = collision->origin_y_px + (row + 0.5) * collision->cell_height_px;
        const double across = (x - layer->x_px) / map->tile_px.x;
        const double down = (y - layer->y_px) / map->tile_px.y;

        if (across < 0 || down < 0 || across >= map->cells.x || down >= map->cells.y)
          continue;

        const uint32_t gid =
            layer->gids[(int32_t) down * map->cells.x + (int32_t) across] & PF_GID_TILE;
        const char *name;
        const uint32_t id = pf_tiled_map_get_id (map, gid, &name);

        if (gid == 0)
          continue;
        if (name != known)
          has_kinds = pf_tiled_names_collision (known = name);

        const int32_t kind = has_kinds && id < PF_CELL_KIND ? (int32_t) id + 1 : PF_KIND_SOLID;

        pf_grid_set (grid, column, row, PF_CELL_BY_HAND | (PfCell) kind);
        while (kind > pf_collision_last_kind (collision))
          collision->bits++;
      }
}

static void
import_collision_layers (PfTiledMap *map, PfScene *scene)
{
  for (guint i = 0; i < map->layers->len; i++)
    {
      const PfTiledLayer *layer = &g_array_index (map->layers, PfTiledLayer, i);

      if (layer->gids != NULL && pf_tiled_names_collision (layer->name))
        import_collision (map, layer, PF_EDIT (scene->collision));
    }
}

static int32_t
rate_percent (double parallax)
{
  return parallax > 0 ? (int32_t) lround (MIN (parallax, MAX_RATE) * 100) : 0;
}

static void
set_rates (PfScene *scene, const GArray *parts)
{
  for (guint i = 0; i < parts->len; i++)
    {
      const PfTiledPart *part = &g_array_index (parts, PfTiledPart, i);
      PfLayer *layer = pf_scene_edit_layer (scene, part->role);

      if (part->role != PF_LAYER_FIXED && part->kind != PF_PART_PRIORITY)
        {
          layer->rate_x_percent = rate_percent (part->layer->parallax_x);
          layer->rate_y_percent = rate_percent (part->layer->parallax_y);
        }
    }
}

/* Two playfields have few colours each. Layers that scroll alike lose nothing by being one. */
static gboolean
should_merge (const PfTiledPlanes *planes, const GArray *parts, const PfMachine *machine)
{
  const PfTiledPart *all = (const PfTiledPart *) parts->data;

  if (planes->count < 2 || planes->layers[1].role != PF_LAYER_FRONT)
    return FALSE;
  for (guint i = 0; i < parts->len; i++)
    if (all[i].role != PF_LAYER_FIXED && all[i].layer->parallax_x != all[0].layer->parallax_x)
      return FALSE;
  return !pf_layer_art_suits_two_layers (&planes->layers[0], machine)
         || !pf_layer_art_suits_two_layers (&planes->layers[1], machine);
}

static gboolean
draw_planes (PfTiledMap *map, GArray *parts, PfTiledPlanes *planes)
{
  if (map->import->art.has_layer)
    for (guint i = 0; i < parts->len; i++)
      g_array_index (parts, PfTiledPart, i).role = map->import->art.layer;
  if (!pf_tiled_planes_draw (planes, map, parts))
    return FALSE;
  if (!should_merge (planes, parts, map->machine))
    return TRUE;
  pf_import_note (map->import, _ ("The layers have too many colours for two playfields, so they "
                                  "were drawn together as one."));
  for (guint i = 0; i < parts->len; i++)
    if (g_array_index (parts, PfTiledPart, i).role == PF_LAYER_BACK)
      g_array_index (parts, PfTiledPart, i).role = PF_LAYER_FRONT;
  pf_tiled_planes_clear (planes);
  return pf_tiled_planes_draw (planes, map, parts);
}

/* A kept tile is named by its place in its sheet, and any other by its place in the map. */
static const char *
file_at_fault (const PfTiledMap *map, const PfTiledPlanes *planes)
{
  const gsize area = (gsize) map->machine->tile_px * map->machine->tile_px;

  for (guint i = 0; i < planes->count; i++)
    {
      const PfLayerArt *art = &planes->layers[i];

      if (art->tileset == 0 && art->fitted.mix.blocks > 0
          && art->fitted.mix.at / area < pf_atlas_count_kept (art->cut.atlas))
        return planes->only_images[i]->path;
    }
  return map->file->path;
}

/* A map of objects alone brings no colours, and its aliens need some. */
static void
give_usual_colors (PfProject *project, const PfScene *scene)
{
  g_autoptr (PfProject) scratch = pf_project_new (project->machine);
  const PfNumbers *colors = &pf_project_add_palette (scratch, "")->colors;

  pf_numbers_set (&pf_project_edit_palette (project, scene->palette)->colors, colors->values,
                  colors->len);
}

static gboolean
import_map (PfTiledMap *map, PfProject *project)
{
  const gboolean had_palette = project->palettes.len > 0;
  g_autoptr (GArray) parts = pf_tiled_sort_layers (map);
  g_auto (PfTiledPlanes) planes = { 0 };

  if (!draw_planes (map, parts, &planes))
    return FALSE;

  PfScene *scene =
      pf_import_layers (map->import, project, planes.layers, planes.count, map->file->error);

  if (scene == NULL)
    {
      pf_error_place (map->file->error, file_at_fault (map, &planes), 0);
      return FALSE;
    }
  if (parts->len == 0 && !had_palette)
    give_usual_colors (project, scene);
  set_rates (scene, parts);
  for (guint i = 0; i < planes.count && parts->len > 0; i++)
    if (planes.layers[i].fitted.values != NULL)
      link_sheet (map, project, scene->id, &planes.layers[i], planes.only_images[i]);
  import_collision_layers (map, scene);

  const guint waves = project->waves.len;

  if (!pf_tiled_import_objects (map, project, scene))
    return FALSE;
  if (project->waves.len > waves)
    pf_project_add_placeholders (project);
  return TRUE;
}

gboolean
pf_import_tiled (PfImport *import, PfProject *project, GError **error)
{
  GError *cause = NULL;
  g_autoptr (PfTiledFile) file = pf_tiled_file_parse (import->path, import->bytes, &cause);
  g_autoptr (PfTiledMap) map =
      file != NULL ? pf_tiled_map_read (import, project->machine, file) : NULL;

  if (map != NULL && map->cells.x == 0)
    import_tileset (map, project);
  else if (map != NULL)
    import_map (map, project);
  if (cause == NULL)
    return TRUE;
  g_propagate_error (error, cause);
  return FALSE;
}
