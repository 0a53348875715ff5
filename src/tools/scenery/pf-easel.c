#include "pf-easel.h"

#define FLIPS (PF_CELL_HFLIP | PF_CELL_VFLIP)

static int32_t
find_or_add_tile (PfProject *draft, const PfTileset *tileset, const PfPixels *pixels, int32_t solid)
{
  PF_LIST_FOR_EACH (PfPixels, tile, &tileset->tiles)
    if (pf_node_equal (tile, pixels))
      return (int32_t) tile_index;
  if (tileset->tiles.len == PF_MAX_TILES)
    return -1;

  PfTileset *grown = pf_project_edit_tileset (draft, tileset->id);

  if (solid != 0)
    {
      pf_numbers_resize (&grown->solid, grown->tiles.len);
      pf_numbers_append (&grown->solid, solid);
    }
  pf_list_append (&grown->tiles, pf_node_ref (pixels));
  return (int32_t) grown->tiles.len - 1;
}

/* The layer's own tile that looks as @cell does. */
static int32_t
adopt_tile (PfEasel *easel, PfCell cell)
{
  gpointer key = GUINT_TO_POINTER (cell), known = NULL;

  if (g_hash_table_lookup_extended (easel->adopted, key, NULL, &known))
    return GPOINTER_TO_INT (known);

  const PfTileset *tileset = pf_site_tileset (easel->draft, easel->site);
  const PfTileset *source = easel->source ?: tileset;
  const guint index = (guint) pf_cell_tile (cell);
  const PfPixels *tile = source != NULL ? pf_list_get (&source->tiles, index) : NULL;

  if (tile == NULL || tileset == NULL)
    return -1;

  g_autoptr (PfPixels) pixels =
      pf_pixels_flipped (tile, (cell & PF_CELL_HFLIP) != 0, (cell & PF_CELL_VFLIP) != 0);
  const int32_t adopted = find_or_add_tile (
      easel->draft, tileset, pixels, index < source->solid.len ? source->solid.values[index] : 0);

  g_hash_table_insert (easel->adopted, key, GINT_TO_POINTER (adopted));
  return adopted;
}

static PfCell
make_legal (PfEasel *easel, PfCell cell)
{
  const PfMachine *machine = easel->draft->machine;
  const PfCell drawn_flips = machine->has_flips ? 0 : cell & FLIPS;

  if (pf_cell_tile (cell) >= 0 && (drawn_flips != 0 || easel->source != NULL))
    cell = pf_cell_with_tile (cell & ~drawn_flips,
                              adopt_tile (easel, (cell & PF_CELL_TILE) | drawn_flips));
  if (pf_cell_tile (cell) < 0)
    cell &= ~FLIPS;
  if (!machine->has_priority)
    cell &= ~PF_CELL_HIGH;
  return pf_cell_with_line (cell, pf_cell_line (cell) % machine->palette_lines);
}

/* Turns @at into a cell of a grid, and returns the pattern that has that grid, or 0 for the
 * easel's own. */
static PfId
locate (const PfEasel *easel, PfPoint *at)
{
  at->x = pf_floor_mod (at->x - easel->corner.x, easel->cells->columns);
  at->y = pf_floor_mod (at->y - easel->corner.y, easel->cells->rows);

  const PfCell copy = easel->copies != NULL ? pf_grid_get (easel->copies, at->x, at->y) : 0;

  if (copy == 0)
    return 0;

  const PfPlacement *placement =
      pf_list_get (&pf_site_layer (easel->draft, easel->site)->placements, copy - 1);

  at->x -= placement->column;
  at->y -= placement->row;
  return placement->pattern;
}

static PfCell
get_cell (const PfSurface *surface, int32_t x, int32_t y)
{
  const PfEasel *easel = (const PfEasel *) surface;
  PfPoint at = { x, y };
  const PfId pattern = locate (easel, &at);

  return pf_grid_get (pattern ? pf_project_pattern (easel->draft, pattern)->cells : easel->cells,
                      at.x, at.y);
}

static PfGrid *
edit_pattern_cells (PfProject *draft, PfId id)
{
  PfPattern *pattern = pf_project_edit_pattern (draft, id);

  return PF_EDIT (pattern->cells);
}

static void
set_cell (const PfSurface *surface, int32_t x, int32_t y, PfCell value)
{
  PfEasel *easel = (PfEasel *) surface;
  PfPoint at = { x, y };
  const PfId pattern = locate (easel, &at);

  pf_grid_set (pattern ? edit_pattern_cells (easel->draft, pattern) : easel->cells, at.x, at.y,
               make_legal (easel, value));
}

static PfEasel
easel_over (PfProject *draft, PfSite site, PfGrid *cells, PfRect bounds)
{
  return (PfEasel){ .surface = { bounds, get_cell, set_cell, NULL },
                    .draft = draft,
                    .site = site,
                    .cells = cells,
                    .corner = { bounds.x, bounds.y },
                    .adopted = g_hash_table_new (NULL, NULL) };
}

PfEasel
pf_easel_for_layer (PfProject *draft, PfSite site)
{
  PfLayer *layer = pf_site_edit_layer (draft, site);

  return easel_over (draft, site, PF_EDIT (layer->cells), pf_site_bounds (draft, site));
}

PfEasel
pf_easel_for_copy (PfProject *draft, PfSite site, PfPoint at)
{
  const PfLayer *layer = pf_site_layer (draft, site);
  const int index = pf_layer_find_copy (draft, layer, at);
  const PfPlacement *placement = pf_list_get (&layer->placements, index);

  return easel_over (draft, site, edit_pattern_cells (draft, placement->pattern),
                     pf_layer_copy_area (draft, layer, index, at));
}

PfEasel
pf_easel_for_showing (PfProject *draft, PfSite site, PfRect area)
{
  PfEasel easel = pf_easel_for_layer (draft, site);
  const PfRect whole = pf_grid_bounds (easel.cells);
  const gboolean repeats = area.x + area.width > whole.width || area.y + area.height > whole.height;

  easel.copies = pf_grid_new (whole.width, whole.height);
  PF_LIST_FOR_EACH (PfPlacement, placement, &pf_site_layer (draft, site)->placements)
    {
      const PfRect part =
          pf_rect_intersect (pf_placement_area (draft, placement), repeats ? whole : area);

      PF_RECT_FOR_EACH (x, y, part)
        pf_grid_set (easel.copies, x, y, placement_index + 1);
    }
  return easel;
}

PfEasel
pf_easel_for_grid (PfProject *draft, PfSite site, PfGrid *cells)
{
  return easel_over (draft, site, cells, pf_grid_bounds (cells));
}

void
pf_easel_set_source (PfEasel *easel, const PfTileset *source)
{
  const gboolean foreign =
      source != NULL && source->id != pf_site_layer (easel->draft, easel->site)->tileset;

  easel->source = foreign ? source : NULL;
}

void
pf_easel_clear (PfEasel *easel)
{
  g_clear_pointer (&easel->copies, pf_node_unref);
  g_clear_pointer (&easel->adopted, g_hash_table_unref);
}
