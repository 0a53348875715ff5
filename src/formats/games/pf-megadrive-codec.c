/* The Mega Drive's tiles, which in a sprite run down each column in turn, and its map entries. */
#include "pf-game-data.h"
#include "pf-megadrive.h"

static gsize
picture_bytes (const PfPacking *packing)
{
  return (gsize) pf_ceil_div (packing->size_px.x, 8) * pf_ceil_div (packing->size_px.y, 8)
         * PF_VDP_TILE_BYTES;
}

static PfPixels *
read_picture (const PfPacking *packing, const uint8_t *bytes)
{
  PfPixels *pixels = pf_pixels_new (packing->size_px.x, packing->size_px.y);
  const int32_t column_bytes = pf_ceil_div (pixels->height, 8) * PF_VDP_TILE_BYTES;

  for (int32_t y = 0; y < pixels->height; y++)
    for (int32_t x = 0; x < pixels->width; x++)
      pf_pixels_set (pixels, x, y,
                     bytes[x / 8 * column_bytes + y * 4 + x % 8 / 2] >> (x % 2 == 0 ? 4 : 0) & 15);
  return pixels;
}

static PfCell
read_cell (uint16_t entry, int32_t first_tile)
{
  const PfCell flags = (entry & PF_VDP_HFLIP ? PF_CELL_HFLIP : 0)
                       | (entry & PF_VDP_VFLIP ? PF_CELL_VFLIP : 0)
                       | (entry & PF_VDP_PRIORITY ? PF_CELL_HIGH : 0);

  return pf_cell_with_tile (pf_cell_with_line (flags, entry >> PF_VDP_LINE_SHIFT & 3),
                            MAX ((entry & PF_VDP_TILE_MASK) - first_tile, -1));
}

const PfCodec pf_megadrive_codec = {
  .machine = &pf_megadrive,
  .fixed_planes = 4,
  .picture_bytes = picture_bytes,
  .read_picture = read_picture,
  .read_cell = read_cell,
  .map_orders = { PF_MAP_BY_ROW, PF_MAP_BY_ROW, PF_MAP_BY_ROW },
  .map_units = { PF_MAP_WORDS, PF_MAP_WORDS, PF_MAP_WORDS },
};
