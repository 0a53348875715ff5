/* What the Collision page draws over the hardware's picture. */
#include "pf-collision-editor.h"
#include "pf-paint.h"

#define SMALLEST_OUTLINED 4 /* screen pixels a cell, below which there is only the tint */
#define SMALLEST_SIGNED 8
#define SHOWN_BORDER 3 /* cells round the scene, unless the whole grid is asked for */
#define RGB_REACH 0x33D17A
#define RGB_SELECTED 0xFFFFFF

static const uint32_t marker_rgb[] = { 0xDC8ADD, 0x57E389, 0xFFA348, 0x99C1F1 };

static uint32_t
kind_rgb (int32_t kind)
{
  static const uint32_t hues[] = { 0x1C71D8, 0xE01B24, 0x2EC27E, 0xC061CB,
                                   0xFF7800, 0x00C8D7, 0xF5C211, 0xB5835A };

  return hues[(kind - 1) % G_N_ELEMENTS (hues)];
}

void
pf_kind_cache_clear (PfKindCache *cache)
{
  pf_node_unref (cache->project);
  g_free (cache->kinds);
  g_clear_pointer (&cache->tint, cairo_surface_destroy);
  *cache = (PfKindCache){ 0 };
}

static void
read_kinds (PfKindCache *cache, const PfProject *project, const PfScene *scene, PfRect area)
{
  const int32_t last = pf_collision_last_kind (scene->collision);

  if (cache->project == project && cache->scene == scene->id
      && memcmp (&cache->area, &area, sizeof area) == 0)
    return;
  pf_kind_cache_clear (cache);
  *cache =
      (PfKindCache){ pf_node_ref (project), scene->id, area,
                     g_malloc ((gsize) area.width * area.height),
                     cairo_image_surface_create (CAIRO_FORMAT_ARGB32, area.width, area.height) };
  pf_scene_read_kinds (project, scene, area, cache->kinds);

  /* At four bytes a pixel, rows have no padding. */
  uint32_t *pixels = (uint32_t *) cairo_image_surface_get_data (cache->tint);

  for (int32_t i = 0; i < area.width * area.height; i++)
    {
      if (cache->kinds[i] > last && last == PF_KIND_SOLID)
        cache->kinds[i] = PF_KIND_SOLID;
      pixels[i] = cache->kinds[i] != 0 ? 0xFF000000 | kind_rgb (cache->kinds[i]) : 0;
    }
  cairo_surface_mark_dirty (cache->tint);
}

static uint8_t
cached_kind (const PfKindCache *cache, int32_t x, int32_t y)
{
  return cache->kinds[(y - cache->area.y) * cache->area.width + x - cache->area.x];
}

static PfRect
cell_px (const PfCollision *collision, int32_t x, int32_t y)
{
  return pf_collision_area_px (collision, (PfRect){ x, y, 1, 1 });
}

static void
add_line (cairo_t *cr, double x, double y, double dx, double dy)
{
  cairo_move_to (cr, x, y);
  cairo_rel_line_to (cr, dx, dy);
}

/* Each effect has a sign, so that kinds do not differ by colour alone. */
static void
add_sign (cairo_t *cr, PfRect px, PfEffect effect)
{
  const double width = px.width / 2.0, height = px.height / 2.0;
  const double x = px.x + width / 2, y = px.y + height / 2;

  if (effect == PF_EFFECT_HAZARD)
    {
      add_line (cr, x, y, width, height);
      add_line (cr, x, y + height, width, -height);
    }
  else if (effect == PF_EFFECT_PLATFORM)
    {
      add_line (cr, x, y + height * 0.75, width / 2, -height / 2);
      cairo_rel_line_to (cr, width / 2, height / 2);
    }
  else if (effect == PF_EFFECT_NONE)
    cairo_rectangle (cr, x, y, width, height);
  else
    add_line (cr, px.x, px.y + px.height, px.width, -px.height);
}

static void
draw_edges (cairo_t *cr, const PfKindCache *cache, const PfCollision *collision)
{
  PF_RECT_FOR_EACH (x, y, cache->area)
    {
      const PfRect px = cell_px (collision, x, y);
      const uint8_t kind = cached_kind (cache, x, y);

      if (x > cache->area.x && cached_kind (cache, x - 1, y) != kind)
        add_line (cr, px.x, px.y, 0, px.height);
      if (y > cache->area.y && cached_kind (cache, x, y - 1) != kind)
        add_line (cr, px.x, px.y, px.width, 0);
    }
  pf_paint_stroke (cr, 0xFFFFFF);
}

static void
draw_signs (cairo_t *cr, const PfKindCache *cache, const PfCollision *collision)
{
  /* A row at a time: cairo is slow on one path of many slanted lines. */
  pf_paint_set_rgb (cr, 0xFFFFFF, 0.55);
  for (int32_t y = cache->area.y; y < cache->area.y + cache->area.height; y++)
    {
      for (int32_t x = cache->area.x; x < cache->area.x + cache->area.width; x++)
        if (cached_kind (cache, x, y) != 0)
          add_sign (cr, cell_px (collision, x, y),
                    pf_collision_effect (collision, cached_kind (cache, x, y)));
      cairo_stroke (cr);
    }
}

/* A painted cell has a dot in its top left corner, and an accepted one in its bottom right. */
static void
draw_dots (cairo_t *cr, PfRect area, const PfCollision *collision, double side)
{
  PF_RECT_FOR_EACH (x, y, area)
    {
      const PfCell cell = pf_grid_get (collision->cells, x, y);
      const PfRect px = cell_px (collision, x, y);

      if (cell & (PF_CELL_BY_HAND | PF_CELL_KIND))
        cairo_rectangle (cr, px.x + side, px.y + side, side, side);
      if (cell & PF_CELL_ACCEPTED)
        cairo_rectangle (cr, px.x + px.width - 2 * side, px.y + px.height - 2 * side, side, side);
    }
  pf_paint_set_rgb (cr, 0xFFFFFF, 0.7);
  cairo_fill (cr);
}

/* Everywhere that the middle of his body can be. */
static void
draw_reach (cairo_t *cr, const PfFindings *findings, PfRect visible_px, double zoom)
{
  const int32_t step = MAX ((int32_t) (1 / zoom), 1);
  const PfPoint middle = pf_rect_middle (findings->body_px);
  const PfRect area =
      pf_rect_intersect (visible_px, pf_walk_place (findings->reached->bounds, middle));
  const PfRect samples = { 0, 0, area.width / step, area.height / step };

  if (pf_rect_is_empty (samples))
    return;

  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, samples.width, samples.height);
  uint32_t *pixels = (uint32_t *) cairo_image_surface_get_data (surface);

  PF_RECT_FOR_EACH (x, y, samples)
    if (pf_bits_has (findings->reached,
                     (PfPoint){ area.x + x * step - middle.x, area.y + y * step - middle.y }))
      pixels[y * samples.width + x] = 0xFF000000 | RGB_REACH;
  cairo_surface_mark_dirty (surface);
  cairo_save (cr);
  cairo_translate (cr, area.x, area.y);
  cairo_scale (cr, step, step);
  pf_paint_surface (cr, surface, 0, 0, 0.5);
  cairo_restore (cr);
}

/* Moves @cr into the scene, and returns what shows of it. */
static PfRect
enter_scene (PfCollisionEditor *editor, cairo_t *cr, PfRect visible_px)
{
  const PfPoint offset = pf_walk_test_get_offset (editor);

  if (editor->test.walk != NULL)
    {
      visible_px = pf_rect_intersect (
          visible_px, pf_rect_grown (pf_session_get_geometry (editor->session).play_px, 8));
      pf_paint_rect (cr, visible_px);
      cairo_clip (cr);
    }
  cairo_translate (cr, offset.x, offset.y);
  return pf_walk_place (visible_px, (PfPoint){ -offset.x, -offset.y });
}

void
pf_collision_overlay_draw_cells (gpointer data, cairo_t *cr, PfRect visible_px)
{
  PfCollisionEditor *editor = data;
  const PfScene *scene = pf_session_get_scene (editor->session);
  const PfCollision *collision = scene->collision;
  const PfFindings *findings = editor->search.findings;
  const double zoom = pf_canvas_get_zoom (editor->canvas);
  const double side = MIN (collision->cell_width_px, collision->cell_height_px) * zoom;
  const PfRect visible = enter_scene (editor, cr, visible_px);
  const PfRect near = pf_rect_grown (
      pf_collision_cells_under (
          collision, pf_scene_bounds_px (pf_session_get_project (editor->session), scene)),
      SHOWN_BORDER);
  const PfRect grid = pf_grid_bounds (collision->cells);
  const PfRect area =
      pf_rect_intersect (pf_collision_cells_under (collision, visible),
                         editor->shows_whole_grid ? grid : pf_rect_intersect (grid, near));

  if (editor->shows_reach && findings != NULL && findings->reached != NULL)
    draw_reach (cr, findings, visible, zoom);
  if (!editor->shows_cells || pf_rect_is_empty (area))
    return;
  read_kinds (&editor->cache, pf_session_get_project (editor->session), scene, area);
  cairo_save (cr);
  cairo_translate (cr, collision->origin_x_px, collision->origin_y_px);
  cairo_scale (cr, collision->cell_width_px, collision->cell_height_px);
  pf_paint_surface (cr, editor->cache.tint, area.x, area.y, editor->test.walk != NULL ? 0.2 : 0.42);
  cairo_restore (cr);
  if (side < SMALLEST_OUTLINED)
    return;
  if (editor->test.walk == NULL && side >= SMALLEST_SIGNED)
    {
      draw_signs (cr, &editor->cache, collision);
      draw_dots (cr, area, collision, 2 / zoom);
    }
  draw_edges (cr, &editor->cache, collision);
}

/* A tag that stands on x, y, and is the same size at any zoom. */
static void
draw_tag (PfCollisionEditor *editor, cairo_t *cr, double x, double y, const char *text,
          uint32_t rgb)
{
  const double zoom = pf_canvas_get_zoom (editor->canvas);
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (GTK_WIDGET (editor->canvas), text);
  int width, height;

  pango_layout_set_width (layout, 260 * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_scale (cr, 0.75 / zoom, 0.75 / zoom);
  cairo_rectangle (cr, 0, -height, width + 8, height);
  pf_paint_set_rgb (cr, rgb, 0.92);
  cairo_fill (cr);
  cairo_move_to (cr, 4, -height);
  pf_paint_set_rgb (cr, 0x000000, 1);
  pango_cairo_show_layout (cr, layout);
  cairo_restore (cr);
  cairo_new_path (cr);
}

static gboolean
is_in_view (PfRect rect, PfRect visible)
{
  return !pf_rect_is_empty (pf_rect_intersect (pf_rect_grown (rect, 64), visible));
}

static void
draw_marker (PfCollisionEditor *editor, cairo_t *cr, const PfMarker *marker, PfRect rect)
{
  const double pixel = 1 / pf_canvas_get_zoom (editor->canvas);
  const gboolean selected = marker->id == editor->tools.marker && editor->test.walk == NULL;
  const gboolean is_point = rect.width == 1 && rect.height == 1;

  cairo_set_line_width (cr, (selected ? 2.5 : 2) * pixel);
  if (is_point)
    {
      add_line (cr, rect.x - 6 * pixel, rect.y, 12 * pixel, 0);
      add_line (cr, rect.x, rect.y - 6 * pixel, 0, 12 * pixel);
    }
  else
    pf_paint_rect (cr, rect);
  for (int i = 0; selected && !is_point && marker->kind != PF_MARKER_START && i < 4; i++)
    cairo_rectangle (cr, rect.x + (i & 1 ? rect.width : 0) - 2 * pixel,
                     rect.y + (i & 2 ? rect.height : 0) - 2 * pixel, 4 * pixel, 4 * pixel);
  pf_paint_stroke (cr, selected ? RGB_SELECTED : marker_rgb[marker->kind]);
  if (editor->test.walk == NULL)
    draw_tag (editor, cr, rect.x + (is_point ? 4 * pixel : 0), rect.y - (is_point ? 4 : 1) * pixel,
              marker->name, marker_rgb[marker->kind]);
}

static void
add_places (PfCollisionEditor *editor, cairo_t *cr, const PfFinding *finding, PfRect visible)
{
  const PfCollision *collision = pf_session_get_scene (editor->session)->collision;
  const int32_t side = pf_session_get_project (editor->session)->machine->tile_px;
  const GArray *places = finding->tiles->len > 0 ? finding->tiles : finding->cells;

  if (places->len == 0)
    pf_paint_rect (cr, finding->rect_px);
  for (guint i = 0; i < places->len; i++)
    {
      const PfPoint at = g_array_index (places, PfPoint, i);
      const PfRect px = places == finding->tiles ? (PfRect){ at.x * side, at.y * side, side, side }
                                                 : cell_px (collision, at.x, at.y);

      if (is_in_view (px, visible))
        pf_paint_rect (cr, px);
    }
}

static void
draw_finding (PfCollisionEditor *editor, cairo_t *cr, const PfFinding *finding, PfRect visible)
{
  const double pixel = 1 / pf_canvas_get_zoom (editor->canvas), gap = 8 * pixel;
  const gboolean chosen = finding == pf_finding_search_get_chosen (&editor->search);
  const PfRect rect = finding->rect_px, seen = pf_rect_intersect (rect, visible);
  g_autofree char *title = g_strconcat ("⚠ ", pf_finding_title (finding), NULL);

  cairo_set_line_width (cr, 1.5 * pixel);
  cairo_save (cr);
  add_places (editor, cr, finding, visible);
  cairo_clip (cr);
  for (int32_t i = 0; i * gap < seen.width + seen.height; i++)
    add_line (cr, seen.x + i * gap, seen.y, -seen.height, seen.height);
  /* The chosen one shows the player there, whom stripes would hide. */
  pf_paint_set_rgb (cr, PF_RGB_WARNING, chosen && finding->has_example ? 0.35 : 0.8);
  cairo_stroke (cr);
  cairo_restore (cr);
  cairo_set_line_width (cr, (chosen ? 2.5 : 1) * pixel);
  pf_paint_rect (cr, rect);
  pf_paint_stroke (cr, PF_RGB_WARNING);
  draw_tag (editor, cr, seen.x, seen.y + seen.height + 16 * pixel, title, PF_RGB_WARNING);
}

static void
draw_probes (PfCollisionEditor *editor, cairo_t *cr)
{
  const PfWalkTest *test = &editor->test;
  const PfPoint at = test->walker.at_px;
  const double pixel = 1 / pf_canvas_get_zoom (editor->canvas);

  if (test->walk->sprite == NULL)
    {
      pf_paint_rect (cr, pf_walk_place (test->walk->sprite_px, at));
      pf_paint_stroke (cr, RGB_SELECTED);
    }
  if (test->contact.blocked)
    {
      const PfRect px =
          cell_px (test->walk->solids->collision, test->contact.cell.x, test->contact.cell.y);

      pf_paint_rect (cr, px);
      pf_paint_set_rgb (cr, PF_RGB_ERROR, 0.6);
      cairo_fill_preserve (cr);
      cairo_set_line_width (cr, 2 * pixel);
      pf_paint_stroke (cr, PF_RGB_ERROR);
    }
  cairo_set_line_width (cr, pixel);
  for (PfDirection way = 0; way < PF_DIRECTION_COUNT; way++)
    for (guint i = 0; i < test->walk->probes[way]->len; i++)
      {
        const PfPoint probe = g_array_index (test->walk->probes[way], PfPoint, i);
        const gboolean leads = way == test->walker.direction;

        cairo_arc (cr, at.x + probe.x + 0.5, at.y + probe.y + 0.5, (leads ? 3 : 1.8) * pixel, 0,
                   2 * G_PI);
        pf_paint_set_rgb (cr, leads ? PF_RGB_WARNING : RGB_SELECTED, 1);
        cairo_fill_preserve (cr);
        pf_paint_set_rgb (cr, 0x000000, 0.8);
        cairo_stroke (cr);
      }
}

typedef struct
{
  cairo_t *cr;
  const PfCollision *collision;
} Outline;

static void
add_edge (PfPoint from, PfPoint to, gpointer data)
{
  const Outline *outline = data;
  const PfRect px = pf_collision_area_px (outline->collision,
                                          (PfRect){ from.x, from.y, to.x - from.x, to.y - from.y });

  add_line (outline->cr, px.x, px.y, px.width, px.height);
}

static void
draw_cursor (PfCollisionEditor *editor, cairo_t *cr, PfRect visible)
{
  const PfCollisionTools *tools = &editor->tools;
  const PfCollision *collision = pf_session_get_scene (editor->session)->collision;
  const PfPoint cell = pf_collision_cell_at (collision, editor->hover_px);
  const PfRect cells = pf_collision_cells_under (collision, visible);
  const int32_t side = pf_session_get_project (editor->session)->machine->tile_px;
  const double pixel = 1 / pf_canvas_get_zoom (editor->canvas);

  cairo_set_line_width (cr, pixel);
  if (tools->selection != NULL)
    {
      cairo_set_dash (cr, (double[]){ 4 * pixel }, 1, 0);
      pf_marquee_outline (tools->selection, cells, add_edge, &(Outline){ cr, collision });
      pf_paint_stroke (cr, RGB_SELECTED);
      cairo_set_dash (cr, NULL, 0, 0);
    }
  if (!editor->hovering || tools->tool == PF_COLLISION_MOVE_MARKER)
    return;
  if (tools->tool == PF_COLLISION_PASTE && tools->clipboard != NULL)
    {
      g_autoptr (PfMarquee) covered =
          pf_clip_select (tools->clipboard, pf_collision_tools_paste_corner (tools, cell));

      pf_marquee_outline (covered, cells, add_edge, &(Outline){ cr, collision });
    }
  else if (tools->tool == PF_COLLISION_MARK_TILES)
    pf_paint_rect (cr, (PfRect){ pf_floor_div (editor->hover_px.x, side) * side,
                                 pf_floor_div (editor->hover_px.y, side) * side, side, side });
  else
    pf_paint_rect (cr, cell_px (collision, cell.x, cell.y));
  pf_paint_stroke (cr, RGB_SELECTED);
}

void
pf_collision_overlay_draw (gpointer data, cairo_t *cr, PfRect visible_px)
{
  PfCollisionEditor *editor = data;
  const PfProject *project = pf_session_get_project (editor->session);
  const PfScene *scene = pf_session_get_scene (editor->session);
  const PfFindings *findings = editor->search.findings;
  const PfRect visible = enter_scene (editor, cr, visible_px);

  PF_LIST_FOR_EACH (PfMarker, marker, &scene->markers)
    {
      const PfRect rect = pf_marker_shown_rect (project, scene, marker);

      if (is_in_view (rect, visible)
          && (editor->test.walk == NULL || marker->kind != PF_MARKER_START))
        draw_marker (editor, cr, marker, rect);
    }
  if (editor->test.walk != NULL)
    {
      draw_probes (editor, cr);
      return;
    }
  for (guint i = 0; findings != NULL && i < findings->list->len; i++)
    {
      const PfFinding *finding = findings->list->pdata[i];

      if (!pf_rect_is_empty (pf_rect_intersect (finding->rect_px, visible)))
        draw_finding (editor, cr, finding, visible);
    }
  draw_cursor (editor, cr, visible);
}
