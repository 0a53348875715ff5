#include "pf-amiga-tick.h"

/* The slots that the game's code keeps from the blitter. They err on the high side: FS-UAE misses
 * a field when their sum with the blitter's is about 8% over what is free. */
enum
{
  SLOTS_A_TICK = 3000,
  SLOTS_AN_ALIEN = 500,
  SLOTS_A_BOB = 1200,
  SLOTS_A_BLOCK = 200,
  SLOTS_A_BLIT = 70,
};

PfAmigaSurface
pf_amiga_surface (const PfAmigaPlan *plan, const PfAmigaBuffers *buffers, PfLayerRole role)
{
  const PfAmigaScreen *screen = plan->scene->screen;

  return (PfAmigaSurface){
    .origin = role == pf_amiga_bob_layer (screen) ? buffers->bob_rings[0] : buffers->front_ring,
    .plane_bytes = pf_ring_plane_bytes (screen),
    .rows = screen->play_rows * PF_AMIGA_BLOCK_PX,
    .planes = pf_amiga_screen_planes (screen),
    .scenery_planes = pf_amiga_scenery_planes (plan, plan->scene, role),
    .scratch = buffers->scratch,
  };
}

guint
pf_amiga_place_aliens (const PfAmigaPlan *plan, const PfAmigaSurface *surface,
                       const PfSlot slots[PF_SLOTS], int32_t position_px,
                       PfAmigaAlien aliens[PF_SLOTS])
{
  const int32_t window_px =
      pf_floor_mod (position_px - PF_RING_LEAD_PX, PF_RING_COLUMNS * 16) + PF_RING_LEAD_PX;
  guint count = 0;

  for (int32_t i = PF_SLOTS - 1; i >= 0; i--)
    {
      const PfSlot *slot = &slots[i];
      const PfAmigaPiece *piece = plan->bobs[slot->sprite & PF_SPRITE_NUMBER];
      const PfPoint at = { slot->x - PF_AMIGA_ALIEN_LEFT, slot->y };
      PfAmigaAlien *alien = &aliens[count];

      if (slot->x == 0 || piece == NULL || at.x >= PF_AMIGA_MAX_WIDTH_PX
          || at.x + 16 * piece->shape.words <= 0)
        continue;
      alien->sprite = piece->item;
      alien->frame = (int32_t) (slot->frame % alien->sprite->frames.len);
      alien->at_px = at;
      count += pf_amiga_bob_place (&alien->bob, surface, piece, alien->frame,
                                   (PfPoint){ window_px + at.x, at.y },
                                   slot->sprite & PF_SPRITE_UPSIDE_DOWN);
    }
  return count;
}

/* Returns how many blocks scroll in between two fields. */
static int32_t
count_columns (PfAmigaBlitter *counter, const PfAmigaPlan *plan, PfLayerRole role,
               int64_t from_field, int64_t to_field)
{
  const PfAmigaScreen *screen = plan->scene->screen;
  const PfAmigaSurface surface = pf_amiga_surface (plan, &(PfAmigaBuffers){ 0 }, role);
  const int32_t from = pf_amiga_layer_position_px (plan->scene, role, from_field);
  const int32_t to = pf_amiga_layer_position_px (plan->scene, role, to_field);
  int32_t blocks = 0;

  for (int32_t column = MAX (pf_ring_first_column (from) + PF_RING_FETCHED_COLUMNS, 0);
       plan->blocks[role] != NULL && column < pf_ring_first_column (to) + PF_RING_FETCHED_COLUMNS;
       column++)
    {
      for (int32_t row = 0; row < screen->play_rows; row++, blocks++)
        pf_amiga_block_draw (counter, &surface, plan->blocks[role], 0, 0, row * PF_AMIGA_BLOCK_PX);
      if (column % PF_RING_COLUMNS < PF_RING_COPIES)
        pf_amiga_column_repeat (counter, &surface, 0);
    }
  return blocks;
}

PfAmigaWork
pf_amiga_count_work (const PfAmigaPlan *plan, const PfMoment *moment)
{
  const PfAmigaScreen *screen = plan->scene->screen;
  const PfLayerRole bob_layer = pf_amiga_bob_layer (screen);
  const PfAmigaSurface surface = pf_amiga_surface (plan, &(PfAmigaBuffers){ 0 }, bob_layer);
  const int64_t field = 2 * (int64_t) moment->scroll_tick;
  PfAmigaBlitter counter = { 0 };
  PfAmigaAlien aliens[PF_SLOTS];
  const guint bobs = pf_amiga_place_aliens (plan, &surface, moment->previous_slots, 0, aliens);
  /* The hidden buffer was last drawn two ticks ago. */
  int32_t blocks = count_columns (&counter, plan, bob_layer, field - 4, field), flying = 0;

  if (screen->dual)
    blocks += count_columns (&counter, plan, PF_LAYER_FRONT, field - 1, field + 1);
  for (guint i = 0; i < bobs; i++)
    {
      pf_amiga_bob_restore (&counter, &surface, &aliens[i].bob, 0);
      pf_amiga_bob_save (&counter, &surface, &aliens[i].bob, 0);
      pf_amiga_bob_draw (&counter, &surface, &aliens[i].bob);
    }
  for (guint i = 0; i < PF_SLOTS; i++)
    flying += moment->previous_slots[i].x != 0;
  return (PfAmigaWork){ counter.slots,
                        SLOTS_A_TICK + SLOTS_AN_ALIEN * flying + SLOTS_A_BOB * (int32_t) bobs
                            + SLOTS_A_BLOCK * blocks + SLOTS_A_BLIT * counter.blits,
                        (int32_t) bobs };
}
