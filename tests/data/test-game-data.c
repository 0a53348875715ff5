/* Single files of a game's data: what is imported in a layout exports in it as the same bytes. */
#include "pf-test-data.h"

static const char *
write_random (const char *name, gsize size, uint8_t mask)
{
  g_autofree uint8_t *bytes = g_malloc (size);

  for (gsize i = 0; i < size; i++)
    bytes[i] = g_test_rand_int () & mask;
  return pf_test_write (name, bytes, (gssize) size);
}

static void
assert_exported (const char *project, const char *listing, const char *source)
{
  g_autofree char *name = g_strdup_printf ("data/%s.bin", listing);
  g_autoptr (GBytes) expected = pf_test_read (source);

  cli_ok ("export", project, "-o", pf_test_scratch ("data"), "--format", "bin");

  g_autoptr (GBytes) exported = pf_test_read (pf_test_scratch (name));

  if (!bytes_contain (exported, g_bytes_get_data (expected, NULL), g_bytes_get_size (expected)))
    pf_test_assert_bytes (exported, expected);
}

static void
test_bob_layouts (void)
{
  /* One 16 x 2 BOB of two planes, in which a pixel of each row is opaque though its planes are 0.
   */
  static const struct
  {
    const char *planes, *mask, *more, *words;
  } cases[] = {
    { "sequence", "last", "--no-shift-word", "$0F0F,$8080,$00FF,$8100,$1FFF,$8181" },
    { "interleaved", "last", "--no-shift-word", "$0F0F,$00FF,$8080,$8100,$1FFF,$8181" },
    { "interleaved", "interleaved", "--no-shift-word",
      "$0F0F,$00FF,$8080,$8100,$1FFF,$1FFF,$8181,$8181" },
    { "sequence", "last", "--mask-inverted", "$0F0F,$8080,$00FF,$8100,$E000,$7E7E" },
    { "sequence", "last", "--shift-word", "$0F0F,0,$8080,0,$00FF,0,$8100,0,$1FFF,0,$8181,0" },
  };
  const char *path = pf_test_scratch ("p.playfield");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (" dc.w ", cases[i].words, NULL);

      cli_ok ("import", pf_test_write ("bob.s", text, -1), "--target", "amiga", "--as", "sprite",
              "--frame", "16x2", "--depth", "2", "--planes", cases[i].planes, "--mask",
              cases[i].mask, cases[i].more, "-o", path);

      g_autoptr (PfProject) project = load (path);
      const PfPixels *frame = pf_list_get (&pf_project_sprite_numbered (project, 3)->frames, 0);

      g_assert_cmpmem (frame->data, 32,
                       "\0\0\0\100\1\1\1\1\2\2\2\2\3\3\3\3"
                       "\3\0\0\0\0\0\0\2\1\0\0\0\0\0\0\100",
                       32);
    }
}

static void
test_every_bob_layout_comes_back (void)
{
  static const char *const planes[] = { "sequence", "interleaved" }, *const masks[] = {
    "last", "interleaved", "absent"
  };
  const char *first = pf_test_scratch ("first.playfield"),
             *second = pf_test_scratch ("second.playfield");
  const char *bobs = pf_test_scratch ("layout/aliens.bin");

  cli_ok ("import", write_random ("bob", 2 * (gsize) 384, 0xFF), "--target", "amiga", "--as",
          "sprite", "-o", first);
  for (int i = 0; i < 24; i++)
    {
#define LAYOUT                                                                                     \
  "--planes", planes[i % 2], "--mask", masks[i / 2 % 3],                                           \
      i / 6 % 2 ? "--shift-word" : "--no-shift-word",                                              \
      i / 12 ? "--mask-inverted" : "--no-mask-inverted"
      cli_ok ("export", first, "-o", pf_test_scratch ("layout"), "--format", "bin", LAYOUT);
      cli_ok ("import", bobs, "--target", "amiga", "--as", "sprite", "-o", second, LAYOUT);
      assert_exported (second, "aliens", bobs);
    }
}

/* Its start looks like that of a Retail Clerk scene. */
static void
test_parts_by_label (void)
{
  const char *source = pf_test_write ("game.s",
                                      "Head dc.w 1,2\n dc.l Art,Art,0,0\n"
                                      "Colours dc.w 0\n.red dc.w $E\n"
                                      "Art dcb.b 32,$12\nArt2 dcb.b 32,$34\nArtEnd dc.w $FFFF\n",
                                      -1);
  const char *path = pf_test_scratch ("p.playfield");

  cli_ok ("import", source, "--as", "tiles", "--from", "art", "--to", "ArtEnd", "-o", path);
  cli_ok ("import", source, "--as", "palette", "--from", "Colours", "--into", path);
  cli_ok ("import", source, "--as", "sprite", "--frame", "8x8", "--from", "Art2", "--into", path);

  g_autoptr (PfProject) project = load (path);
  const PfTileset *tileset = pf_list_get (&project->tilesets, 0);
  const PfSprite *sprite = pf_list_find_named (&project->sprites, "Art2");

  g_assert_cmpuint (tileset->tiles.len, ==, 2);
  g_assert_cmpint (pf_pixels_get (tileset->tiles.items[0], 1, 0), ==, 2);
  g_assert_cmphex (pf_palette_get (pf_list_get (&project->palettes, 0), 1), ==, 0xE);
  g_assert_cmpuint (sprite->frames.len, ==, 1);
  g_assert_true (pf_node_equal (sprite->frames.items[0], tileset->tiles.items[1]));
  cli_says (1, "*game.s:7: $FFFF is not a colour*", "import", source, "--as", "palette", "--from",
            "ArtEnd", "--into", path);
  cli_says (1, "*game.s: there is no label “Gone”*", "import", source, "--as", "tiles", "--from",
            "Gone", "--into", path);
  cli_says (1, "*no data from the first label*", "import", source, "--as", "tiles", "--from",
            "Art2", "--to", "Art", "--into", path);
  cli_says (1, "*only assembly has labels*", "import", write_random ("raw", 32, 0xFF), "--as",
            "tiles", "--from", "Art", "--into", path);
  cli_says (0, "*note: --link does not apply to this file\n", "import", source, "--as", "palette",
            "--from", "Colours", "--link", "--into", path);
  cli_says (1, "*is a Playfield project; open it*", "import", STORE, "--into", path);
}

static void
test_maps (void)
{
  static const char *const orders[] = { "row", "column" }, *const units[] = { "nibble", "byte",
                                                                              "word" };
  const char *path = pf_test_scratch ("p.playfield");

  for (int i = 0; i < 12; i++)
    {
      const gboolean is_amiga = i < 6;
      const int unit = i / 2 % 3;
      const char *tiles = write_random ("tiles.raw", 8 * (gsize) (is_amiga ? 96 : 32), 0xFF);
      g_autoptr (GByteArray) map = g_byte_array_new ();

      for (int at = 0; at < (44 * 30 << unit) / 2; at++)
        g_byte_array_append (map,
                             &(uint8_t){ unit == 2 && at % 2 == 0
                                             ? 0
                                             : g_test_rand_int () & (unit == 0 ? 0x77 : 7) },
                             1);
      pf_test_write ("cells.raw", map->data, map->len);
      cli_ok ("import", tiles, "--target", is_amiga ? "amiga" : "megadrive", "--as", "tiles", "-o",
              path, "--map-order", orders[i % 2], "--map-unit", units[unit]);
      cli_ok ("import", pf_test_scratch ("cells.raw"), "--as", "map", "--size", "44x30", "--into",
              path);
      assert_exported (path, is_amiga ? "foregrounds" : "tiles", tiles);
      assert_exported (path, is_amiga ? "map" : "maps", pf_test_scratch ("cells.raw"));
    }
}

static void
test_patterns_and_palettes (void)
{
  const char *path = pf_test_scratch ("p.playfield");
  const char *patterns = pf_test_write (
      "p.X68", "Shelf:\n dc.w 0,1\n dc.w 1,$0802\nPost:\n dc.w 1,0\n dc.w 2,0,7\n", -1);

  cli_ok ("import", write_random ("a.raw", 64, 0xFF), write_random ("b.raw", 64, 0xFF), "--as",
          "tiles", "-o", path);
  cli_says (0, "*“Post” disagrees*", "import", patterns, "--as", "pattern", "--base", "$A001",
            "--into", path);
  cli_says (0, "", "import", pf_test_write ("bare.s", " dc.w 0,1,2,3,2,1", -1), "--as", "pattern",
            "--size", "3x0", "--into", path);
  cli_says (0, "", "import", pf_test_write ("c.s", " dc.w $0EEE,$0246", -1), "--as", "palette",
            "--line", "2", "--into", path);

  g_autoptr (PfProject) project = load (path);
  const PfPattern *shelf = pf_list_find_named (&project->patterns, "Shelf");
  const PfPattern *post = pf_list_find_named (&project->patterns, "Post");
  const PfPattern *bare = pf_list_find_named (&project->patterns, "bare");

  g_assert_cmpuint (pf_project_tileset (project, shelf->tileset)->tiles.len, ==, 4);
  g_assert_cmphex (pf_grid_get (shelf->cells, 1, 0), ==,
                   pf_cell_with_tile (pf_cell_with_line (PF_CELL_HIGH | PF_CELL_HFLIP, 1), 3));
  g_assert_cmpint (post->cells->rows, ==, 2);
  g_assert_cmpint (pf_cell_tile (pf_grid_get (bare->cells, 0, 1)), ==, 3);
  g_assert_cmphex (pf_palette_get (project->palettes.items[0], 33), ==, 0x246);
}

static void
test_collision_layouts (void)
{
  static const char *const units[] = { "long", "word", "byte" };
  const char *path = pf_test_scratch ("p.playfield");

  for (int i = 0; i < 12; i++)
    {
      const char *table = write_random ("walls.raw", 96 * 64 / 8, 0xFF);

      cli_ok ("import", table, "--as", "collision", "--size", "96x64", "--target",
              pf_machines[i % 2]->id, "-o", path, "--collision-unit", units[i % 3],
              i / 3 % 2 ? "--collision-by-column" : "--no-collision-by-column",
              i / 6 ? "--collision-high-bit-first" : "--no-collision-high-bit-first");
      assert_exported (path, "collision", table);
    }
}

static void
test_collision_rows (void)
{
  const char *path = pf_test_scratch ("p.playfield");

  cli_says (0, "", "import",
            pf_test_write ("walls.s", " rept 64\n dc.l $8000FFFF,$FF00007F\n endr\n", -1), "--as",
            "collision", "-o", path);

  g_autoptr (PfProject) project = load (path);
  const PfGrid *cells = ((const PfScene *) project->scenes.items[0])->collision->cells;

  for (int32_t x = 0; x < 64; x++)
    g_assert_cmpuint (pf_grid_get (cells, x, 20) & PF_CELL_KIND, ==,
                      x <= 15 || (x >= 31 && x <= 38) || x >= 56);
}

static void
test_errors_name_the_place (void)
{
  const char *path = pf_test_scratch ("p.playfield");
  const char *ragged = pf_test_write ("t.s", " ds.l 8\n\n dc.l $12345678\n", -1);

  cli_says (1, "*t.s:1: *--as*", "import", ragged, "-o", path);
  cli_says (1, "*t.s:3: the data ends 4 bytes into*", "import", ragged, "--as", "tiles", "-o",
            path);
  cli_says (1, "*t.s:3: $1234 is not a colour*", "import", ragged, "--as", "palette", "-o", path);
  cli_says (1, "*t.s:3: *--size*", "import", ragged, "--as", "collision", "-o", path);
  cli_says (1, "*t.s:1: *--size*", "import", ragged, "--as", "map", "-o", path);
  cli_says (1, "*t.s:3: 5 x 3 cells*", "import", pf_test_write ("t.s", " ds.w 14\n\n ds.w 4\n", -1),
            "--as", "map", "--size", "5x0", "-o", path);
  cli_says (1, "*t.s:1: a pattern starts*", "import", pf_test_write ("t.s", " dc.w 9,9,1\n", -1),
            "--as", "pattern", "-o", path);
  cli_says (1, "*t.raw: byte 32: *", "import", write_random ("t.raw", 40, 0x0F), "--as", "tiles",
            "-o", path);
  cli_says (1, "*t.s:1: *limit*", "import", pf_test_write ("t.s", " ds.l 8*70000\n", -1), "--as",
            "tiles", "-o", path);
  cli_says (1, "*t.s: *“scene”*", "import", ragged, "--as", "scene", "-o", path);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  cli_says (0, "*Mega Drive; --target*", "import", write_random ("t.raw", 96, 0xFF), "--as",
            "tiles", "-o", path);
}

static void
test_utf16_is_named (void)
{
  static const char *const names[] = { "a.gpl", "a.hex", "a.tmx", "a.s" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    cli_says (1, "*UTF-16; save it as UTF-8\n", "import",
              pf_test_write (names[i], i % 2 ? "\xFF\xFE<\0" : "\xFE\xFF\0<", 4), "-o",
              pf_test_scratch ("p.playfield"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/game-data/bob-layouts", test_bob_layouts);
  g_test_add_func ("/game-data/patterns-and-palettes", test_patterns_and_palettes);
  g_test_add_func ("/game-data/collision-layouts", test_collision_layouts);
  g_test_add_func ("/game-data/collision-rows", test_collision_rows);
  g_test_add_func ("/game-data/errors-name-the-place", test_errors_name_the_place);
  g_test_add_func ("/game-data/every-bob-layout-comes-back", test_every_bob_layout_comes_back);
  g_test_add_func ("/game-data/maps", test_maps);
  g_test_add_func ("/game-data/parts-by-label", test_parts_by_label);
  g_test_add_func ("/game-data/utf16-is-named", test_utf16_is_named);
  return g_test_run ();
}
