/* Follows docs/first-store.md in the real window, and takes its pictures. */
#include "pf-megadrive.h"
#include "pf-solids.h"
#include "pf-test-page.h"

#define FLOOR 7
#define WALL 16

/* A digit a pixel. The floor is left for the test to draw. */
static const char *const tiles[] = {
  "00888888 08444444 8444dddd 84dddddd 84dddddd 84dddddd 84444444 8ccccccc",
  "88888888 87777777 87666666 87655555 87666666 87666666 87666666 87666666",
  "87666666 87666666 87666666 87777777 8ccccccc 88888888 08111111 00888888",
  "00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000",
  "88888888 44444444 dddddddd ddddd4dd dddd4ddd dddddddd 44444444 cccccccc",
  "88888888 77777777 66666666 55555555 66666666 66677666 66744766 66744766",
  "66677666 66666666 66666666 77777777 cccccccc 88888888 11111111 88888888",
  "00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000",
  "22222288 33333328 11111128 22222228 88888888 dddddd48 44444448 ccccccc8",
  "88888888 77777778 66666678 55555678 66666678 66666678 66666678 66666678",
  "66666678 66666678 66666678 77777778 ccccccc8 88888888 11111180 88888800",
  "88422222 84333333 83111111 82222222 88888888 dddddddd 44444444 cccccccc",
  "88888800 44444380 88888380 b8bb8380 b88b8380 b8bb8380 88888380 33333280",
  "00888888 08444444 08488888 0848bb8b 08488b8b 0848bb8b 08488888 08333333",
  "22222280 33333280 41613280 11113280 41513280 11113280 33333280 22222280",
  "08222222 08433333 08434141 08431111 08434141 08431111 08433333 08222222",
  "22222222 22222222 22f22222 22222222 22222222 222222e2 22222222 22222222",
  "88888888 eeeeeeee 77777777 11111111 11111111 11111111 ffffffff 88888888",
};

static PfProject *
new_store (void)
{
  PfProject *store = pf_project_new_from_preset (&pf_megadrive, NULL);
  PfTileset *tileset = pf_list_edit (&store->tilesets, 0);

  pf_list_clear (&tileset->tiles);
  for (gsize tile = 0; tile < G_N_ELEMENTS (tiles); tile++)
    {
      PfPixels *pixels = pf_list_append (&tileset->tiles, pf_pixels_new (8, 8));

      for (int i = 0; i < 64; i++)
        pixels->data[i] = g_ascii_xdigit_value (tiles[tile][i + i / 8]);
    }
  return store;
}

static void
choose_color (int value)
{
  static int chosen = 1;

  for (; chosen != value; chosen += chosen < value ? 1 : -1)
    pf_gui_key (chosen < value ? "bracketright" : "bracketleft");
}

static void
draw_floor_tile (void)
{
  pf_gui_show (PF_AREA_ART);
  for (int tile = 0; tile < FLOOR; tile++)
    pf_gui_key ("period");
  pf_gui_key ("shift+u");
  choose_color (3);
  pf_gui_drag (pf_gui_canvas (), 0.5, 0.5, 7.5, 7.5);
  pf_gui_key ("l");
  choose_color (2);
  pf_gui_drag (pf_gui_canvas (), 0.5, 7.5, 7.5, 7.5);
  pf_gui_drag (pf_gui_canvas (), 7.5, 0.5, 7.5, 7.5);
  choose_color (4);
  pf_gui_drag (pf_gui_canvas (), 1.5, 2.5, 2.5, 1.5);
  pf_gui_fill ("first_tile", "101");
  pf_gui_screenshot ("first-store-tile");
}

static void
paint_room (void)
{
  pf_gui_show (PF_AREA_SCENERY);
  pf_gui_click ("Plane B");
  pick_tiles (FLOOR, FLOOR);
  pf_gui_key ("f");
  click (20, 20);
  pick_tiles (WALL, WALL);
  pf_gui_key ("p");
  drag (0, 0, 39, 1);
  pick_tiles (WALL + 1, WALL + 1);
  drag (0, 2, 39, 2);
  pf_gui_click ("Plane A");
  g_assert_cmphex (
      color_at (30, 20), ==,
      pf_machine_range_rgb (&pf_megadrive,
                            pf_megadrive.layer_colors (project (), scene (), PF_LAYER_BACK, 0), 3));
}

static void
build_counter (PfPoint corner)
{
  g_autoptr (PfGrid) counter = pf_test_grid (PF_COUNTER);

  pf_gui_key ("b");
  PF_RECT_FOR_EACH (x, y, pf_grid_bounds (counter))
    {
      const PfCell cell = pf_grid_get (counter, x, y);
      const int32_t first = x;

      while (pf_grid_get (counter, x + 1, y) == cell)
        x++;
      pick_tiles (pf_cell_tile (cell), pf_cell_tile (cell));
      drag (corner.x + first, corner.y + y, corner.x + x, corner.y + y);
    }
  ASSERT_SHOWS (corner.x, corner.y, PF_COUNTER);
}

static void
show_closely (const char *picture, int32_t x, int32_t y)
{
  PfCanvas *canvas = PF_CANVAS (pf_gui_canvas ());

  pf_canvas_zoom_by (canvas, 3);
  pf_canvas_center_on (canvas, px (x), px (y));
  pf_gui_move (pf_gui_canvas (), px (x + 5), px (y));
  pf_gui_screenshot (picture);
  pf_canvas_fit (canvas);
}

static void
make_it_solid (void)
{
  pf_gui_show (PF_AREA_COLLISION);
  pf_gui_key ("p");
  drag (0, 0, 39, 2);
  drag (16, 5, 23, 6);
  drag (22, 3, 23, 4);
  pf_gui_key ("s");
  click (19, 16);
  pf_gui_click ("Hidden by scenery");
  pf_gui_screenshot ("first-store-finding");
  pf_gui_click ("Make Cells Solid");
  pf_gui_find ("Nothing is wrong anywhere that the player can go.");
}

static gboolean
is_solid (int32_t column, int32_t row)
{
  const PfPoint cell = pf_collision_cell_at (scene ()->collision, (PfPoint){ column * 8, row * 8 });
  uint8_t kind;

  pf_scene_read_kinds (project (), scene (), (PfRect){ cell.x, cell.y, 1, 1 }, &kind);
  return kind != 0;
}

static void
give_the_counter_its_collision (void)
{
  pf_gui_show (PF_AREA_SCENERY);
  pf_gui_key ("r");
  click (17, 5);
  pf_gui_click ("Take Collision");
  pf_gui_key ("alt+Right");
  g_assert_false (is_solid (16, 5));
  g_assert_true (is_solid (24, 5));
  pf_gui_key ("ctrl+z");
  pf_gui_show (PF_AREA_COLLISION);
}

static void
walk_to (const char *key, PfId room)
{
  pf_gui_hold (key, TRUE);
  PF_GUI_WAIT_FOR (scene ()->id == room);
  pf_gui_hold (key, FALSE);
}

static void
add_back_room (void)
{
  const PfId shop = scene ()->id;

  pf_gui_key ("d");
  drag (39, 13, 39, 19);
  pf_gui_click ("New Scene");
  pf_gui_click ("Mega Drive room");
  PF_GUI_WAIT_FOR (scene ()->id != shop);

  const PfId back_room = scene ()->id;

  pf_gui_show (PF_AREA_SCENERY);
  pf_gui_key ("1");
  pick_tiles (FLOOR, FLOOR);
  pf_gui_key ("f");
  click (20, 20);
  pf_gui_show (PF_AREA_COLLISION);
  pf_gui_key ("d");
  drag (0, 13, 0, 19);
  pf_gui_pick ("to_scene", "Scene");
  pf_gui_find ("Nothing is wrong anywhere that the player can go.");
  pf_gui_screenshot ("first-store-door");

  pf_gui_click ("walk");
  walk_to ("Left", shop);
  g_assert_cmpint (pf_session_get_view (pf_gui_session ())->figure.at_px.x, >, 160);
  walk_to ("Right", back_room);
  g_assert_cmpint (pf_session_get_view (pf_gui_session ())->figure.at_px.x, <, 144);
  pf_gui_key ("Escape");
  pf_gui_wait_for_problems ();
  g_assert_cmpuint (pf_session_get_problems (pf_gui_session ())->len, ==, 0);
}

static void
test_first_store (void)
{
  g_autoptr (PfProject) store = new_store ();

  pf_gui_open_project (store);
  draw_floor_tile ();
  paint_room ();
  build_counter ((PfPoint){ 6, 12 });
  pf_gui_key ("r");
  drag (6, 12, 13, 17);
  show_closely ("first-store-counter", 10, 15);
  pf_gui_key ("ctrl+p");
  answer_name ("Counter");
  pf_gui_key ("Delete");
  pf_gui_click ("Counter");
  click (20, 4);
  ASSERT_SHOWS (16, 1, PF_COUNTER);
  ASSERT_SHOWS (6, 17, "......../");

  pf_gui_key ("g");
  pf_gui_click ("hint-button");
  pf_gui_click_at (pf_gui_canvas (), 148, 39);
  pf_gui_key ("h");
  drag (16, 4, 23, 4);
  show_closely ("first-store-priority", 20, 6);
  make_it_solid ();
  give_the_counter_its_collision ();
  add_back_room ();

  pf_gui_key ("ctrl+e");
  pf_gui_fill ("folder", "shop");
  pf_gui_click ("patterns.s");
  PF_GUI_WAIT_FOR (!gtk_spinner_get_spinning (GTK_SPINNER (pf_gui_find ("working"))));
  pf_gui_screenshot ("first-store-export");
  pf_gui_click ("accept");
  PF_GUI_WAIT_FOR (pf_gui_peek ("accept") == NULL && pf_gui_peek ("Cancel") == NULL);
  pf_assert_counter_exported (pf_test_scratch ("shop"));

  /* The floor tile's first three rows, four bits a pixel. */
  static const uint16_t floor[] = { 0x3333, 0x3332, 0x3343, 0x3332, 0x3433, 0x3332 };
  g_autoptr (GBytes) bytes = pf_test_assemble (pf_test_scratch ("shop/all.s"));

  pf_test_find_words (bytes, floor, G_N_ELEMENTS (floor));
  pf_gui_close ();
}

int
main (int argc, char **argv)
{
  pf_gui_init (&argc, &argv);
  g_test_add_func ("/first-store/walkthrough", test_first_store);
  return pf_gui_run ();
}
