#include "pf-tiled.h"

#include "pf-color-room.h"
#include "pf-curve.h"
#include "pf-error.h"
#include "pf-png.h"
#include "pf-project-pictures.h"
#include "pf-tiled-cells.h"

#include <glib/gi18n.h>

#define CURVE_POINTS 8 /* for each segment */

static const char *const role_names[PF_LAYER_COUNT] = { "back", "front", "window" };

/* Tiled's cells have no palette line, so a tileset has a sheet for each line that is used. */
typedef struct
{
  const PfTileset *tileset;
  int32_t blank;
  PfCell *cells;
  gboolean has_high;
  uint32_t first_gids[PF_MAX_LINES]; /* 0 for a line that is not used */
} Plane;

typedef struct
{
  const PfProject *project;
  const PfScene *scene;
  PfFileSet *files;
  GString *xml;
  Plane planes[PF_LAYER_COUNT];
  uint32_t next_gid;
  guint layer_id, object_id;
} Writer;

/* XML has no way to write most control characters. */
static void
append_attribute (GString *xml, const char *key, const char *text)
{
  g_autofree char *plain = g_strdup (text);

  for (char *at = plain; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at))
      *at = ' ';

  g_autofree char *escaped = g_markup_escape_text (plain, -1);

  g_string_append_printf (xml, " %s=\"%s\"", key, escaped);
}

/* Takes @picture, and returns the sheet's first gid. */
static uint32_t
add_sheet (Writer *writer, const char *name, PfPicture *picture, int32_t count)
{
  const int32_t side = writer->project->machine->tile_px;
  g_autoptr (PfPicture) owned = picture;
  g_autofree char *text = g_strconcat (writer->scene->name, "_", name, NULL);
  g_autofree char *file = pf_file_set_new_name (writer->files, text, ".png");
  const uint32_t first = writer->next_gid;

  pf_file_set_add (writer->files, file, pf_png_write (owned));
  g_string_append_printf (writer->xml, " <tileset firstgid=\"%u\"", first);
  append_attribute (writer->xml, "name", name);
  g_string_append_printf (writer->xml,
                          " tilewidth=\"%d\" tileheight=\"%d\" tilecount=\"%d\" columns=\"%d\">\n"
                          "  <image source=\"%s\" width=\"%d\" height=\"%d\"/>\n </tileset>\n",
                          side, side, count, picture->width / side, file, picture->width,
                          picture->height);
  writer->next_gid += (uint32_t) (pf_picture_area (picture) / side / side);
  return first;
}

/* An empty cell needs a tile to carry its priority. */
static int32_t
tile_of (const Plane *plane, PfCell cell)
{
  const int32_t tile = pf_cell_tile (cell);

  if (tile >= 0 && tile < (int32_t) plane->tileset->tiles.len)
    return tile;
  return cell & PF_CELL_HIGH ? plane->blank : -1;
}

static uint32_t
find_shared_sheet (const Writer *writer, PfLayerRole role, int32_t line)
{
  const PfMachine *machine = writer->project->machine;
  const PfColorRange range = machine->layer_colors (writer->project, writer->scene, role, line);

  for (PfLayerRole other = 0; other < role; other++)
    {
      const PfColorRange its = machine->layer_colors (writer->project, writer->scene, other, line);

      if (writer->planes[other].tileset == writer->planes[role].tileset
          && writer->planes[other].first_gids[line] != 0 && its.palette == range.palette
          && its.first == range.first)
        return writer->planes[other].first_gids[line];
    }
  return 0;
}

static void
read_plane (Writer *writer, PfLayerRole role)
{
  const PfProject *project = writer->project;
  const PfLayer *layer = pf_scene_layer (writer->scene, role);
  const PfRect area = { 0, 0, writer->scene->columns, writer->scene->rows };
  Plane *plane = &writer->planes[role];
  guint lines = 0;

  plane->tileset = layer->enabled ? pf_project_tileset (project, layer->tileset) : NULL;
  if (plane->tileset == NULL)
    return;
  plane->blank = pf_tileset_sheet_blank (plane->tileset);
  plane->cells = g_new (PfCell, (gsize) area.width * area.height);
  pf_project_read_layer (project, layer, area, plane->cells);
  for (int32_t at = 0; at < area.width * area.height; at++)
    {
      PfCell *cell = &plane->cells[at];

      if (role == PF_LAYER_FIXED
          && !pf_rect_contains (pf_grid_bounds (layer->cells), at % area.width, at / area.width))
        *cell = 0;
      *cell &= PF_CELL_TILE | (project->machine->has_flips ? PF_CELL_HFLIP | PF_CELL_VFLIP : 0)
               | (project->machine->has_priority ? PF_CELL_HIGH : 0)
               | (project->machine->palette_lines > 1 ? PF_CELL_LINE : 0);
      plane->has_high |= (*cell & PF_CELL_HIGH) != 0;
      lines |= (guint) (tile_of (plane, *cell) >= 0) << pf_cell_line (*cell);
    }
  for (int32_t line = 0; line < PF_MAX_LINES; line++)
    if ((lines ?: 1) & 1U << line)
      {
        g_autofree char *name = line == 0
                                    ? g_strdup (plane->tileset->name)
                                    : g_strdup_printf ("%s line %d", plane->tileset->name, line);

        plane->first_gids[line] =
            find_shared_sheet (writer, role, line)
                ?: add_sheet (writer, name,
                              pf_picture_of_tileset (project, plane->tileset,
                                                     (PfTilesetUse){ writer->scene, role }, line),
                              MAX ((int32_t) plane->tileset->tiles.len, plane->blank + 1));
      }
}

static void
append_rate (GString *xml, const char *key, int32_t percent)
{
  if (percent != 100)
    g_string_append_printf (xml, " %s=\"%d.%02d\"", key, percent / 100, percent % 100);
}

/* @attributes ends the layer's tag. */
static void
add_layer (Writer *writer, const char *name, const char *attributes, const uint32_t *gids)
{
  const int32_t columns = writer->scene->columns, count = columns * writer->scene->rows;
  GString *xml = writer->xml;

  g_string_append_printf (xml,
                          " <layer id=\"%u\" name=\"%s\" width=\"%d\" height=\"%d\"%s>\n"
                          "  <data encoding=\"csv\">\n",
                          ++writer->layer_id, name, columns, writer->scene->rows, attributes);
  for (int32_t at = 0; at < count; at++)
    {
      char digits[16], *start = digits + sizeof digits;
      uint32_t gid = gids[at];

      /* By hand, since printf would take most of the export's time. */
      if ((at + 1) % columns == 0)
        *--start = '\n';
      if (at + 1 < count)
        *--start = ',';
      do
        *--start = (char) ('0' + gid % 10);
      while ((gid /= 10) != 0);
      g_string_append_len (xml, start, digits + sizeof digits - start);
    }
  g_string_append (xml, "</data>\n </layer>\n");
}

static void
add_plane (Writer *writer, PfLayerRole role, gboolean high)
{
  const Plane *plane = &writer->planes[role];
  const PfLayer *layer = pf_scene_layer (writer->scene, role);
  const int32_t count = writer->scene->columns * writer->scene->rows;

  if (plane->tileset == NULL || (high && !plane->has_high))
    return;

  const char *ending = high ? " high" : " low";
  g_autofree char *name = g_strconcat (role_names[role], plane->has_high ? ending : "", NULL);
  g_autofree uint32_t *gids = g_new0 (uint32_t, count);
  g_autoptr (GString) attributes = g_string_new (NULL);

  for (int32_t at = 0; at < count; at++)
    {
      const PfCell cell = plane->cells[at];

      if (((cell & PF_CELL_HIGH) != 0) == high && tile_of (plane, cell) >= 0)
        gids[at] = (plane->first_gids[pf_cell_line (cell)] + (uint32_t) tile_of (plane, cell))
                   | (cell & PF_CELL_HFLIP ? PF_GID_HFLIP : 0)
                   | (cell & PF_CELL_VFLIP ? PF_GID_VFLIP : 0);
    }
  append_rate (attributes, "parallaxx", role == PF_LAYER_FIXED ? 0 : layer->rate_x_percent);
  append_rate (attributes, "parallaxy", role == PF_LAYER_FIXED ? 0 : layer->rate_y_percent);
  add_layer (writer, name, attributes->str, gids);
}

/* A tile for each kind, in the hues of a colour wheel. */
static PfPicture *
draw_kinds (int32_t side, int32_t count)
{
  static const uint32_t hues[] = { 0xE01B24, 0xF6D32D, 0x3584E4, 0x33D17A, 0x9141AC, 0xFF7800 };
  PfPicture *picture = pf_picture_new_indexed (side * count, side);

  picture->palette_length = G_N_ELEMENTS (hues);
  for (guint i = 0; i < G_N_ELEMENTS (hues); i++)
    picture->palette[i] = 0x80000000U | hues[i];
  for (gsize at = 0; at < pf_picture_area (picture); at++)
    picture->indices[at] = (uint8_t) (at % picture->width / side % G_N_ELEMENTS (hues));
  return picture;
}

/* The painted kind at the middle of each cell, as gids; or NULL if there is none. */
static uint32_t *
read_collision (Writer *writer)
{
  const PfScene *scene = writer->scene;
  const int32_t side = writer->project->machine->tile_px, count = scene->columns * scene->rows;
  g_autofree uint32_t *gids = g_new (uint32_t, count);
  uint32_t kinds = 0;

  for (int32_t at = 0; at < count; at++)
    {
      const PfPoint cell = pf_collision_cell_at (
          scene->collision, (PfPoint){ at % scene->columns * side + side / 2,
                                       at / scene->columns * side + side / 2 });
      const uint32_t kind = pf_grid_get (scene->collision->cells, cell.x, cell.y) & PF_CELL_KIND;

      gids[at] = kind != 0 ? writer->next_gid + kind - 1 : 0;
      kinds = MAX (kinds, kind);
    }
  if (kinds == 0)
    return NULL;
  add_sheet (writer, "collision", draw_kinds (side, (int32_t) kinds), (int32_t) kinds);
  return g_steal_pointer (&gids);
}

static void
begin_object (Writer *writer, const char *name, const char *type, int32_t x, int32_t y)
{
  g_string_append_printf (writer->xml, "  <object id=\"%u\"", ++writer->object_id);
  append_attribute (writer->xml, "name", name);
  g_string_append_printf (writer->xml, " type=\"%s\" x=\"%d\" y=\"%d\"", type, x, y);
}

static void
add_marker (Writer *writer, const PfMarker *marker)
{
  begin_object (writer, marker->name,
                pf_type_find_field (&pf_marker_type, "kind")->choices[marker->kind].key,
                marker->x_px, marker->y_px);
  if (marker->width_px == 0 && marker->height_px == 0)
    g_string_append (writer->xml, ">\n   <point/>\n  </object>\n");
  else
    g_string_append_printf (writer->xml, " width=\"%d\" height=\"%d\"/>\n", marker->width_px,
                            marker->height_px);
}

/* The waypoints and curves. Tiled has no shape for any other step. */
static void
append_points (GString *xml, const PfAlien *alien)
{
  PfCurvePoint at = { alien->x, alien->y };

  g_string_append (xml, "0,0");
  PF_LIST_FOR_EACH (PfStep, step, &alien->steps)
    if (step->kind == PF_STEP_GO_TO)
      {
        at = (PfCurvePoint){ step->x, step->y };
        g_string_append_printf (xml, " %d,%d", step->x - alien->x, step->y - alien->y);
      }
    else if (step->kind == PF_STEP_CURVE)
      PF_LIST_FOR_EACH (PfSegment, segment, &step->segments)
        {
          for (int i = 1; i <= CURVE_POINTS; i++)
            {
              const PfCurvePoint point = pf_segment_point (segment, at, (double) i / CURVE_POINTS);

              g_string_append_printf (xml, " %.0f,%.0f", point.x - alien->x, point.y - alien->y);
            }
          at = (PfCurvePoint){ segment->x, segment->y };
        }
}

static void
append_property (GString *xml, const char *name, int32_t value)
{
  g_string_append_printf (xml, "    <property name=\"%s\" type=\"int\" value=\"%d\"/>\n", name,
                          value);
}

static void
add_wave (Writer *writer, const PfWave *wave)
{
  PF_LIST_FOR_EACH (PfAlien, alien, &wave->aliens)
    {
      int32_t count = 1, delay = 0;

      if (alien->leader != 0 || alien->dormant)
        continue;
      PF_LIST_FOR_EACH (PfAlien, follower, &wave->aliens)
        if (follower->leader == (int32_t) alien_index + 1 && count++ == 1)
          delay = MIN (follower->start_delay, UINT8_MAX);
      begin_object (writer, wave->name, "path", alien->x, alien->y);
      g_string_append (writer->xml, ">\n   <properties>\n");
      append_property (writer->xml, "count", count);
      append_property (writer->xml, "delay", delay);
      append_property (writer->xml, "hits", alien->hits);
      append_property (writer->xml, "speed", alien->speed);
      append_property (writer->xml, "sprite", alien->sprite);
      g_string_append (writer->xml, "   </properties>\n   <polyline points=\"");
      append_points (writer->xml, alien);
      g_string_append (writer->xml, "\"/>\n  </object>\n");
    }
}

static void
add_objects (Writer *writer)
{
  const PfScene *scene = writer->scene;

  if (scene->markers.len == 0 && scene->waves.len == 0)
    return;
  g_string_append_printf (writer->xml, " <objectgroup id=\"%u\" name=\"objects\">\n",
                          ++writer->layer_id);
  PF_LIST_FOR_EACH (PfMarker, marker, &scene->markers)
    add_marker (writer, marker);
  for (guint i = 0; i < scene->waves.len; i++)
    if (pf_project_wave (writer->project, scene->waves.values[i]) != NULL)
      add_wave (writer, pf_project_wave (writer->project, scene->waves.values[i]));
  g_string_append (writer->xml, " </objectgroup>\n");
}

static void
add_map (const PfProject *project, const PfScene *scene, PfFileSet *files)
{
  Writer writer = { project, scene, files, g_string_new (NULL), .next_gid = 1 };
  const PfMachine *machine = project->machine;
  const guint place = files->len;
  g_autofree char *file = pf_file_set_new_name (files, scene->name, ".tmx");

  for (PfLayerRole role = 0; role < PF_LAYER_COUNT; role++)
    read_plane (&writer, role);

  g_autofree uint32_t *collision = read_collision (&writer);

  /* In this order Tiled stacks them as the machine does. */
  for (gboolean high = FALSE; high <= TRUE; high++)
    for (PfLayerRole role = 0; role < PF_LAYER_COUNT; role++)
      add_plane (&writer, role, high);
  if (collision != NULL)
    add_layer (&writer, "collision", " visible=\"0\"", collision);
  add_objects (&writer);
  for (PfLayerRole role = 0; role < PF_LAYER_COUNT; role++)
    g_free (writer.planes[role].cells);

  g_autofree char *head = g_strdup_printf (
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"%d\" "
      "height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" backgroundcolor=\"#%06x\" "
      "nextlayerid=\"%u\" nextobjectid=\"%u\">\n",
      scene->columns, scene->rows, machine->tile_px, machine->tile_px,
      pf_machine_rgb (machine, pf_palette_get (pf_project_palette (project, scene->palette), 0)),
      writer.layer_id + 1, writer.object_id + 1);

  pf_file_set_add_text (files, file,
                        g_string_append (g_string_prepend (writer.xml, head), "</map>\n"));
  g_ptr_array_insert (files, (int) place, g_ptr_array_steal_index (files, files->len - 1));
}

gboolean
pf_export_tmx (const PfProject *project, PfFileSet *files, GError **error)
{
  PF_LIST_FOR_EACH (PfScene, scene, &project->scenes)
    add_map (project, scene, files);
  return project->scenes.len > 0 || pf_fail (error, _ ("the project has no scene; add one first"));
}
