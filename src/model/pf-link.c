#include "pf-link.h"

#include "pf-scene.h"

#include <glib/gi18n.h>

static const PfChoice color_choices[] = {
  { "auto", N_ ("Automatic") },
  { "keep", N_ ("Keep the Palette") },
  { "replace", N_ ("Replace the Palette") },
  { "fit", N_ ("Fit by Colour") },
  { 0 },
};

const PfType pf_link_type = {
  "link",
  sizeof (PfLink),
  (const PfField[]){
      PF_FIELD (PfLink, path, STRING),
      PF_FIELD (PfLink, checksum, STRING),
      PF_FIELD (PfLink, colors, ENUM, .choices = color_choices),
      PF_FIELD (PfLink, line_shift, INT, .max = 3),
      PF_FIELD (PfLink, line, INT, .min = -1, .max = 3, .initial = -1),
      PF_FIELD (PfLink, no_flips, BOOL, .initial = FALSE),
      PF_FIELD (PfLink, piece_width_px, INT, .max = PF_MAX_SCENE_PX),
      PF_FIELD (PfLink, piece_height_px, INT, .max = PF_MAX_SCENE_PX),
      PF_FIELD (PfLink, margin_px, INT, .max = PF_MAX_SHEET_GAP_PX),
      PF_FIELD (PfLink, spacing_px, INT, .max = PF_MAX_SHEET_GAP_PX),
      PF_FIELD (PfLink, key, HEX, .min = PF_NO_KEY, .max = 0xFFFFFF, .initial = PF_NO_KEY),
      PF_FIELD (PfLink, scene, ID, .type = &pf_scene_type, .optional = TRUE),
      PF_FIELD (PfLink, layer, INT, .max = PF_LAYER_COUNT - 1),
      PF_FIELD (PfLink, has_map, BOOL, .initial = FALSE),
      PF_FIELD (PfLink, columns, INT, .max = PF_MAX_GRID_SIDE),
      PF_FIELD (PfLink, cells, NUMBERS, .max = INT32_MAX, .max_length = PF_MAX_GRID_CELLS),
      { 0 },
  },
};
