#include "pf-amiga.h"

#include "pf-project.h"

#include <glib/gi18n.h>

const PfType pf_amiga_screen_type = {
  "amiga-screen",
  sizeof (PfAmigaScreen),
  (const PfField[]){
      PF_FIELD (PfAmigaScreen, dual, BOOL, .initial = TRUE, .label = N_ ("Dual playfield")),
      PF_FIELD (PfAmigaScreen, planes, INT, .min = 1, .max = 6, .initial = 4,
                .label = N_ ("Bitplanes")),
      { 0 },
  },
};

static PfPoint
screen_px (const PfScene *scene)
{
  return (PfPoint){ 352, 192 };
}

static PfColorRange
layer_colors (const PfProject *project, const PfScene *scene, PfLayerRole role, int32_t line)
{
  const PfAmigaScreen *screen = scene->screen;
  const PfPalette *palette = pf_project_palette (project, scene->palette);

  if (role == PF_LAYER_FIXED)
    return (PfColorRange){ pf_project_palette (project, pf_scene_layer (scene, role)->palette)
                               ?: palette,
                           0, 16 };
  if (!screen->dual)
    return (PfColorRange){ palette, 0, 1 << screen->planes };
  return role == PF_LAYER_BACK ? (PfColorRange){ palette, 0, 4 } : (PfColorRange){ palette, 8, 8 };
}

static PfColorRange
sprite_colors (const PfProject *project, const PfScene *scene, const PfSprite *sprite)
{
  const PfAmigaScreen *screen = scene->screen;
  const PfPalette *palette = pf_project_palette (project, scene->palette);

  if (sprite->id == scene->player)
    return (PfColorRange){ palette, 16, 16 };
  return (PfColorRange){ pf_project_palette (project, sprite->palette) ?: palette, 0,
                         screen->dual ? 8 : 1 << screen->planes };
}

static void
set_up_shooter (PfProject *project, PfScene *scene)
{
  PfLayer *back = pf_scene_edit_layer (scene, PF_LAYER_BACK);

  back->tileset = pf_project_ensure_tileset (project, _ ("Background"), 2);
  back->rate_x_percent = 50;
  PF_TAKE (back->cells, pf_grid_new (23, 12));
  pf_scene_edit_layer (scene, PF_LAYER_FRONT)->tileset =
      pf_project_ensure_tileset (project, _ ("Foreground"), 3);
  PF_TAKE (pf_scene_edit_layer (scene, PF_LAYER_FIXED)->cells, pf_grid_new (22, 2));
  scene->scroll_px = 2;
}

const PfMachine pf_amiga = {
  .id = "amiga",
  .name = "Amiga",
  .tile_px = 16,
  .palette_colors = 32,
  .palette_lines = 1,
  .has_wave_palettes = TRUE,
  .has_plane_choice = TRUE,
  .ticks_per_second = 25,
  .sprite_px = { 32, 24 },
  .sprite_step_px = { 16, 1 },
  .channel_bits = 4,
  .channel_shifts = { 8, 4, 0 },
  .channel_levels =
      (const uint8_t[]){ 0, 17, 34, 51, 68, 85, 102, 119, 136, 153, 170, 187, 204, 221, 238, 255 },
  .layer_names = { N_ ("Background"), N_ ("Foreground"), N_ ("Panel") },
  .screen_type = &pf_amiga_screen_type,
  .presets =
      (const PfPreset[]){
          { "shooter",
            N_ ("Amiga shooter"),
            N_ ("Two scrolling playfields, BOBs and a panel"),
            { 110, 12 },
            set_up_shooter },
          { 0 },
      },
  .screen_px = screen_px,
  .layer_colors = layer_colors,
  .sprite_colors = sprite_colors,
};
