/* Rows of small pictures to choose among, and to reorder by dragging: colours, tiles or frames.
 * Only the rows in view are drawn. Arrow keys choose, and with Ctrl they reorder. */
#pragma once

#include "pf-geometry.h"

#include <gtk/gtk.h>

#define PF_TYPE_SWATCHES (pf_swatches_get_type ())
G_DECLARE_FINAL_TYPE (PfSwatches, pf_swatches, PF, SWATCHES, GtkWidget)

typedef struct
{
  /* @cr has its origin at the corner of the swatch, and is clipped to it. */
  void (*draw) (gpointer data, PfSwatches *swatches, cairo_t *cr, int32_t index, PfPoint size);
  char *(*describe) (gpointer data, PfSwatches *swatches, int32_t index);
  void (*choose) (gpointer data, PfSwatches *swatches, int32_t index, gboolean secondary);
  void (*move) (gpointer data, int32_t from, int32_t to); /* may be NULL */
} PfSwatchHandlers;

/* With @columns the swatches share the width, and every row shows. With 0 there are as many as
 * fit, and the rows scroll. @handlers is static. */
PfSwatches *pf_swatches_new (const char *name, const char *label, int32_t columns,
                             const PfSwatchHandlers *handlers, gpointer data);

/* Also redraws. @chosen may be -1. */
void pf_swatches_update (PfSwatches *swatches, int32_t count, int32_t chosen, PfPoint size);

/* Where a swatch lies in the widget. */
PfRect pf_swatches_get_area (PfSwatches *swatches, int32_t index);
