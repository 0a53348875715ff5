#include "pf-megadrive.h"

#include "pf-project.h"

#include <glib/gi18n.h>

const PfType pf_megadrive_screen_type = {
  "megadrive-screen",
  sizeof (PfMegadriveScreen),
  (const PfField[]){
      PF_FIELD (PfMegadriveScreen, h32, BOOL, .label = N_("256 pixels wide (H32)")),
                PF_FIELD (PfMegadriveScreen, v30, BOOL, .label = N_("240 lines (V30, PAL)")),
                          { 0 },
      },
  };

static PfPoint
screen_px (const PfScene *scene)
{
  const PfMegadriveScreen *screen = scene->screen;

  return (PfPoint){ screen->h32 ? 256 : 320, screen->v30 ? 240 : 224 };
}

static PfColorRange
layer_colors (const PfProject *project, const PfScene *scene, PfLayerRole role, int32_t line)
{
  return (PfColorRange){ pf_project_palette (project, scene->palette), line * 16, 16 };
}

static PfColorRange
sprite_colors (const PfProject *project, const PfScene *scene, const PfSprite *sprite)
{
  return layer_colors (project, scene, PF_LAYER_FRONT, sprite->line);
}

static void
set_up_room (PfProject *project, PfScene *scene)
{
  const PfId tileset = pf_project_ensure_tileset (project, _("Tiles"), 4);
  PfCollision *collision = PF_EDIT (scene->collision);

  for (PfLayerRole role = 0; role < PF_LAYER_COUNT; role++)
    pf_scene_edit_layer (scene, role)->tileset = tileset;
  PF_TAKE (pf_scene_edit_layer (scene, PF_LAYER_FIXED)->cells, pf_grid_new (40, 30));

  /* Sprite coordinates, in which the screen starts at 128, 128. */
  collision->origin_x_px = collision->origin_y_px = -128;
  PF_TAKE (collision->cells,
           pf_grid_new (MAX (scene->columns + 24, 64), MAX (scene->rows + 20, 64)));
}

const PfMachine pf_megadrive = {
  .id = "megadrive",
  .name = "Mega Drive",
  .tile_px = 8,
  .palette_colors = 64,
  .palette_lines = 4,
  .has_flips = TRUE,
  .has_priority = TRUE,
  .has_bands = TRUE,
  .has_tile_addresses = TRUE,
  .ticks_per_second = 30,
  .sprite_px = { 16, 16 },
  .sprite_step_px = { 8, 8 },
  .channel_bits = 3,
  .channel_shifts = { 1, 5, 9 },
  .channel_levels = (const uint8_t[]){ 0, 49, 87, 119, 146, 174, 206, 255 },
  .layer_names = {
      N_("Plane B"), N_("Plane A"), N_("Window") }, .screen_type = &pf_megadrive_screen_type,
          .presets =
              (const PfPreset[]){
                  { "room",
                    N_("Mega Drive room"),
                        N_("One screen to walk about, with two planes"), { 40, 28 }, set_up_room },
                    { 0 },
                  },
                  .screen_px = screen_px,
                  .layer_colors = layer_colors,
                  .sprite_colors = sprite_colors,
          };
