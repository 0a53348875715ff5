#include "pf-export-settings.h"

#include "pf-wave.h"

#include <glib/gi18n.h>

static const PfChoice formats[] = {
  { "asm", N_ ("Assembly") },        { "bin", N_ ("Binary") },        { "c", N_ ("C arrays") },
  { "sgdk", N_ ("SGDK resources") }, { "tmx", N_ ("Tiled maps") },    { "png", N_ ("Indexed PNG") },
  { "ilbm", N_ ("IFF ILBM") },       { "apng", N_ ("Animated PNG") }, { 0 },
};

static const PfChoice dialects[] = {
  { "motorola", N_ ("vasm and Devpac") },
  { "gnu", N_ ("GNU as") },
  { 0 },
};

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

static const PfChoice collision_units[] = {
  { "long", N_ ("Longs") },
  { "word", N_ ("Words") },
  { "byte", N_ ("Bytes") },
  { 0 },
};

const PfType pf_export_settings_type = {
  "export",
  sizeof (PfExportSettings),
  (const PfField[]){
      PF_FIELD (PfExportSettings, folder, STRING),
      PF_FIELD (PfExportSettings, format, ENUM, .choices = formats, .label = N_ ("Format")),
      PF_FIELD (PfExportSettings, dialect, ENUM, .choices = dialects, .label = N_ ("Assembler"),
                .hint = N_ ("GNU as also reads the first syntax, with --mri")),
      PF_FIELD (PfExportSettings, routines, BOOL, .label = N_ ("Add the 68000 routines"),
                .hint = N_ ("Includes that play paths, draw and test collision in your own game")),
      PF_FIELD (PfExportSettings, wave, ID, .type = &pf_wave_type, .label = N_ ("Wave")),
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
      PF_FIELD (PfExportSettings, collision_unit, ENUM, .choices = collision_units,
                .label = N_ ("Collision word size")),
      PF_FIELD (PfExportSettings, collision_high_bit_first, BOOL,
                .label = N_ ("Collision from the highest bit"),
                .hint = N_ ("Otherwise bit 0 is the leftmost or topmost cell")),
      PF_FIELD (PfExportSettings, collision_by_column, BOOL, .label = N_ ("Collision by column"),
                .hint = N_ ("Otherwise the table goes row by row")),
      { 0 },
  },
};
