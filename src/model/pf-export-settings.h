/* How a project is exported. The initial values give the layouts of the two original games. */
#pragma once

#include "pf-node.h"

typedef enum
{
  PF_PLANES_IN_SEQUENCE,
  PF_PLANES_INTERLEAVED
} PfPlaneLayout;
typedef enum
{
  PF_MASK_LAST,
  PF_MASK_INTERLEAVED,
  PF_MASK_ABSENT
} PfMaskLayout;
typedef enum
{
  PF_MAP_ORDER_NATIVE,
  PF_MAP_BY_ROW,
  PF_MAP_BY_COLUMN
} PfMapOrder;
typedef enum
{
  PF_MAP_UNIT_NATIVE,
  PF_MAP_NIBBLES,
  PF_MAP_BYTES,
  PF_MAP_WORDS
} PfMapUnit;

/* A unit has 4 >> this many bytes. */
typedef enum
{
  PF_UNIT_LONG,
  PF_UNIT_WORD,
  PF_UNIT_BYTE
} PfCollisionUnit;

typedef struct
{
  PfNode node;
  char *label_prefix;
  gboolean optimize;
  PfPlaneLayout planes;
  PfMaskLayout mask;
  gboolean mask_inverted;
  gboolean shift_word;
  PfMapOrder map_order;
  PfMapUnit map_unit;
  int32_t base_tile;
  PfCollisionUnit collision_unit; /* each row or column is padded to whole units */
  gboolean collision_high_bit_first, collision_by_column;
} PfExportSettings;
PF_DECLARE_NODE (PfExportSettings, pf_export_settings_type)
