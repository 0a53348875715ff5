#include "pf-palette.h"

const PfType pf_palette_type = {
  "palette",
  sizeof (PfPalette),
  (const PfField[]){
      PF_ITEM_FIELDS,
      PF_FIELD (PfPalette, colors, WORDS, .max = 0xFFF, .max_length = PF_MAX_COLORS),
      { 0 },
  },
};
