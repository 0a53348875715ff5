#include "pf-test-scenery.h"

#define SIDE 24

static PfPoint
random_point (GRand *rand)
{
  const int32_t x = g_rand_int_range (rand, 0, SIDE);

  return (PfPoint){ x, g_rand_int_range (rand, 0, SIDE) };
}

static PfGrid *
random_grid (GRand *rand, int32_t values)
{
  PfGrid *grid = pf_grid_new (SIDE, SIDE);

  PF_RECT_FOR_EACH (x, y, pf_grid_bounds (grid))
    pf_grid_set (grid, x, y, g_rand_int_range (rand, 0, values));
  return grid;
}

static void
count_visit (const PfInk *ink, const PfSurface *surface, int32_t x, int32_t y)
{
  pf_surface_set (surface, x, y, pf_surface_get (surface, x, y) + 1);
}

static PfGrid *
visits (PfShape shape, PfPoint from, PfPoint to, const PfMarquee *within)
{
  PfGrid *grid = pf_grid_new (SIDE, SIDE);
  const PfSurface surface = pf_surface_of_grid (grid);

  pf_draw (&surface, &(PfInk){ .paint = count_visit }, shape, from, to, within);
  return grid;
}

static void
test_lines (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int round = 0; round < 500; round++)
    {
      const PfPoint a = random_point (rand), b = random_point (rand);
      g_autoptr (PfGrid) grid = visits (round % 2 ? PF_SHAPE_LINE : PF_SHAPE_FREEHAND, a, b, NULL);
      const int32_t steps = MAX (ABS (b.x - a.x), ABS (b.y - a.y));
      const gboolean steep = ABS (b.y - a.y) == steps;
      PfCell in_step[SIDE] = { 0 };
      int32_t count = 0;

      PF_RECT_FOR_EACH (x, y, pf_grid_bounds (grid))
        if (pf_grid_get (grid, x, y) != 0)
          {
            count++;
            in_step[steep ? y : x] += pf_grid_get (grid, x, y);
            g_assert_cmpuint (in_step[steep ? y : x], ==, 1);
            /* No more than half a cell from the true line. */
            g_assert_cmpint (ABS ((x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x)) * 2, <=,
                             steps);
          }
      g_assert_cmpint (count, ==, steps + 1);
      g_assert_true (pf_grid_get (grid, a.x, a.y) && pf_grid_get (grid, b.x, b.y));
    }
}

static void
test_rectangles (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (int round = 0; round < 200; round++)
    {
      const PfPoint near = random_point (rand), a = { near.x - 4, near.y + 4 };
      const PfPoint b = random_point (rand);
      const PfRect area = pf_rect_spanning (a, b);
      g_autoptr (PfGrid) mask = random_grid (rand, 4);
      g_autoptr (PfMarquee) within = pf_marquee_new_mask (mask, (PfPoint){ 0 });
      g_autoptr (PfGrid) outline = visits (PF_SHAPE_RECTANGLE, a, b, NULL);
      g_autoptr (PfGrid) filled = visits (PF_SHAPE_FILLED_RECTANGLE, a, b, within);

      PF_RECT_FOR_EACH (x, y, pf_grid_bounds (mask))
        {
          const gboolean inside = pf_rect_contains (area, x, y);

          g_assert_cmpint (pf_grid_get (filled, x, y), ==, inside && pf_grid_get (mask, x, y));
          g_assert_cmpint (pf_grid_get (outline, x, y), ==,
                           inside && (x == a.x || x == b.x || y == a.y || y == b.y));
        }
    }
}

static void
flood_by_recursion (PfGrid *grid, int32_t x, int32_t y, PfCell old)
{
  if (!pf_rect_contains (pf_grid_bounds (grid), x, y) || pf_grid_get (grid, x, y) != old)
    return;
  pf_grid_set (grid, x, y, 9);
  for (int way = -1; way <= 1; way += 2)
    {
      flood_by_recursion (grid, x + way, y, old);
      flood_by_recursion (grid, x, y + way, old);
    }
}

static void
test_fill (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  const PfInk ink = pf_ink_value (9);

  for (int round = 0; round < 200; round++)
    {
      g_autoptr (PfGrid) grid = random_grid (rand, 2);
      g_autoptr (PfGrid) wanted = pf_node_copy (grid);
      const PfSurface surface = pf_surface_of_grid (grid);
      const PfPoint at = random_point (rand);

      flood_by_recursion (wanted, at.x, at.y, pf_grid_get (grid, at.x, at.y));
      pf_draw (&surface, &ink, PF_SHAPE_FILL, at, at, NULL);
      g_assert_true (pf_node_equal (grid, wanted));
    }
}

static void
add_edge (PfPoint from, PfPoint to, gpointer length)
{
  *(int32_t *) length += to.x - from.x + to.y - from.y;
}

static void
test_combine (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (int round = 0; round < 100; round++)
    {
      g_autoptr (PfGrid) grid = random_grid (rand, 3);
      const PfSurface surface = pf_surface_reading_grid (grid);
      const PfPoint at = random_point (rand);
      const PfRect area = pf_rect_spanning (at, random_point (rand));
      g_autoptr (PfMarquee) same = pf_marquee_new_same (&surface, at, PF_ALL_BITS);
      g_autoptr (PfMarquee) box = pf_marquee_new_rect (&surface, area);
      g_autoptr (PfMarquee) result = pf_marquee_combine (same, box, round % 4);
      int32_t outline = 0, sides = 0;

      PF_RECT_FOR_EACH (x, y, surface.bounds)
        {
          const gboolean a = pf_grid_get (grid, x, y) == pf_grid_get (grid, at.x, at.y);
          const gboolean b = pf_rect_contains (area, x, y);
          const gboolean wanted[] = { b, a || b, a && !b, a && b };

          g_assert_cmpint (pf_marquee_contains (result, x, y), ==, wanted[round % 4]);
          for (int way = -1; way <= 1 && wanted[round % 4]; way += 2)
            sides += !pf_marquee_contains (result, x + way, y)
                     + !pf_marquee_contains (result, x, y + way);
        }
      pf_marquee_outline (result, surface.bounds, add_edge, &outline);
      g_assert_cmpint (outline, ==, sides);
    }
}

static void
assert_grid (const PfGrid *grid, const char *picture)
{
  g_autoptr (PfGrid) wanted = pf_test_grid (picture);

  g_assert_true (pf_node_equal (grid, wanted));
}

static void
test_clips (void)
{
  g_autoptr (PfGrid) grid = pf_test_grid ("12../3499/..../");
  g_autoptr (PfGrid) mask = pf_test_grid ("11/1./");
  g_autoptr (PfMarquee) corner = pf_marquee_new_mask (mask, (PfPoint){ 0 });
  const PfSurface surface = pf_surface_of_grid (grid);
  g_autoptr (PfMarquee) moved = pf_marquee_move (corner, &surface, (PfPoint){ 1, 1 }, 0);

  assert_grid (grid, "..../.129/.3../");

  g_autoptr (PfMarquee) flipped = pf_marquee_flip (moved, &surface, FALSE, 0, 0);

  assert_grid (grid, "..../.219/..3./");
  g_assert_true (pf_marquee_contains (flipped, 2, 2) && !pf_marquee_contains (flipped, 1, 2));
}

static void
test_constrain (void)
{
  const PfPoint from = { 5, 5 };

  g_assert_cmpint (pf_shape_constrain (PF_SHAPE_LINE, from, (PfPoint){ 15, 7 }).y, ==, 5);
  g_assert_cmpint (pf_shape_constrain (PF_SHAPE_LINE, from, (PfPoint){ 15, -3 }).y, ==, -5);
  g_assert_cmpint (pf_shape_constrain (PF_SHAPE_RECTANGLE, from, (PfPoint){ 15, 7 }).y, ==, 15);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/grid-tools/lines", test_lines);
  g_test_add_func ("/grid-tools/rectangles", test_rectangles);
  g_test_add_func ("/grid-tools/fill", test_fill);
  g_test_add_func ("/grid-tools/combine", test_combine);
  g_test_add_func ("/grid-tools/clips", test_clips);
  g_test_add_func ("/grid-tools/constrain", test_constrain);
  return g_test_run ();
}
