/* The collision editor's gestures and commands, without the window. */
#include "pf-collision-layout.h"
#include "pf-collision-tools.h"
#include "pf-test-room.h"

typedef struct
{
  PfProject *project;
  PfCollisionTools tools;
} Bench;

static void
set_up (Bench *bench, gconstpointer data)
{
  *bench = (Bench){ pf_test_room_new ("megadrive", (PfPoint){ 0 }), { .kind = PF_KIND_SOLID } };
}

static void
tear_down (Bench *bench, gconstpointer data)
{
  g_assert_true (pf_node_check (bench->project, NULL, NULL));
  pf_collision_tools_clear (&bench->tools);
  pf_node_unref (bench->project);
}

static PfCollisionTouch
on (int32_t column, int32_t row)
{
  return (PfCollisionTouch){ { column * 8 + 4, row * 8 + 4 }, .slack_px = 2 };
}

static void
drag (Bench *bench, PfCollisionTool tool, PfCollisionTouch from, PfCollisionTouch to)
{
  bench->tools.tool = tool;
  pf_collision_tools_press (&bench->tools, bench->project, pf_test_scene (bench->project)->id,
                            from);
  pf_collision_tools_drag (&bench->tools, to);

  PfProject *draft = pf_collision_tools_release (&bench->tools);

  if (draft != NULL)
    PF_TAKE (bench->project, draft);
}

static void
draw (Bench *bench, PfShape shape, PfCollisionTouch from, PfCollisionTouch to)
{
  bench->tools.shape = shape;
  drag (bench, PF_COLLISION_DRAW, from, to);
}

static void
run (Bench *bench, PfCellsCommand command)
{
  pf_collision_tools_run (&bench->tools, command, bench->project,
                          pf_test_scene (bench->project)->id);
}

/* The scene's top left 8 x 4 cells. */
static void
assert_picture (const Bench *bench, const char *expected)
{
  g_autoptr (GString) picture = g_string_new (NULL);

  for (int32_t i = 0; i < 32; i++)
    g_string_append_printf (picture, i % 8 == 0 && i > 0 ? " %c" : "%c",
                            ".#23"[pf_test_kind_at (bench->project, i % 8, i / 8)]);
  g_assert_cmpstr (picture->str, ==, expected);
}

static void
test_shapes (Bench *bench, gconstpointer data)
{
  pf_test_edit_collision (bench->project)->bits = PF_CELL_BITS_2;
  draw (bench, PF_SHAPE_RECTANGLE, on (0, 0), on (4, 3));
  draw (bench, PF_SHAPE_FREEHAND, on (6, 0), on (6, 2));
  bench->tools.kind = 2;
  draw (bench, PF_SHAPE_FILL, on (1, 1), on (1, 1));
  assert_picture (bench, "#####.#. #222#.#. #222#.#. #####...");
  drag (bench, PF_COLLISION_ERASE, on (0, 1), on (7, 1));
  drag (bench, PF_COLLISION_PICK, on (0, 0), on (0, 0));
  draw (bench, PF_SHAPE_LINE, on (4, 0), on (7, 3));
  assert_picture (bench, "#####.#. .....#.. #222#.#. #####..#");
}

static void
test_selection (Bench *bench, gconstpointer data)
{
  draw (bench, PF_SHAPE_LINE, on (0, 0), on (1, 0));
  drag (bench, PF_COLLISION_SELECT, on (0, 0), on (2, 1));
  run (bench, PF_CELLS_INVERT);
  assert_picture (bench, "..#..... ###..... ........ ........");
  drag (bench, PF_COLLISION_MOVE, on (1, 1), on (2, 3));
  run (bench, PF_CELLS_FLIP_ACROSS);
  assert_picture (bench, "........ ........ .#...... .###....");
  draw (bench, PF_SHAPE_LINE, on (2, 0), on (2, 3));
  run (bench, PF_CELLS_CUT);
  drag (bench, PF_COLLISION_PASTE, on (6, 1), on (6, 1));
  assert_picture (bench, ".....##. .....### ........ ........");
  drag (bench, PF_COLLISION_SELECT, on (3, 3), on (3, 3));
  g_assert_null (bench->tools.selection);

  /* The border stays. */
  run (bench, PF_CELLS_INVERT);
  assert_picture (bench, "#####..# #####... ######## ########");
  g_assert_cmpint (pf_test_kind_at (bench->project, -1, 0), ==, 1);
}

static void
test_cancel (Bench *bench, gconstpointer data)
{
  drag (bench, PF_COLLISION_SELECT, on (0, 0), on (2, 1));
  bench->tools.tool = PF_COLLISION_MOVE;
  pf_collision_tools_press (&bench->tools, bench->project, pf_test_scene (bench->project)->id,
                            on (0, 0));
  pf_collision_tools_drag (&bench->tools, on (5, 0));
  g_assert_cmpint (bench->tools.selection->bounds.x, ==, 21);
  pf_collision_tools_cancel (&bench->tools);
  g_assert_cmpint (bench->tools.selection->bounds.x, ==, 16);
  g_assert_null (bench->tools.draft);
}

static void
test_over_scenery (Bench *bench, gconstpointer data)
{
  /* Erasing nothing leaves no hole for what comes later. */
  drag (bench, PF_COLLISION_ERASE, on (0, 1), on (7, 1));
  pf_test_tile (bench->project, PF_LAYER_FRONT, (PfRect){ 1, 1, 5, 2 }, PF_TEST_WOOD);
  drag (bench, PF_COLLISION_MARK_TILES, on (1, 1), on (1, 1));
  assert_picture (bench, "........ .#####.. .#####.. ........");
  drag (bench, PF_COLLISION_ERASE, on (3, 0), on (3, 3));
  assert_picture (bench, "........ .##.##.. .##.##.. ........");
  run (bench, PF_CELLS_FOLLOW_SCENERY);
  assert_picture (bench, "........ .#####.. .#####.. ........");
  drag (bench, PF_COLLISION_SELECT, on (0, 0), on (2, 3));
  run (bench, PF_CELLS_KEEP);

  PfCollisionTouch secondary = on (1, 1);

  secondary.secondary = TRUE;
  drag (bench, PF_COLLISION_MARK_TILES, secondary, secondary);
  assert_picture (bench, "........ .##..... .##..... ........");
}

static void
assert_marker (const Bench *bench, PfRect expected)
{
  const PfMarker *marker =
      pf_list_find (&pf_test_scene (bench->project)->markers, bench->tools.marker);
  const PfRect actual = { marker->x_px, marker->y_px, marker->width_px, marker->height_px };

  g_assert_cmpmem (&actual, sizeof actual, &expected, sizeof expected);
}

static void
test_markers (Bench *bench, gconstpointer data)
{
  const PfId scene = pf_test_scene (bench->project)->id;

  bench->tools.marker_kind = PF_MARKER_START;
  drag (bench, PF_COLLISION_ADD_MARKER, on (10, 10), on (10, 10));
  assert_marker (bench, (PfRect){ 80, 56 });
  g_assert_cmpuint (pf_test_scene (bench->project)->markers.len, ==, 1);

  const PfId start = bench->tools.marker;

  bench->tools.marker_kind = PF_MARKER_EXIT;
  drag (bench, PF_COLLISION_ADD_MARKER, on (24, 5), on (20, 2));
  assert_marker (bench, (PfRect){ 160, 16, 40, 32 });
  drag (bench, PF_COLLISION_MOVE_MARKER, on (22, 3), on (23, 5));
  assert_marker (bench, (PfRect){ 168, 32, 40, 32 });
  drag (bench, PF_COLLISION_MOVE_MARKER, (PfCollisionTouch){ { 208, 64 }, .slack_px = 2 },
        on (0, 9));
  assert_marker (bench, (PfRect){ 168, 32, 8, 48 });

  PfMarker *exit = pf_list_edit (&pf_test_edit_scene (bench->project)->markers, 1);

  exit->to_scene = scene;
  exit->to_marker = start;
  pf_marker_remove (bench->project, scene, start);
  g_assert_cmpint (pf_scene_find_marker (pf_test_scene (bench->project), PF_MARKER_EXIT)->to_marker,
                   ==, 0);
}

static void
test_joining_exits (Bench *bench, gconstpointer data)
{
  PfProject *draft = bench->project;
  const PfId shop = pf_test_scene (draft)->id;
  const PfId yard = pf_project_add_scene (draft, "Yard", NULL, (PfPoint){ 0 })->id;
  PfMarker *door = pf_marker_add (draft, shop, PF_MARKER_EXIT);
  PfMarker *gate = pf_marker_add (draft, yard, PF_MARKER_EXIT);
  PfMarker *hatch = pf_marker_add (draft, yard, PF_MARKER_EXIT);

  /* Either could be the way back. */
  pf_project_edit_scene (draft, yard)->player = 0;
  door->to_scene = yard;
  g_assert_null (pf_marker_join (draft, shop, door));
  g_assert_cmpint (pf_project_scene (draft, yard)->player, ==, pf_test_scene (draft)->player);

  gate->to_scene = shop;
  g_assert_true (pf_marker_join (draft, yard, gate) == door);
  g_assert_cmpint (door->to_marker, ==, gate->id);
  g_assert_cmpint (gate->to_marker, ==, door->id);

  /* The door is taken. */
  hatch->to_scene = shop;
  g_assert_null (pf_marker_join (draft, yard, hatch));
  g_assert_cmpint (door->to_marker, ==, gate->id);

  const PfMarker *trapdoor = pf_marker_add (draft, shop, PF_MARKER_EXIT);

  g_assert_true (pf_marker_join (draft, yard, hatch) == trapdoor);
  g_assert_cmpint (trapdoor->to_scene, ==, yard);
}

static void
test_layout (Bench *bench, gconstpointer data)
{
  const PfRect scene_px = { 0, 0, 320, 224 };
  const char *picture = "........ ........ ..##.... ..##....";
  g_autoptr (GError) error = NULL;

  draw (bench, PF_SHAPE_FILLED_RECTANGLE, on (2, 2), on (3, 3));

  g_autoptr (PfCollisionConst) old = pf_node_ref (pf_test_scene (bench->project)->collision);
  PfCollision *collision = pf_test_edit_collision (bench->project);

  collision->cell_width_px = 16;
  collision->cell_height_px = 4;
  g_assert_true (pf_collision_follow_layout (collision, old, scene_px, NULL));
  g_assert_cmpint (collision->cells->columns, ==, 32);
  g_assert_cmpint (collision->cells->rows, ==, 128);
  assert_picture (bench, picture);
  g_assert_true (pf_collision_cover_scene (collision, scene_px, NULL));
  g_assert_cmpint (collision->cells->columns, ==, 20);
  assert_picture (bench, picture);
  pf_collision_use_preset (bench->project, pf_test_scene (bench->project)->id);
  g_assert_true (pf_node_equal (pf_test_scene (bench->project)->collision, old));

  collision = pf_test_edit_collision (bench->project);
  collision->origin_x_px = -PF_MAX_SCENE_PX;
  g_assert_false (pf_collision_follow_layout (collision, old, scene_px, &error));
  g_assert_true (pf_node_equal (collision, old));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
#define ADD(name, func) g_test_add ("/collision-tools/" name, Bench, NULL, set_up, func, tear_down)
  ADD ("shapes", test_shapes);
  ADD ("selection", test_selection);
  ADD ("cancel", test_cancel);
  ADD ("over-scenery", test_over_scenery);
  ADD ("markers", test_markers);
  ADD ("joining-exits", test_joining_exits);
  ADD ("layout", test_layout);
  return g_test_run ();
}
