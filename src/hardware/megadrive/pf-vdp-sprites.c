/* Which sprites each line shows, and why it drops the others. */
#include "pf-vdp-private.h"

#include <string.h>

void
pf_vdp_scan_start (PfVdpSpriteScan *scan, const PfVdp *vdp, const PfVdpLayout *layout)
{
  int number = 0;

  memset (scan->covering_count, 0, sizeof scan->covering_count);
  scan->spent_all_cells = false;
  for (int place = 0; place < layout->table_sprites; place++)
    {
      const unsigned address = layout->tables[PF_VDP_SPRITES] + number * PF_VDP_SPRITE_BYTES;
      const uint16_t size_and_link = pf_vdp_word (vdp, address + 2);
      const PfVdpSprite sprite = {
        .y = (pf_vdp_word (vdp, address) & 0x1FF) - PF_VDP_SPRITE_ORIGIN,
        .columns = (size_and_link >> 10 & 3) + 1,
        .rows = (size_and_link >> 8 & 3) + 1,
        .entry = pf_vdp_word (vdp, address + 4),
        .x = (pf_vdp_word (vdp, address + 6) & 0x1FF) - PF_VDP_SPRITE_ORIGIN,
        .number = number,
      };

      scan->chain[place] = sprite;
      for (int y = sprite.y < 0 ? 0 : sprite.y;
           y < sprite.y + sprite.rows * 8 && y < layout->height; y++)
        scan->covering[y][scan->covering_count[y]++] = place;

      number = size_and_link & 0x7F;
      if (number == 0 || number >= layout->table_sprites)
        break;
    }
}

static void
drop (PfVdpSpriteScan *scan, int y, const PfVdpSprite *sprite, PfVdpDropReason reason)
{
  scan->drops[scan->drop_count++] = (PfVdpDrop){ y, sprite->number, reason };
}

void
pf_vdp_scan_line (PfVdpSpriteScan *scan, const PfVdpLayout *layout, int y)
{
  int cells_left = layout->line_cells;
  bool may_mask = scan->spent_all_cells, masked = false;

  scan->shown_count = scan->drop_count = 0;
  for (int i = 0; i < scan->covering_count[y]; i++)
    {
      const PfVdpSprite *sprite = &scan->chain[scan->covering[y][i]];

      if (i >= layout->line_sprites)
        {
          drop (scan, y, sprite, PF_VDP_TOO_MANY_SPRITES);
          continue;
        }

      /* A sprite pays for its cells even when it is masked or off the screen. */
      const int paid_columns = sprite->columns < cells_left ? sprite->columns : cells_left;

      cells_left -= paid_columns;
      if (masked)
        {
          drop (scan, y, sprite, PF_VDP_MASKED);
          continue;
        }
      if (paid_columns < sprite->columns)
        drop (scan, y, sprite, PF_VDP_TOO_MANY_CELLS);
      scan->shown[scan->shown_count].sprite = sprite;
      scan->shown[scan->shown_count++].paid_columns = paid_columns;

      if (sprite->x == -PF_VDP_SPRITE_ORIGIN)
        masked = may_mask;
      else
        may_mask = true;
    }
  scan->spent_all_cells = cells_left == 0;
}

PfVdpSpriteLoad
pf_vdp_sprite_load (const PfVdp *vdp)
{
  const PfVdpLayout layout = pf_vdp_layout (vdp);
  PfVdpSpriteLoad load = { 0 };
  PfVdpSpriteScan scan = { 0 };

  pf_vdp_scan_start (&scan, vdp, &layout);
  for (int y = 0; y < layout.height; y++)
    {
      int cells = 0;

      for (int i = 0; i < scan.covering_count[y]; i++)
        cells += scan.chain[scan.covering[y][i]].columns;
      if (cells > load.line_cells)
        load.line_cells = cells;
      if (scan.covering_count[y] > load.line_sprites)
        load.line_sprites = scan.covering_count[y];

      pf_vdp_scan_line (&scan, &layout, y);
      if (scan.drop_count > 0 && !load.drops)
        {
          load.drops = true;
          load.first_drop = scan.drops[0];
        }
    }
  return load;
}
