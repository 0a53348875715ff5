/* Marks that the Scenery, Collision and Art pages draw alike. Each is the same size at any zoom. */
#pragma once

#include "pf-canvas.h"
#include "pf-marquee.h"
#include "pf-paint.h"

static inline void
pf_overlay_add_line (cairo_t *cr, double x, double y, double dx, double dy)
{
  cairo_move_to (cr, x, y);
  cairo_rel_line_to (cr, dx, dy);
}

/* Adds the edges of @marquee within @area to the path. @first_px is where cell 0, 0 lies. */
void pf_overlay_trace (cairo_t *cr, const PfMarquee *marquee, PfRect area, PfRect first_px);

/* Strokes the path in dashes of black and @rgb. */
void pf_overlay_stroke_dashed (PfCanvas *canvas, cairo_t *cr, uint32_t rgb);

/* A line of text on a tag that stands on x, y. */
void pf_overlay_draw_tag (PfCanvas *canvas, cairo_t *cr, double x_px, double y_px, const char *text,
                          uint32_t rgb);
