/* What the ILBM reader and writer share. */
#pragma once

#include "pf-ilbm.h"

#define BMHD_BYTES 20
#define LONGEST_RUN 128
#define CAMG_HALF_BRITE 0x80
#define CAMG_HAM 0x800

enum
{
  MASK_NONE,
  MASK_PLANE,
  MASK_COLOUR,
  MASK_LASSO
};
enum
{
  UNPACKED,
  BYTE_RUN
};

static inline gsize
plane_row_bytes (int32_t width)
{
  return (gsize) pf_ceil_div (width, 16) * 2;
}
