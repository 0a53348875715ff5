#include "pf-grid.h"
#include "pf-test.h"

enum
{
  COLUMNS = 301,
  ROWS = 77
};

static PfRect
random_area (GRand *random)
{
  return (PfRect){ g_rand_int_range (random, -20, COLUMNS), g_rand_int_range (random, -20, ROWS),
                   g_rand_int_range (random, 1, 60), g_rand_int_range (random, 1, 60) };
}

static void
assert_holds (const PfGrid *grid, PfRect area, const PfCell *plain)
{
  g_autoptr (PfGrid) cut = pf_grid_cut (grid, area);

  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      g_assert_cmphex (pf_grid_get (cut, x - area.x, y - area.y), ==,
                       pf_rect_contains (pf_grid_bounds (grid), x, y) ? plain[y * COLUMNS + x] : 0);
}

static void
test_acts_as_an_array (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (PfGrid) grid = pf_grid_new (COLUMNS, ROWS);
  g_autofree PfCell *plain = g_new0 (PfCell, COLUMNS * ROWS);

  for (int round = 0; round < 200; round++)
    {
      const PfRect area = random_area (random);
      const PfRect inside = pf_rect_intersect (area, pf_grid_bounds (grid));
      g_autofree PfCell *cells = g_new (PfCell, area.width * area.height);
      g_autofree PfCell *plain_before = g_memdup2 (plain, sizeof (PfCell) * COLUMNS * ROWS);
      g_autoptr (PfGrid) before = pf_node_copy (grid);

      for (int i = 0; i < area.width * area.height; i++)
        {
          const int x = area.x + i % area.width, y = area.y + i / area.width;

          cells[i] = round * 4000 + i + 1;
          if (pf_rect_contains (inside, x, y))
            plain[y * COLUMNS + x] = cells[i];
        }
      pf_grid_write (grid, area, cells);

      const PfRect covered = pf_rect_intersect (pf_grid_difference (before, grid), inside);

      g_assert_cmpint (covered.width * covered.height, ==, inside.width * inside.height);
      assert_holds (grid, area, plain);
      assert_holds (grid, random_area (random), plain);
      assert_holds (before, area, plain_before);
    }
}

static void
test_size_limit (void)
{
  g_assert_true (pf_grid_check_size (PF_MAX_GRID_SIDE, PF_MAX_GRID_CELLS / PF_MAX_GRID_SIDE, NULL));
  g_assert_false (pf_grid_check_size (PF_MAX_GRID_SIDE + 1, 1, NULL));
  g_assert_false (pf_grid_check_size (PF_MAX_GRID_SIDE, PF_MAX_GRID_SIDE, NULL));
  g_assert_false (pf_grid_check_size (-1, 1, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/grid/acts-as-an-array", test_acts_as_an_array);
  g_test_add_func ("/grid/size-limit", test_size_limit);
  return g_test_run ();
}
