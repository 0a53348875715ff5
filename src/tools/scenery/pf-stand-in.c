#include "pf-stand-in.h"

#include "pf-surface.h"

#include <glib/gi18n.h>

/* The left half, in pixel values, at half the size. */
static const char *const figure[] = {
  "0011", "0144", "0144", "0144", "0014", "0166", "1666", "1666",
  "1666", "1416", "0133", "0133", "0131", "0131", "0131", "1111",
};

void
pf_scene_add_stand_in (PfProject *draft, PfId scene)
{
  PfSprite *sprite = pf_project_add (draft, pf_node_new (&pf_sprite_type), _ ("Figure"));
  const PfRect area = { 0, 0, 16, 2 * G_N_ELEMENTS (figure) };
  PfPixels *frame = pf_list_append (&sprite->frames, pf_pixels_new (area.width, area.height));

  sprite->number = PF_NO_NUMBER;
  sprite->placeholder = TRUE;
  sprite->width_px = area.width;
  sprite->height_px = area.height;
  PF_RECT_FOR_EACH (x, y, area)
    pf_pixels_set (frame, x, y, figure[y / 2][MIN (x, area.width - 1 - x) / 2] - '0');
  pf_project_edit_scene (draft, scene)->player = sprite->id;
}
