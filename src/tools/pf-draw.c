#include "pf-draw.h"

static void
paint_value (const PfInk *ink, const PfSurface *surface, int32_t x, int32_t y)
{
  pf_surface_set (surface, x, y, ink->value);
}

static void
paint_bits (const PfInk *ink, const PfSurface *surface, int32_t x, int32_t y)
{
  pf_surface_set (surface, x, y,
                  (pf_surface_get (surface, x, y) & ~ink->bits) | (ink->value & ink->bits));
}

PfInk
pf_ink_value (PfCell value)
{
  return (PfInk){ .paint = paint_value, .value = value, .bits = PF_ALL_BITS };
}

PfInk
pf_ink_bits (PfCell value, PfCell bits)
{
  return (PfInk){ .paint = paint_bits, .value = value, .bits = bits };
}

/* A surface that can only be written inside a selection. */
typedef struct
{
  PfSurface surface;
  const PfSurface *whole;
  const PfMarquee *within;
} Stencil;

static PfCell
get_through (const PfSurface *surface, int32_t x, int32_t y)
{
  const Stencil *stencil = (const Stencil *) surface;

  return stencil->whole->get (stencil->whole, x, y);
}

static void
set_through (const PfSurface *surface, int32_t x, int32_t y, PfCell value)
{
  const Stencil *stencil = (const Stencil *) surface;

  if (pf_marquee_contains (stencil->within, x, y))
    stencil->whole->set (stencil->whole, x, y, value);
}

static int32_t
sign (int32_t value)
{
  return (value > 0) - (value < 0);
}

/* @step of @steps along @distance, to the nearest cell. */
static int32_t
part_of (int32_t distance, int32_t step, int32_t steps)
{
  return sign (distance)
         * (int32_t) (((int64_t) ABS (distance) * step * 2 + steps) / MAX (steps * 2, 1));
}

static void
draw_line (const PfSurface *surface, const PfInk *ink, PfPoint from, PfPoint to, gboolean clipped)
{
  const int32_t across = to.x - from.x, down = to.y - from.y;
  const int32_t steps = MAX (ABS (across), ABS (down));

  for (int32_t step = 0; step <= steps; step++)
    {
      const int32_t x = from.x + part_of (across, step, steps);
      const int32_t y = from.y + part_of (down, step, steps);

      if (!clipped || pf_rect_contains (surface->bounds, x, y))
        ink->paint (ink, surface, x, y);
    }
}

static void
draw_rectangle (const PfSurface *surface, const PfInk *ink, PfRect area, gboolean filled)
{
  const PfRect hole = { area.x + 1, area.y + 1, filled ? 0 : area.width - 2, area.height - 2 };
  const PfRect visible = pf_rect_intersect (area, surface->bounds);

  PF_RECT_FOR_EACH (x, y, visible)
    {
      if (pf_rect_contains (hole, x, y))
        x = hole.x + hole.width - 1;
      else
        ink->paint (ink, surface, x, y);
    }
}

static void
draw_fill (const PfSurface *surface, const PfInk *ink, PfPoint at, const PfMarquee *within)
{
  g_autoptr (PfMarquee) region = pf_marquee_new_connected (surface, at, PF_ALL_BITS, within);

  if (region != NULL)
    pf_draw_marquee (surface, ink, region);
}

void
pf_draw (const PfSurface *surface, const PfInk *ink, PfShape shape, PfPoint from, PfPoint to,
         const PfMarquee *within)
{
  const Stencil stencil = { { surface->bounds, get_through, set_through, NULL }, surface, within };
  const PfSurface *target = within != NULL ? &stencil.surface : surface;

  if (shape == PF_SHAPE_FILL)
    draw_fill (target, ink, to, within);
  else if (shape == PF_SHAPE_FREEHAND || shape == PF_SHAPE_LINE)
    draw_line (target, ink, from, to, shape == PF_SHAPE_LINE);
  else
    draw_rectangle (target, ink, pf_rect_spanning (from, to), shape == PF_SHAPE_FILLED_RECTANGLE);
}

void
pf_draw_marquee (const PfSurface *surface, const PfInk *ink, const PfMarquee *selection)
{
  const PfRect area =
      selection != NULL ? pf_rect_intersect (selection->bounds, surface->bounds) : surface->bounds;

  PF_RECT_FOR_EACH (x, y, area)
    if (selection == NULL || pf_marquee_contains (selection, x, y))
      ink->paint (ink, surface, x, y);
}

PfPoint
pf_shape_constrain (PfShape shape, PfPoint from, PfPoint to)
{
  const int32_t across = to.x - from.x, down = to.y - from.y;
  const int32_t side = MAX (ABS (across), ABS (down));

  if (shape == PF_SHAPE_FILL)
    return to;
  if ((shape == PF_SHAPE_LINE || shape == PF_SHAPE_FREEHAND)
      && MIN (ABS (across), ABS (down)) * 2 < side)
    return ABS (across) == side ? (PfPoint){ to.x, from.y } : (PfPoint){ from.x, to.y };
  return (PfPoint){ from.x + (across < 0 ? -side : side), from.y + (down < 0 ? -side : side) };
}
