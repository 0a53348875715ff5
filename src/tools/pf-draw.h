/* Drawing: a shape says which cells, and an ink what happens to each. */
#pragma once

#include "pf-marquee.h"

/* For an ink of your own, make this the first member of a struct, or use @data. */
typedef struct PfInk PfInk;
struct PfInk
{
  /* The surface drops what falls outside its bounds or the selection, so an ink may write more
   * cells than the one at x, y. Only PF_SHAPE_FREEHAND asks for cells outside the bounds. */
  void (*paint) (const PfInk *ink, const PfSurface *surface, int32_t x, int32_t y);
  PfCell value, bits;
  gconstpointer data;
};

PfInk pf_ink_value (PfCell value);

/* Sets @bits as they are in @value, and leaves the others alone. */
PfInk pf_ink_bits (PfCell value, PfCell bits);

typedef enum
{
  PF_SHAPE_FREEHAND, /* a line from the last point to this one, drawn over the stroke so far */
  PF_SHAPE_LINE,     /* the rest are drawn afresh, from where the drag began */
  PF_SHAPE_RECTANGLE,
  PF_SHAPE_FILLED_RECTANGLE,
  PF_SHAPE_FILL, /* the cells that are joined to @to and equal to it */
} PfShape;

/* Paints each cell of the shape once, and only @within a selection unless that is NULL. */
void pf_draw (const PfSurface *surface, const PfInk *ink, PfShape shape, PfPoint from, PfPoint to,
              const PfMarquee *within);

/* A NULL @selection is the whole surface. */
void pf_draw_marquee (const PfSurface *surface, const PfInk *ink, const PfMarquee *selection);

/* Where @to goes with Shift held: lines keep to multiples of 45 degrees, rectangles to squares. */
PfPoint pf_shape_constrain (PfShape shape, PfPoint from, PfPoint to);
