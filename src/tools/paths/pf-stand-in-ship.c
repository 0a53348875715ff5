#include "pf-stand-in-ship.h"

#include "pf-surface.h"

#include <glib/gi18n.h>

/* At half the size. Each digit is one of `inks`, or 0 for clear. */
static const char *const picture[] = {
  "0220000000000000", "0222000000000000", "0022111330000000", "4411111333311000",
  "4411111111111111", "0022222111111000", "0222220000000000", "0222000000000000",
};
static const uint32_t inks[] = { 0xFFFFFF, 0x6688EE, 0x44CCEE, 0xEE4422 };

static uint8_t
nearest_value (const PfMachine *machine, PfColorRange range, uint32_t rgb)
{
  int32_t least = INT32_MAX, best = 1;

  for (int32_t value = 1; value < range.count; value++)
    {
      const uint32_t other = pf_machine_range_rgb (machine, range, value);
      int32_t distance = 0;

      for (int shift = 0; shift < 24; shift += 8)
        distance += abs ((int32_t) (rgb >> shift & 0xff) - (int32_t) (other >> shift & 0xff));
      best = distance < least ? value : best;
      least = MIN (least, distance);
    }
  return (uint8_t) best;
}

void
pf_scene_add_stand_in_ship (PfProject *draft, PfId scene_id)
{
  PfSprite *sprite = pf_project_add (draft, pf_node_new (&pf_sprite_type), _ ("Ship"));
  PfScene *scene = pf_project_edit_scene (draft, scene_id);
  const PfRect area = { 0, 0, 32, 2 * G_N_ELEMENTS (picture) };
  PfPixels *frame = pf_list_append (&sprite->frames, pf_pixels_new (area.width, area.height));
  uint8_t values[G_N_ELEMENTS (inks) + 1] = { 0 };

  sprite->number = PF_NO_NUMBER;
  sprite->placeholder = TRUE;
  sprite->width_px = area.width;
  sprite->height_px = area.height;
  scene->player = sprite->id;
  for (gsize i = 0; i < G_N_ELEMENTS (inks); i++)
    values[i + 1] = nearest_value (draft->machine,
                                   draft->machine->sprite_colors (draft, scene, sprite), inks[i]);
  PF_RECT_FOR_EACH (x, y, area)
    pf_pixels_set (frame, x, y, values[picture[y / 2][x / 2] - '0']);
}
