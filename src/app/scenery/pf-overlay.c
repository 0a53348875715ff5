#include "pf-overlay.h"

#define DASH 4 /* screen pixels */
#define TAG_SCALE 0.8
#define TAG_PADDING 4
#define WIDEST_TAG 260

typedef struct
{
  cairo_t *cr;
  PfRect first_px;
} Tracing;

static void
add_edge (PfPoint from, PfPoint to, gpointer data)
{
  const Tracing *tracing = data;
  const PfRect cell = tracing->first_px;

  cairo_move_to (tracing->cr, cell.x + from.x * cell.width, cell.y + from.y * cell.height);
  cairo_line_to (tracing->cr, cell.x + to.x * cell.width, cell.y + to.y * cell.height);
}

void
pf_overlay_trace (cairo_t *cr, const PfMarquee *marquee, PfRect area, PfRect first_px)
{
  pf_marquee_outline (marquee, area, add_edge, &(Tracing){ cr, first_px });
}

void
pf_overlay_stroke_dashed (PfCanvas *canvas, cairo_t *cr, uint32_t rgb)
{
  const double pixel = 1 / pf_canvas_get_zoom (canvas), dash = DASH * pixel;

  pf_paint_set_rgb (cr, 0x000000, 1);
  cairo_stroke_preserve (cr);
  cairo_save (cr);
  cairo_set_dash (cr, &dash, 1, pixel / 2);
  pf_paint_set_rgb (cr, rgb, 1);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
pf_overlay_draw_tag (PfCanvas *canvas, cairo_t *cr, double x_px, double y_px, const char *text,
                     uint32_t rgb)
{
  const double scale = TAG_SCALE / pf_canvas_get_zoom (canvas);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (canvas), text);
  int width, height;

  pango_layout_set_width (layout, WIDEST_TAG * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_save (cr);
  cairo_translate (cr, x_px, y_px);
  cairo_scale (cr, scale, scale);
  cairo_rectangle (cr, 0, -height, width + 2 * TAG_PADDING, height);
  pf_paint_set_rgb (cr, rgb, 0.92);
  cairo_fill (cr);
  cairo_move_to (cr, TAG_PADDING, -height);
  pf_paint_set_rgb (cr, 0x000000, 1);
  pango_cairo_show_layout (cr, layout);
  cairo_restore (cr);
  cairo_new_path (cr);
}
