#include "pf-export-settings.h"

#include <glib/gi18n.h>

static const PfChoice plane_layouts[] = {
  { "sequence", N_ ("In sequence") },
  { "interleaved", N_ ("Interleaved") },
  { 0 },
};

static const PfChoice mask_layouts[] = {
  { "last", N_ ("After the planes") },
  { "interleaved", N_ ("Interleaved") },
  { "absent", N_ ("None") },
  { 0 },
};

static const PfChoice map_orders[] = {
  { "native", N_ ("The machine’s usual") },
  { "row", N_ ("By row") },
  { "column", N_ ("By column") },
  { 0 },
};

static const PfChoice map_units[] = {
  { "native", N_ ("The machine’s usual") },
  { "nibble", N_ ("Nibbles") },
  { "byte", N_ ("Bytes") },
  { "word", N_ ("Words") },
  { 0 },
};

const PfType pf_export_settings_type = {
  "export",
  sizeof (PfExportSettings),
  (const PfField[]){
      PF_FIELD (PfExportSettings, label_prefix, STRING, .label = N_ ("Label prefix")),
      PF_FIELD (PfExportSettings, optimize, BOOL, .label = N_ ("Optimise paths"),
                .hint = N_ ("Share repeated steps; every alien moves as before")),
      PF_FIELD (PfExportSettings, planes, ENUM, .choices = plane_layouts,
                .label = N_ ("Bitplanes")),
      PF_FIELD (PfExportSettings, mask, ENUM, .choices = mask_layouts, .label = N_ ("Mask")),
      PF_FIELD (PfExportSettings, mask_inverted, BOOL, .label = N_ ("Invert the mask")),
      PF_FIELD (PfExportSettings, shift_word, BOOL, .label = N_ ("Extra shift word")),
      PF_FIELD (PfExportSettings, map_order, ENUM, .choices = map_orders,
                .label = N_ ("Map order")),
      PF_FIELD (PfExportSettings, map_unit, ENUM, .choices = map_units,
                .label = N_ ("Map entries")),
      PF_FIELD (PfExportSettings, base_tile, INT, .max = 2047, .label = N_ ("Base tile")),
      { 0 },
  },
};
