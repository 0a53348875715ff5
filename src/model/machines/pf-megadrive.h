/* The Mega Drive, as the editor sees it. */
#pragma once

#include "pf-machine.h"

typedef enum
{
  PF_MD_PLANES_64X32,
  PF_MD_PLANES_32X32,
  PF_MD_PLANES_128X32,
  PF_MD_PLANES_32X64,
  PF_MD_PLANES_64X64,
  PF_MD_PLANES_32X128,
} PfMegadrivePlaneSize;

typedef struct
{
  PfNode node;
  gboolean h32, v30;
  gboolean shadow, blank_left;
  int32_t backdrop; /* a CRAM index */
  PfMegadrivePlaneSize plane_size;

  /* The window covers these rows and these columns, if its layer is in use. */
  int32_t window_rows, window_columns;
  gboolean window_at_bottom, window_at_right;

  int32_t wave_x_px, wave_y_px; /* where the waves' 0, 0 is on the screen */

  /* In VRAM, or PF_AUTOMATIC. */
  int32_t plane_a_address, plane_b_address, window_address, sprites_address, hscroll_address;
} PfMegadriveScreen;
PF_DECLARE_NODE (PfMegadriveScreen, pf_megadrive_screen_type)

extern const PfMachine pf_megadrive;

/* Columns and rows of a plane size, and the reverse, which gives 64 x 32 for an invalid size. */
PfPoint pf_megadrive_plane_cells (PfMegadrivePlaneSize size);
PfMegadrivePlaneSize pf_megadrive_plane_size (int32_t columns, int32_t rows);
