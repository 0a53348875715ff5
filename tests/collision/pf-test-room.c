#include "pf-test-room.h"

#include "pf-marker-tools.h"

PfScene *
pf_test_edit_scene (PfProject *project)
{
  return pf_list_edit (&project->scenes, 0);
}

PfCollision *
pf_test_edit_collision (PfProject *project)
{
  return PF_EDIT (pf_test_edit_scene (project)->collision);
}

PfWalkSettings *
pf_test_edit_walk (PfProject *project)
{
  return PF_EDIT (pf_test_edit_collision (project)->walk);
}

void
pf_test_paint (PfProject *project, PfRect area, int32_t kind)
{
  const int32_t side = project->machine->tile_px;
  PfCollision *collision = pf_test_edit_collision (project);
  const PfRect cells = pf_collision_cells_under (
      collision, (PfRect){ area.x * side, area.y * side, area.width * side, area.height * side });

  PF_RECT_FOR_EACH (x, y, cells)
    pf_grid_set (PF_EDIT (collision->cells), x, y, PF_CELL_BY_HAND | kind);
}

void
pf_test_tile (PfProject *project, PfLayerRole role, PfRect area, PfCell cell)
{
  PfGrid *grid = PF_EDIT (pf_scene_edit_layer (pf_test_edit_scene (project), role)->cells);

  PF_RECT_FOR_EACH (x, y, area)
    pf_grid_set (grid, x, y, cell);
}

uint8_t
pf_test_kind_at (const PfProject *project, int32_t column, int32_t row)
{
  const PfScene *scene = pf_test_scene (project);
  const int32_t side = project->machine->tile_px;
  const PfPoint cell =
      pf_collision_cell_at (scene->collision, (PfPoint){ column * side, row * side });
  uint8_t kind;

  pf_scene_read_kinds (project, scene, pf_rect_of_point (cell), &kind);
  return kind;
}

PfMarker *
pf_test_add_marker (PfProject *project, PfMarkerKind kind, PfRect px)
{
  PfMarker *marker = pf_marker_add (project, pf_test_scene (project)->id, kind);

  marker->x_px = px.x;
  marker->y_px = px.y;
  marker->width_px = px.width;
  marker->height_px = px.height;
  return marker;
}

static PfPixels *
plain_pixels (int32_t width, int32_t height, uint8_t value)
{
  PfPixels *pixels = pf_pixels_new (width, height);

  memset (pixels->data, value, (gsize) width * height);
  return pixels;
}

PfProject *
pf_test_room_new (const char *machine, PfPoint cells)
{
  PfProject *project = pf_project_new (pf_machine_find (machine));
  PfScene *scene = pf_project_add_scene (project, "Room", NULL, cells);
  PfSprite *player = pf_project_add (project, pf_node_new (&pf_sprite_type), "Hero");

  for (guint i = 0; i < project->tilesets.len; i++)
    {
      PfTileset *tileset = pf_list_edit (&project->tilesets, i);

      for (PfCell cell = PF_TEST_FLOOR; cell <= PF_TEST_CLOTH; cell++)
        pf_list_append (&tileset->tiles, plain_pixels (tileset->tile_px, tileset->tile_px,
                                                       cell % (1U << tileset->planes)));
    }
  player->height_px = 32;
  for (int frame = 0; frame < 12; frame++)
    pf_list_append (&player->frames, plain_pixels (16, 32, PF_TEST_PLAYER_VALUE));
  for (PfDirection way = 0; way < PF_DIRECTION_COUNT; way++)
    {
      PfAnimation *animation =
          pf_list_append (&player->animations, pf_node_new (&pf_animation_type));

      pf_string_set (&animation->name, pf_directions[way].key);
      animation->first = 3 * way;
      animation->last = 3 * way + 2;
    }
  scene->player = player->id;
  pf_test_tile (project, PF_LAYER_BACK, (PfRect){ 0, 0, scene->columns, scene->rows },
                PF_TEST_FLOOR);
  pf_test_add_marker (project, PF_MARKER_START, (PfRect){ 32, 160 });
  return project;
}

PfPattern *
pf_test_add_counter (PfProject *project, PfRect solid)
{
  PfLayer *front = pf_scene_edit_layer (pf_test_edit_scene (project), PF_LAYER_FRONT);
  PfPattern *pattern = pf_project_add (project, pf_node_new (&pf_pattern_type), "Counter");
  PfPlacement *placement = pf_list_append (&front->placements, pf_node_new (&pf_placement_type));
  PfGrid *cells = pf_grid_new (8, 5), *collision = pf_grid_new (8, 5);

  PF_RECT_FOR_EACH (x, y, pf_grid_bounds (cells))
    {
      pf_grid_set (cells, x, y, PF_TEST_WOOD | (y == 0 ? PF_CELL_HIGH : 0));
      pf_grid_set (collision, x, y, pf_rect_contains (solid, x, y));
    }
  pattern->tileset = front->tileset;
  PF_TAKE (pattern->cells, cells);
  PF_TAKE (pattern->collision, collision);
  placement->pattern = pattern->id;
  placement->column = 16;
  placement->row = 10;
  return pattern;
}

#define ANY(min, max) g_rand_int_range (rand, (min), (max) + 1)

static void
scramble_walk (PfProject *project, GRand *rand)
{
  PfWalkSettings *walk = pf_test_edit_walk (project);
  PfSprite *player = pf_list_edit (&project->sprites, 0);

  walk->probes = ANY (PF_PROBES_BOX, PF_PROBES_CUSTOM);
  walk->fits_sprite = ANY (0, 1);
  walk->box_x_px = ANY (-3, 8);
  walk->box_y_px = ANY (0, 30);
  walk->box_width_px = ANY (1, 20);
  walk->box_height_px = ANY (1, 12);
  for (int i = ANY (3, 9); i > 0; i--)
    {
      PfProbe *probe = pf_list_append (&walk->points, pf_node_new (&pf_probe_type));

      probe->direction = ANY (PF_DOWN, PF_RIGHT);
      probe->x_px = ANY (-4, 20);
      probe->y_px = ANY (10, 36);
    }
  pf_list_remove (&player->animations, ANY (0, 3));
  for (guint i = 0; i < player->animations.len; i++)
    {
      PfAnimation *animation = pf_list_edit (&player->animations, i);

      animation->order = ANY (PF_PLAY_FORWARD, PF_PLAY_PING_PONG);
      animation->frame_ms = ANY (1, 90);
      animation->last += ANY (-2, 3);
    }
}

PfProject *
pf_test_random_room_new (GRand *rand)
{
  PfProject *project = pf_test_room_new ("megadrive", (PfPoint){ 18, 12 });
  PfCollision *collision = pf_test_edit_collision (project);
  PfExportSettings *export = PF_EDIT (project->export);

  export->collision_unit = ANY (PF_UNIT_LONG, PF_UNIT_BYTE);
  export->collision_high_bit_first = ANY (0, 1);
  export->collision_by_column = ANY (0, 1);
  collision->cell_width_px = ANY (2, 17);
  collision->cell_height_px = ANY (2, 17);
  collision->origin_x_px = ANY (-30, 10);
  collision->origin_y_px = ANY (-30, 10);
  collision->bits = ANY (PF_CELL_BITS_1, PF_CELL_BITS_8);
  collision->border_solid = ANY (0, 2) > 0;
  for (int32_t kind = ANY (1, 4); kind <= 255; kind += ANY (1, 3))
    pf_collision_edit_kind (collision, kind)->effect = ANY (PF_EFFECT_NONE, PF_EFFECT_PLATFORM);

  const int32_t columns = ANY (140, 190) / collision->cell_width_px;
  PfGrid *cells = pf_grid_new (columns, ANY (90, 140) / collision->cell_height_px);

  for (int i = ANY (4, 24); i > 0; i--)
    {
      const int32_t x = ANY (0, cells->columns);

      pf_grid_set (cells, x, ANY (0, cells->rows), ANY (0, pf_collision_last_kind (collision)));
    }
  PF_TAKE (collision->cells, cells);
  scramble_walk (project, rand);
  pf_test_add_marker (project, PF_MARKER_START, (PfRect){ 60, 24 });
  for (int i = ANY (0, 3); i > 0; i--)
    {
      PfMarker *marker =
          pf_test_add_marker (project, ANY (PF_MARKER_EXIT, PF_MARKER_OBJECT), (PfRect){ 0 });

      marker->x_px = ANY (-10, 140);
      marker->y_px = ANY (-10, 90);
      marker->width_px = ANY (0, 20);
      marker->height_px = ANY (0, 20);
    }
  return project;
}
