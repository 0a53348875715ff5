/* Whatever the grid tools work on: a map, a collision grid, the pixels of a tile. */
#pragma once

#include "pf-grid.h"
#include "pf-pixels.h"

/* Row by row. It evaluates @area more than once. */
#define PF_RECT_FOR_EACH(column, row, area)                                                        \
  for (int32_t row = (area).y; (row) < (area).y + (area).height; (row)++)                          \
    for (int32_t column = (area).x; (column) < (area).x + (area).width; (column)++)

/* For a surface of your own, make this the first member of a struct, or use @data. */
typedef struct PfSurface PfSurface;
struct PfSurface
{
  PfRect bounds; /* get and set are only called inside them */
  PfCell (*get) (const PfSurface *surface, int32_t x, int32_t y);
  void (*set) (const PfSurface *surface, int32_t x, int32_t y, PfCell value); /* NULL: read only */
  gpointer data;
};

PfSurface pf_surface_of_grid (PfGrid *grid);
PfSurface pf_surface_of_pixels (PfPixels *pixels);
PfSurface pf_surface_reading_grid (const PfGrid *grid);
PfSurface pf_surface_reading_pixels (const PfPixels *pixels);

/* Outside the bounds, cells read as 0 and writes are dropped. */
static inline PfCell
pf_surface_get (const PfSurface *surface, int32_t x, int32_t y)
{
  return pf_rect_contains (surface->bounds, x, y) ? surface->get (surface, x, y) : 0;
}

static inline void
pf_surface_set (const PfSurface *surface, int32_t x, int32_t y, PfCell value)
{
  if (pf_rect_contains (surface->bounds, x, y))
    surface->set (surface, x, y, value);
}
