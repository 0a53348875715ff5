/* The exported tables, as the command line writes them and an assembler reads them. */
#include "pf-bytes.h"
#include "pf-project-file.h"
#include "pf-test-room.h"

static GBytes *
export_table (const PfProject *project, const char *file)
{
  const char *path = pf_test_scratch ("room.playfield"), *folder = pf_test_scratch ("out");
  g_autofree char *source = g_build_filename (folder, file, NULL);

  g_assert_true (pf_project_save (project, path, NULL));
  g_assert_cmpint (pf_test_cli (NULL, NULL, "export", path, "-o", folder), ==, 0);
  return pf_test_assemble (source);
}

static void
test_default_layout (void)
{
  g_autoptr (PfProject) project = pf_test_room_new ("megadrive", (PfPoint){ 0 });

  pf_test_paint (project, (PfRect){ 31 - 16, 3, 8, 1 }, 1);

  g_autoptr (GBytes) table = export_table (project, "collision.s");
  g_autofree char *text = pf_test_read_text (pf_test_scratch ("out/collision.s"));
  const uint8_t *row = (const uint8_t *) g_bytes_get_data (table, NULL) + 8 * (16 + 3);

  g_assert_cmpuint (g_bytes_get_size (table), ==, 512);
  g_assert_cmphex (pf_get_long (row), ==, 0x8000FFFF);
  g_assert_cmphex (pf_get_long (row + 4), ==, 0xFF00007F);
  g_assert_true (g_regex_match_simple ("\\$8000FFFF,\\$FF00007F\\s+; #{16}\\.{15}#{8}\\.{17}#{8}$",
                                       text, G_REGEX_MULTILINE, 0));
}

/* A grid of 9 x 2 cells with kinds 1 and 2 at the start of its top row, and 3 in its last cell. */
static void
test_layouts (void)
{
  static const struct
  {
    PfCellBits bits;
    PfCollisionUnit unit;
    gboolean high_bit_first, by_column;
    const char *hex;
  } cases[] = {
    { PF_CELL_BITS_1, PF_UNIT_LONG, FALSE, FALSE, "0000000300000100" },
    { PF_CELL_BITS_1, PF_UNIT_LONG, TRUE, FALSE, "c000000000800000" },
    { PF_CELL_BITS_1, PF_UNIT_WORD, FALSE, FALSE, "00030100" },
    { PF_CELL_BITS_1, PF_UNIT_BYTE, FALSE, FALSE, "03000001" },
    { PF_CELL_BITS_1, PF_UNIT_BYTE, TRUE, TRUE, "80800000000000004000" },
    { PF_CELL_BITS_2, PF_UNIT_LONG, FALSE, FALSE, "0000000900030000" },
    { PF_CELL_BITS_2, PF_UNIT_WORD, TRUE, FALSE, "600000000000c000" },
    { PF_CELL_BITS_4, PF_UNIT_BYTE, FALSE, FALSE, "21000000000000000003" },
    { PF_CELL_BITS_8, PF_UNIT_WORD, TRUE, TRUE, "010002000000000000000000000000000003" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PfProject) project = pf_test_room_new ("megadrive", (PfPoint){ 0 });
      g_autoptr (GString) hex = g_string_new (NULL);
      PfCollision *collision = pf_test_edit_collision (project);
      PfExportSettings *export = PF_EDIT (project->export);
      PfGrid *cells = pf_grid_new (9, 2);

      pf_grid_set (cells, 0, 0, 1);
      pf_grid_set (cells, 1, 0, 2);
      pf_grid_set (cells, 8, 1, 3);
      PF_TAKE (collision->cells, cells);
      collision->border_solid = FALSE;
      collision->bits = cases[i].bits;
      export->collision_unit = cases[i].unit;
      export->collision_high_bit_first = cases[i].high_bit_first;
      export->collision_by_column = cases[i].by_column;

      g_autoptr (GBytes) table = export_table (project, "collision.s");
      const uint8_t *bytes = g_bytes_get_data (table, NULL);

      /* An odd length may or may not be padded. */
      for (gsize j = 0; j < (g_bytes_get_size (table) + 1) / 2 * 2; j++)
        g_string_append_printf (hex, "%02x", j < g_bytes_get_size (table) ? bytes[j] : 0);
      g_assert_cmpstr (hex->str, ==, cases[i].hex);
    }
}

static void
test_markers (void)
{
  g_autoptr (PfProject) project = pf_test_room_new ("megadrive", (PfPoint){ 0 });
  const PfId yard = pf_project_add_scene (project, "Yard", NULL, (PfPoint){ 0 })->id;
  PfMarker *exit = pf_test_add_marker (project, PF_MARKER_EXIT, (PfRect){ -8, 70000, 16, 24 });

  exit->to_scene = yard;
  pf_string_set (&exit->name, "door\n\tdc.w 1 ; é");

  g_autoptr (GBytes) table = export_table (project, "markers.s");
  const uint8_t *bytes = g_bytes_get_data (table, NULL), *second = bytes + 2 + 28;
  const int32_t longs[] = { -8, 70000, 16, 24, (320 - 16) / 2, (224 - 32) / 2 };

  g_assert_cmpuint (g_bytes_get_size (table), ==, 2 + 2 * 28);
  g_assert_cmpint (pf_get_word (bytes), ==, 2);
  g_assert_cmphex (pf_get_long (bytes + 2), ==, PF_MARKER_START << 16 | 0xFFFF);
  g_assert_cmphex (pf_get_long (second), ==, PF_MARKER_EXIT << 16 | 1);
  for (gsize i = 0; i < G_N_ELEMENTS (longs); i++)
    g_assert_cmpint ((int32_t) pf_get_long (second + 4 + 4 * i), ==, longs[i]);
}

/* Games refer to these. */
static void
test_labels (void)
{
  static const char *const labels[] = {
    "ShopCollision",     "ShopCollisionColumns",
    "ShopCollisionRows", "ShopCollisionLineBytes",
    "ShopCollisionX",    "ShopCollisionY",
    "ShopKindHazard",    "ShopMarkers",
    "ShopMarkerDoor",    "ShopWalk",
  };
  g_autoptr (PfProject) project = pf_test_room_new ("megadrive", (PfPoint){ 0 });
  g_autoptr (GString) game = g_string_new ("\tinclude\tall.s\n");
  const char *source = pf_test_scratch ("out/game.s");

  pf_string_set (&pf_test_edit_scene (project)->name, "Shop");
  pf_string_set (&pf_test_add_marker (project, PF_MARKER_EXIT, (PfRect){ 0, 0, 8, 8 })->name,
                 "Door");
  pf_test_edit_collision (project)->bits = PF_CELL_BITS_2;
  g_bytes_unref (export_table (project, "all.s"));
  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    g_string_append_printf (game, "\tdc.l\t%s\n", labels[i]);
  g_assert_true (g_file_set_contents (source, game->str, -1, NULL));
  g_bytes_unref (pf_test_assemble (source)); /* which fails on an undefined label */
}

static void
test_kind_too_high (void)
{
  g_autoptr (PfProject) project = pf_test_room_new ("megadrive", (PfPoint){ 0 });
  const char *path = pf_test_scratch ("room.playfield");
  g_autofree char *message = NULL;

  pf_test_edit_collision (project)->bits = PF_CELL_BITS_2;
  pf_test_paint (project, (PfRect){ 3, 4, 1, 1 }, 4);
  g_assert_true (pf_project_save (project, path, NULL));
  g_assert_cmpint (pf_test_cli (NULL, &message, "export", path, "-o", pf_test_scratch ("out")), ==,
                   1);
  g_assert_nonnull (strstr (message, "at 24, 32: collision kinds above 3"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/collision-export/default-layout", test_default_layout);
  g_test_add_func ("/collision-export/layouts", test_layouts);
  g_test_add_func ("/collision-export/markers", test_markers);
  g_test_add_func ("/collision-export/labels", test_labels);
  g_test_add_func ("/collision-export/kind-too-high", test_kind_too_high);
  return g_test_run ();
}
