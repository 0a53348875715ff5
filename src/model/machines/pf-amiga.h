/* The Amiga, as the editor sees it.
 *
 * A scene's palette is COLOR00-31. With two playfields the background and the BOBs share entries
 * 0-7, the foreground has 8-15 and the ship 16-31. With one, it is the front layer, and shares
 * the first 2^planes entries with the BOBs.
 */
#pragma once

#include "pf-machine.h"

#define PF_AMIGA_BLOCK_PX 16
#define PF_AMIGA_DUAL_PLANES 3
#define PF_AMIGA_PANEL_PLANES 4
#define PF_AMIGA_PANEL_COLUMNS 22

/* The copper blends from one stop to the next, a line at a time. */
typedef struct
{
  PfNode node;
  int32_t line;  /* of the play area */
  int32_t color; /* $RGB */
} PfGradientStop;
PF_DECLARE_NODE (PfGradientStop, pf_gradient_stop_type)

typedef struct
{
  PfNode node;
  gboolean dual;  /* two playfields of three planes; otherwise the front layer alone */
  int32_t planes; /* of a single playfield; 6 is half-brite */
  gboolean back_in_front, ship_in_front; /* with two playfields */
  int32_t width_px, play_rows;
  gboolean panel_gap;
  /* The layer's pixel at the window's left edge in tick 0. Left of pixel 0 there is nothing. */
  int32_t back_start_px, front_start_px;
  int32_t ship_y_px;
  int32_t gradient_entry;
  PfList gradient; /* PfGradientStop, in any order */
} PfAmigaScreen;
PF_DECLARE_NODE (PfAmigaScreen, pf_amiga_screen_type)

/* The planes of each playfield. */
static inline int32_t
pf_amiga_screen_planes (const PfAmigaScreen *screen)
{
  return screen->dual ? PF_AMIGA_DUAL_PLANES : screen->planes;
}

/* The layer whose playfield the BOBs are drawn in. */
static inline PfLayerRole
pf_amiga_bob_layer (const PfAmigaScreen *screen)
{
  return screen->dual ? PF_LAYER_BACK : PF_LAYER_FRONT;
}

extern const PfMachine pf_amiga;
