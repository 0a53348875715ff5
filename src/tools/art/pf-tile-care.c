#include "pf-tile-care.h"

#include "pf-error.h"

#include <glib/gi18n.h>

#define FLIPS (PF_CELL_HFLIP | PF_CELL_VFLIP)

static int32_t
number_at (const PfNumbers *numbers, int32_t tile)
{
  return (guint) tile < numbers->len ? numbers->values[tile] : 0;
}

/* Zeros past the end are not stored. */
static void
set_number (PfNumbers *numbers, guint tile, int32_t value)
{
  if (value != 0 && tile >= numbers->len)
    pf_numbers_resize (numbers, tile + 1);
  if (tile < numbers->len)
    numbers->values[tile] = value;
}

void
pf_tiles_note_line (PfTileset *tileset, int32_t tile, int32_t line)
{
  set_number (&tileset->drawn_lines, tile, line + 1);
}

static void
count_grid (const PfGrid *grid, PfUseKind kind, const PfTileset *tileset, PfTileUse *uses)
{
  g_autofree PfCell *cells = g_new (PfCell, grid->columns);

  for (int32_t row = 0; row < grid->rows; row++)
    {
      pf_grid_read (grid, (PfRect){ 0, row, grid->columns, 1 }, cells);
      for (int32_t column = 0; column < grid->columns; column++)
        {
          const guint tile = (guint) pf_cell_tile (cells[column]);

          if (tile >= tileset->tiles.len)
            continue;
          uses[tile].cells[kind]++;
          uses[tile].lines |= 1U << pf_cell_line (cells[column]);
        }
    }
}

PfTileUse *
pf_tiles_count_uses (const PfProject *project, const PfTileset *tileset)
{
  PfTileUse *uses = g_new0 (PfTileUse, tileset->tiles.len + 1);

  PF_LIST_FOR_EACH (PfScene, scene, &project->scenes)
    PF_LIST_FOR_EACH (PfLayer, layer, &scene->layers)
      if (layer->tileset == tileset->id)
        count_grid (layer->cells, PF_USE_IN_MAP, tileset, uses);
  PF_LIST_FOR_EACH (PfPattern, pattern, &project->patterns)
    if (pattern->tileset == tileset->id)
      count_grid (pattern->cells, PF_USE_IN_PATTERN, tileset, uses);
  PF_LIST_FOR_EACH (PfTerrain, terrain, &tileset->terrains)
    count_grid (terrain->cells, PF_USE_IN_TERRAIN, tileset, uses);
  for (int32_t tile = 0; tile < (int32_t) tileset->tiles.len; tile++)
    if (uses[tile].lines == 0 && number_at (&tileset->drawn_lines, tile) != 0)
      uses[tile].lines =
          1U << (number_at (&tileset->drawn_lines, tile) - 1) % project->machine->palette_lines;
  return uses;
}

static gboolean
find_in_layer (const PfProject *project, PfSite site, int32_t tile, PfPoint *cell)
{
  g_autoptr (PfGrid) flat = pf_layer_flatten (project, pf_site_layer (project, site));
  const PfRect area = pf_rect_intersect (pf_grid_bounds (flat), pf_site_bounds (project, site));

  for (int32_t y = cell->y; y < area.height; y++)
    for (int32_t x = y == cell->y ? cell->x + 1 : 0; x < area.width; x++)
      if (pf_cell_tile (pf_grid_get (flat, x, y)) == tile)
        {
          *cell = (PfPoint){ x, y };
          return TRUE;
        }
  return FALSE;
}

gboolean
pf_tiles_find_use (const PfProject *project, PfId tileset, int32_t tile, PfSite *site,
                   PfPoint *cell)
{
  const guint layers = project->scenes.len * PF_LAYER_COUNT;
  const guint first = pf_list_index (&project->scenes, site->scene) * PF_LAYER_COUNT + site->role;

  for (guint i = 0; layers > 0 && i <= layers; i++)
    {
      const PfScene *scene = pf_list_get (&project->scenes, (first + i) % layers / PF_LAYER_COUNT);
      const PfSite here = { scene->id, (first + i) % PF_LAYER_COUNT };
      const PfLayer *layer = pf_scene_layer (scene, here.role);
      PfPoint at = i == 0 ? *cell : (PfPoint){ -1, 0 };

      if (layer->enabled && layer->tileset == tileset && find_in_layer (project, here, tile, &at))
        {
          *site = here;
          *cell = at;
          return TRUE;
        }
    }
  return FALSE;
}

/* NULL if no cell changes, so that the history goes on sharing the grid and its holders. */
static PfGrid *
rewritten (const PfGrid *grid, PfCellFunc func, gconstpointer data)
{
  g_autofree PfCell *cells = g_new (PfCell, grid->columns);
  PfGrid *result = NULL;

  for (int32_t row = 0; row < grid->rows; row++)
    {
      pf_grid_read (grid, (PfRect){ 0, row, grid->columns, 1 }, cells);
      for (int32_t column = 0; column < grid->columns; column++)
        {
          const PfCell old = cells[column], cell = old & PF_CELL_TILE ? func (old, data) : old;

          if (cell == old)
            continue;
          result = result ?: pf_node_copy (grid);
          pf_grid_set (result, column, row, cell);
        }
    }
  return result;
}

void
pf_tiles_rewrite_cells (PfProject *draft, PfId tileset, PfCellFunc func, gconstpointer data)
{
  PfTileset *owner = pf_project_edit_tileset (draft, tileset);
  PfGrid *cells = NULL;

  for (guint i = 0; i < draft->scenes.len * PF_LAYER_COUNT; i++)
    {
      const PfScene *scene = pf_list_get (&draft->scenes, i / PF_LAYER_COUNT);
      const PfSite site = { scene->id, i % PF_LAYER_COUNT };
      const PfLayer *layer = pf_scene_layer (scene, site.role);

      cells = layer->tileset == tileset ? rewritten (layer->cells, func, data) : NULL;
      if (cells != NULL)
        PF_TAKE (pf_site_edit_layer (draft, site)->cells, cells);
    }
  PF_LIST_FOR_EACH (PfPattern, pattern, &draft->patterns)
    {
      cells = pattern->tileset == tileset ? rewritten (pattern->cells, func, data) : NULL;
      if (cells != NULL)
        PF_TAKE (((PfPattern *) pf_list_edit (&draft->patterns, pattern_index))->cells, cells);
    }
  PF_LIST_FOR_EACH (PfTerrain, terrain, &owner->terrains)
    {
      cells = rewritten (terrain->cells, func, data);
      if (cells != NULL)
        PF_TAKE (((PfTerrain *) pf_list_edit (&owner->terrains, terrain_index))->cells, cells);
    }
}

static const PfPattern *
find_stray_pattern (const PfProject *project, const PfLayer *layer, PfId tileset)
{
  PF_LIST_FOR_EACH (PfPlacement, placement, &layer->placements)
    {
      const PfPattern *pattern = pf_project_pattern (project, placement->pattern);

      if (pattern != NULL && (pattern->tileset == tileset) != (layer->tileset == tileset))
        return pattern;
    }
  return NULL;
}

gboolean
pf_tiles_check_patterns (const PfProject *project, PfId tileset, GError **error)
{
  PF_LIST_FOR_EACH (PfScene, scene, &project->scenes)
    PF_LIST_FOR_EACH (PfLayer, layer, &scene->layers)
      {
        const PfPattern *stray = find_stray_pattern (project, layer, tileset);

        if (stray != NULL)
          return pf_fail (error,
                          _ ("In “%s”, the pattern “%s” stands on a layer with another tileset. "
                             "Remove it from there first."),
                          scene->name, stray->name);
      }
  return TRUE;
}

static PfCell
emptied (PfCell cell)
{
  return cell & ~(PF_CELL_TILE | FLIPS);
}

static PfCell
forget_if_missing (PfCell cell, gconstpointer count)
{
  return (guint) pf_cell_tile (cell) < GPOINTER_TO_UINT (count) ? cell : emptied (cell);
}

void
pf_tiles_forget_missing (PfProject *draft, PfId tileset)
{
  pf_tiles_rewrite_cells (draft, tileset, forget_if_missing,
                          GUINT_TO_POINTER (pf_project_tileset (draft, tileset)->tiles.len));
}

/* It takes the marks of tile @original of @source. */
static void
append_tile (PfTileset *tileset, const PfPixels *pixels, const PfTileset *source, int32_t original)
{
  set_number (&tileset->solid, tileset->tiles.len, number_at (&source->solid, original));
  set_number (&tileset->drawn_lines, tileset->tiles.len,
              number_at (&source->drawn_lines, original));
  pf_list_append (&tileset->tiles, pixels);
}

int32_t
pf_tiles_append (PfTileset *tileset, int32_t original, GError **error)
{
  const PfPixels *pixels = pf_list_get (&tileset->tiles, (guint) original);

  if (tileset->tiles.len == PF_MAX_TILES)
    {
      g_set_error (error, PF_ERROR, PF_ERROR_LIMIT,
                   _ ("“%s” is full, at %d tiles. Merge duplicates or drop unused tiles."),
                   tileset->name, PF_MAX_TILES);
      return -1;
    }
  append_tile (tileset,
               pixels != NULL ? pf_node_ref (pixels)
                              : pf_pixels_new (tileset->tile_px, tileset->tile_px),
               tileset, original);
  return (int32_t) tileset->tiles.len - 1;
}

/* A new order, built up tile by tile. */
typedef struct
{
  const PfTileset *old;
  GArray *kept;  /* int32_t: the old index of each new tile */
  PfCell *fates; /* for each old tile, the tile and flips that now show it; or 0 */
} Order;

static Order
order_new (const PfProject *project, PfId tileset)
{
  const PfTileset *old = pf_node_ref (pf_project_tileset (project, tileset));

  return (Order){ old, g_array_new (FALSE, FALSE, sizeof (int32_t)),
                  g_new0 (PfCell, old->tiles.len + 1) };
}

static void
order_clear (Order *order)
{
  pf_node_unref (order->old);
  g_array_unref (order->kept);
  g_free (order->fates);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Order, order_clear)

static void
order_keep (Order *order, int32_t tile)
{
  order->fates[tile] = pf_cell_with_tile (0, (int32_t) order->kept->len);
  g_array_append_val (order->kept, tile);
}

static PfCell
follow_order (PfCell cell, gconstpointer data)
{
  const Order *order = data;
  const PfCell fate = order->fates[MIN ((guint) pf_cell_tile (cell), order->old->tiles.len)];

  return fate != 0 ? (cell & ~PF_CELL_TILE) ^ fate : emptied (cell);
}

static gboolean
order_apply (const Order *order, PfProject *draft, GError **error)
{
  if (!pf_tiles_check_patterns (draft, order->old->id, error))
    return FALSE;

  PfTileset *tileset = pf_project_edit_tileset (draft, order->old->id);

  pf_list_clear (&tileset->tiles);
  pf_numbers_resize (&tileset->solid, 0);
  pf_numbers_resize (&tileset->drawn_lines, 0);
  for (guint i = 0; i < order->kept->len; i++)
    {
      const int32_t tile = g_array_index (order->kept, int32_t, i);

      append_tile (tileset, pf_node_ref (pf_list_get (&order->old->tiles, tile)), order->old, tile);
    }
  pf_tiles_rewrite_cells (draft, tileset->id, follow_order, order);
  return TRUE;
}

gboolean
pf_tiles_move (PfProject *draft, PfId tileset, int32_t from, int32_t to, GError **error)
{
  g_auto (Order) order = order_new (draft, tileset);

  for (int32_t place = 0, next = 0; place < (int32_t) order.old->tiles.len; place++)
    {
      next += next == from;
      order_keep (&order, place == to ? from : next++);
    }
  return order_apply (&order, draft, error);
}

gboolean
pf_tiles_remove (PfProject *draft, PfId tileset, int32_t tile, GError **error)
{
  g_auto (Order) order = order_new (draft, tileset);

  for (int32_t i = 0; i < (int32_t) order.old->tiles.len; i++)
    if (i != tile)
      order_keep (&order, i);
  return order_apply (&order, draft, error);
}

typedef struct
{
  const PfPixels *pixels;
  int32_t solid;
} Likeness;

static guint
likeness_hash (gconstpointer likeness)
{
  return pf_pixels_hash (((const Likeness *) likeness)->pixels);
}

static gboolean
likeness_equal (gconstpointer a, gconstpointer b)
{
  const Likeness *first = a, *second = b;

  return first->solid == second->solid && pf_node_equal (first->pixels, second->pixels);
}

/* The cell that shows @wanted with a tile already kept, or 0. */
static PfCell
find_twin (GHashTable *kept, Likeness wanted, PfCell allowed_flips)
{
  for (PfCell flips = 0; flips <= allowed_flips; flips += PF_CELL_HFLIP)
    {
      g_autoptr (PfPixels) flipped = pf_pixels_flipped (wanted.pixels, (flips & PF_CELL_HFLIP) != 0,
                                                        (flips & PF_CELL_VFLIP) != 0);
      const PfCell twin =
          GPOINTER_TO_UINT (g_hash_table_lookup (kept, &(Likeness){ flipped, wanted.solid }));

      if (twin != 0)
        return twin | flips;
    }
  return 0;
}

gboolean
pf_tiles_merge_duplicates (PfProject *draft, PfId tileset, GError **error)
{
  g_auto (Order) order = order_new (draft, tileset);
  g_autoptr (GHashTable) kept = g_hash_table_new_full (likeness_hash, likeness_equal, g_free, NULL);

  PF_LIST_FOR_EACH (PfPixels, tile, &order.old->tiles)
    {
      const Likeness likeness = { tile, number_at (&order.old->solid, (int32_t) tile_index) };

      order.fates[tile_index] = find_twin (kept, likeness, draft->machine->has_flips ? FLIPS : 0);
      if (order.fates[tile_index] != 0)
        continue;
      order_keep (&order, (int32_t) tile_index);
      g_hash_table_insert (kept, g_memdup2 (&likeness, sizeof likeness),
                           GUINT_TO_POINTER (order.fates[tile_index]));
    }
  return order_apply (&order, draft, error);
}

gboolean
pf_tiles_drop_unused (PfProject *draft, PfId tileset, GError **error)
{
  g_auto (Order) order = order_new (draft, tileset);
  g_autofree PfTileUse *uses = pf_tiles_count_uses (draft, order.old);
  const int32_t blank = pf_tileset_find_blank (order.old);

  for (int32_t i = 0; i < (int32_t) order.old->tiles.len; i++)
    if (i == blank || pf_tile_use_total (&uses[i]) > 0)
      order_keep (&order, i);
  return order_apply (&order, draft, error);
}
