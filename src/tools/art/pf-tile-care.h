/* Looking after a tileset. Maps, patterns, terrains and solid marks follow every change of order,
 * so no picture changes. */
#pragma once

#include "pf-site.h"

typedef enum
{
  PF_USE_IN_MAP,
  PF_USE_IN_PATTERN,
  PF_USE_IN_TERRAIN,
  PF_USE_COUNT
} PfUseKind;

typedef struct
{
  guint cells[PF_USE_COUNT]; /* a pattern counts once, however often it is placed */
  guint lines; /* a bit for each palette line that shows it, or else that it was drawn in */
} PfTileUse;

static inline guint
pf_tile_use_total (const PfTileUse *use)
{
  return use->cells[PF_USE_IN_MAP] + use->cells[PF_USE_IN_PATTERN] + use->cells[PF_USE_IN_TERRAIN];
}

/* Until a tile is used, nothing else says which palette line it is meant for. */
void pf_tiles_note_line (PfTileset *tileset, int32_t tile, int32_t line);

/* One for each tile. */
PfTileUse *pf_tiles_count_uses (const PfProject *project, const PfTileset *tileset);

/* The next cell that shows the tile after the one given, through every layer of every scene and
 * round to the start. A cell at -1, 0 starts the search in its own layer. */
gboolean pf_tiles_find_use (const PfProject *project, PfId tileset, int32_t tile, PfSite *site,
                            PfPoint *cell);

/* Replaces every cell that has a tile of this tileset, or a number past its end. */
typedef PfCell (*PfCellFunc) (PfCell cell, gconstpointer data);
void pf_tiles_rewrite_cells (PfProject *draft, PfId tileset, PfCellFunc func, gconstpointer data);

/* Fails if a pattern is placed on a layer with another tileset: its numbers would mean two things.
 */
gboolean pf_tiles_check_patterns (const PfProject *project, PfId tileset, GError **error);

/* Empties the cells that name a tile past the end, which new tiles would otherwise fill. */
void pf_tiles_forget_missing (PfProject *draft, PfId tileset);

/* Appends a copy of a tile, or a blank one for -1, and returns its index; or -1 with an error. */
int32_t pf_tiles_append (PfTileset *tileset, int32_t original, GError **error);

gboolean pf_tiles_move (PfProject *draft, PfId tileset, int32_t from, int32_t to, GError **error);

/* The cells that used it become empty. */
gboolean pf_tiles_remove (PfProject *draft, PfId tileset, int32_t tile, GError **error);

/* Both keep the order of the tiles that stay. Tiles are duplicates if they are equally solid and
 * look alike, or mirrored on a machine that flips. The first blank tile is never unused. */
gboolean pf_tiles_merge_duplicates (PfProject *draft, PfId tileset, GError **error);
gboolean pf_tiles_drop_unused (PfProject *draft, PfId tileset, GError **error);
