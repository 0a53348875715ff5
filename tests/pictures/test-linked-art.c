#include "pf-linked-art.h"
#include "pf-project-file.h"
#include "pf-test-import.h"

#include <glib/gstdio.h>

/* Each letter is a tile of noise of its own, and a space is blank. A capital is the small letter's
 * tile with one pixel changed. */
static PfPicture *
draw_sheet (const char *letters, int32_t columns, int32_t side)
{
  const int32_t count = (int32_t) strlen (letters);
  PfPicture *sheet = pf_picture_new_indexed (columns * side, count / columns * side);

  sheet->palette_length = 8;
  for (guint i = 0; i < sheet->palette_length; i++)
    sheet->palette[i] = PF_OPAQUE | i * 0x202020;
  for (int32_t i = 0; i < count; i++)
    {
      g_autoptr (GRand) noise = g_rand_new_with_seed (g_ascii_tolower (letters[i]));
      uint8_t *corner = sheet->indices + i / columns * side * sheet->width + i % columns * side;

      for (int32_t at = 0; letters[i] != ' ' && at < side * side; at++)
        corner[at / side * sheet->width + at % side] = (uint8_t) g_rand_int_range (noise, 1, 7);
      if (g_ascii_isupper (letters[i]))
        corner[1] = 7;
    }
  return sheet;
}

static const char *
save_sheet (const PfMachine *machine, const char *letters, int32_t columns)
{
  g_autoptr (PfPicture) sheet = draw_sheet (letters, columns, machine->tile_px);

  return pf_test_write_png ("sheet.png", sheet);
}

static void
reload (PfProject *project)
{
  g_autoptr (GError) error = NULL;

  pf_linked_art_reload (project, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (pf_node_check (project, NULL, NULL));
}

static void
assert_row (const PfProject *project, const char *letters)
{
  g_autoptr (PfPicture) expected =
      draw_sheet (letters, (int32_t) strlen (letters), project->machine->tile_px);

  expected->palette[0] = 0;
  pf_test_assert_shows (project, expected, (PfPoint){ 0 });
}

static void
test_placed_tiles_keep_their_pictures (void)
{
  static const struct /* NOLINT(clang-analyzer-optin.performance.Padding): in the order of the table
                       */
  {
    const char *letters;
    int32_t columns;
    const char *shown;
    guint tiles;
  } saves[] = {
    { "abecdf", 3, "abcd", 6 }, /* widened */
    { "dcba", 1, "abcd", 4 },   /* reordered */
    { "aBcd", 2, "aBcd", 4 },   /* retouched */
    { "axcd", 2, "axcd", 4 },   /* redrawn */
    { "xdCb a", 3, "abCd", 5 }, /* all at once */
    { "a cd", 2, "abcd", 4 },   /* erased */
    { "acd", 3, "abcd", 4 },    /* removed */
  };

  for (const PfMachine *const *machine = pf_machines; *machine != NULL; machine++)
    for (guint i = 0; i < G_N_ELEMENTS (saves); i++)
      {
        g_autoptr (PfProject) project = pf_test_import (*machine, save_sheet (*machine, "abcd", 2),
                                                        .kind = "tiles", .link = TRUE);
        PfLayer *layer = pf_scene_edit_layer (pf_list_edit (&project->scenes, 0), PF_LAYER_FRONT);

        for (int32_t tile = 0; tile < 4; tile++)
          pf_grid_set (PF_EDIT (layer->cells), tile, 0, pf_cell_with_tile (0, tile));
        save_sheet (*machine, saves[i].letters, saves[i].columns);
        reload (project);
        assert_row (project, saves[i].shown);
        g_assert_cmpuint (pf_test_tileset (project, PF_LAYER_FRONT)->tiles.len, ==, saves[i].tiles);
      }
}

static void
test_scene_follows_its_picture (void)
{
  const PfMachine *machine = &pf_megadrive;
  g_autoptr (PfProject) project =
      pf_test_import (machine, save_sheet (machine, "aabc", 4), .link = TRUE);
  PfLayer *layer = pf_scene_edit_layer (pf_list_edit (&project->scenes, 0), PF_LAYER_FRONT);

  pf_grid_set (PF_EDIT (layer->cells), 3, 0, pf_cell_with_tile (0, 0));
  save_sheet (machine, "Aa cb", 5);
  reload (project);
  g_assert_cmpint (pf_test_last_scene (project)->columns, ==, 5);
  assert_row (project, "Aa ab");
}

static void
test_tiled_sheet (void)
{
  const PfMachine *machine = &pf_megadrive;

  save_sheet (machine, "ab", 2);

  g_autoptr (PfProject) project = pf_test_import (
      machine,
      pf_test_write (
          "map.tmx",
          "<map width='2' height='1' tilewidth='8' tileheight='8'>"
          "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='sheet.png'/>"
          "</tileset><layer><data>2,2684354562</data></layer></map>",
          -1),
      .link = TRUE);

  save_sheet (machine, "Bca", 1);
  reload (project);
  assert_row (project, "B");

  /* The turned copy follows too. */
  g_autoptr (PfPicture) whole = pf_test_whole (project);

  g_assert_cmpuint (whole->indices[whole->width + 15], ==, 7);
}

static void
test_sprite (void)
{
  const PfMachine *machine = &pf_megadrive;
  g_autoptr (PfProject) project =
      pf_test_import (machine, save_sheet (machine, "ab", 2), .frame_px = { 8, 8 }, .link = TRUE,
                      .art = { .has_line = TRUE, .line = 2 });
  g_autoptr (PfPicture) sheet = draw_sheet ("abC", 3, 8);

  sheet->palette[7] = 0xFFFF0000;
  pf_test_write_png ("sheet.png", sheet);
  reload (project);

  const PfSprite *sprite = pf_list_get (&project->sprites, 0);

  g_assert_cmpuint (sprite->frames.len, ==, 3);
  g_assert_cmpuint (pf_pixels_get (sprite->frames.items[2], 1, 0), ==, 7);
  g_assert_cmpint (sprite->line, ==, 2);
  g_assert_cmphex (pf_palette_get (project->palettes.items[0], 39), ==, 0x00E);
}

static void
test_unchanged_missing_and_damaged (void)
{
  const char *path = save_sheet (&pf_amiga, "ab", 2);
  g_autoptr (PfProject) imported = pf_test_import (&pf_amiga, path, .link = TRUE);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  g_assert_true (pf_project_save (imported, pf_test_scratch ("p.playfield"), NULL));

  g_autoptr (PfProject) project = pf_project_load (pf_test_scratch ("p.playfield"), NULL);
  g_auto (GStrv) paths = pf_linked_art_paths (project);

  g_assert_cmpstrv (paths, ((const char *[]){ path, NULL }));
  reload (project);
  g_assert_cmpint (g_remove (path), ==, 0);
  g_assert_true (pf_linked_art_reload (project, NULL, notes, NULL));
  pf_test_assert_says ((char *) notes->pdata[0], "stays as it was");
  g_assert_true (pf_node_equal (project, imported));
  pf_test_write ("sheet.png", "half saved", -1);
  g_assert_false (pf_linked_art_reload (project, NULL, notes, &error));
  pf_test_assert_says (error->message, "sheet.png: ");
}

static void
test_gzipped_sheet (void)
{
  g_autoptr (PfProject) project = NULL;

  for (int round = 0; round < 2; round++)
    {
      const char *sheet = save_sheet (&pf_megadrive, round == 0 ? "ab" : "aB", 2);

      g_assert_cmpint (
          pf_test_run (NULL, (const char *[]){ "gzip", "-f", sheet, NULL }, NULL, NULL), ==, 0);
      project =
          project ?: pf_test_import (&pf_megadrive, pf_test_scratch ("sheet.png.gz"), .link = TRUE);
      reload (project);
    }
  assert_row (project, "aB");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/linked-art/placed-tiles-keep-their-pictures",
                   test_placed_tiles_keep_their_pictures);
  g_test_add_func ("/linked-art/scene-follows-its-picture", test_scene_follows_its_picture);
  g_test_add_func ("/linked-art/tiled-sheet", test_tiled_sheet);
  g_test_add_func ("/linked-art/sprite", test_sprite);
  g_test_add_func ("/linked-art/unchanged-missing-and-damaged", test_unchanged_missing_and_damaged);
  g_test_add_func ("/linked-art/gzipped-sheet", test_gzipped_sheet);
  return g_test_run ();
}
