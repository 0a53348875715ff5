#include "pf-swatches.h"

#include "pf-paint.h"

#define EDGE 2 /* room for the outline of the chosen one */
#define SCROLLBAR_WIDTH 14

struct _PfSwatches /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): GObject's */
{
  GtkWidget parent_instance;

  const PfSwatchHandlers *handlers;
  gpointer data;
  GtkWidget *scrollbar; /* or NULL */
  GtkAdjustment *scroll;
  int32_t fixed_columns, count, chosen;
  PfPoint size;
  gboolean reveals;
  int32_t dragged, target; /* -1 unless a swatch is held */
};

G_DEFINE_FINAL_TYPE (PfSwatches, pf_swatches, GTK_TYPE_WIDGET)

static int32_t
room_across (PfSwatches *swatches)
{
  return gtk_widget_get_width (GTK_WIDGET (swatches)) - 2 * EDGE
         - (swatches->scrollbar != NULL ? SCROLLBAR_WIDTH : 0);
}

static int32_t
count_columns (PfSwatches *swatches)
{
  return swatches->fixed_columns ?: MAX (room_across (swatches) / (swatches->size.x + EDGE), 1);
}

static PfPoint
pitch (PfSwatches *swatches)
{
  return swatches->fixed_columns > 0
             ? (PfPoint){ MAX (room_across (swatches) / swatches->fixed_columns, 1),
                          swatches->size.y }
             : (PfPoint){ swatches->size.x + EDGE, swatches->size.y + EDGE };
}

static int32_t
full_height (PfSwatches *swatches)
{
  return pf_ceil_div (swatches->count, count_columns (swatches)) * pitch (swatches).y + 2 * EDGE;
}

static int32_t
scrolled (PfSwatches *swatches)
{
  return (int32_t) gtk_adjustment_get_value (swatches->scroll);
}

PfRect
pf_swatches_get_area (PfSwatches *swatches, int32_t index)
{
  const int32_t columns = count_columns (swatches);
  const PfPoint step = pitch (swatches);

  return (PfRect){ EDGE + index % columns * step.x,
                   EDGE + index / columns * step.y - scrolled (swatches),
                   swatches->fixed_columns > 0 ? step.x : swatches->size.x, swatches->size.y };
}

/* It may be past the last one. */
static int32_t
index_at (PfSwatches *swatches, double x, double y)
{
  const int32_t columns = count_columns (swatches);
  const int32_t column = ((int32_t) x - EDGE) / pitch (swatches).x;
  const int32_t row = ((int32_t) y - EDGE + scrolled (swatches)) / pitch (swatches).y;

  return MAX (row, 0) * columns + CLAMP (column, 0, columns - 1);
}

static void
outline (cairo_t *cr, PfRect area, uint32_t rgb)
{
  cairo_set_line_width (cr, 2);
  pf_paint_rect (cr, area);
  pf_paint_stroke (cr, rgb);
}

/* While one is dragged, the others show where they would end up. */
static int32_t
shown_at (const PfSwatches *swatches, int32_t place)
{
  const int32_t from = swatches->dragged, to = swatches->target;

  if (from < 0 || place == to)
    return from < 0 ? place : from;
  return place + (from <= place && place < to) - (to < place && place <= from);
}

static void
pf_swatches_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PfSwatches *swatches = PF_SWATCHES (widget);
  const int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  const int32_t end = MIN (index_at (swatches, width, height) + 1, swatches->count);
  const int32_t marked =
      swatches->dragged != swatches->target ? swatches->target : swatches->chosen;
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));

  for (int32_t i = index_at (swatches, 0, 0); i < end; i++)
    {
      const PfRect area = pf_swatches_get_area (swatches, i);

      cairo_save (cr);
      pf_paint_rect (cr, area);
      cairo_clip (cr);
      cairo_translate (cr, area.x, area.y);
      swatches->handlers->draw (swatches->data, swatches, cr, shown_at (swatches, i),
                                (PfPoint){ area.width, area.height });
      cairo_restore (cr);
    }
  if (marked >= 0 && marked < swatches->count)
    outline (cr, pf_swatches_get_area (swatches, marked),
             gtk_widget_has_visible_focus (widget) ? PF_RGB_WARNING : 0xFFFFFF);
  cairo_destroy (cr);
  if (swatches->scrollbar != NULL)
    gtk_widget_snapshot_child (widget, swatches->scrollbar, snapshot);
}

static void
pf_swatches_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                     int *natural, int *minimum_baseline, int *natural_baseline)
{
  PfSwatches *swatches = PF_SWATCHES (widget);

  if (swatches->scrollbar != NULL)
    gtk_widget_measure (swatches->scrollbar, orientation, -1, minimum, natural, NULL, NULL);
  else
    *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL
                              ? full_height (swatches)
                              : swatches->fixed_columns * swatches->size.x + 2 * EDGE;
}

static void
pf_swatches_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PfSwatches *swatches = PF_SWATCHES (widget);
  const int32_t step = pitch (swatches).y, top = swatches->chosen / count_columns (swatches) * step;
  int bar_width = 0;

  if (swatches->scrollbar == NULL)
    return;
  gtk_adjustment_configure (swatches->scroll, scrolled (swatches), 0,
                            MAX (full_height (swatches), height), step, height, height);
  if (swatches->reveals)
    gtk_adjustment_clamp_page (swatches->scroll, top, top + step + EDGE);
  swatches->reveals = FALSE;
  gtk_widget_set_child_visible (swatches->scrollbar, full_height (swatches) > height);
  gtk_widget_measure (swatches->scrollbar, GTK_ORIENTATION_HORIZONTAL, -1, &bar_width, NULL, NULL,
                      NULL);
  gtk_widget_size_allocate (swatches->scrollbar,
                            &(GtkAllocation){ width - bar_width, 0, bar_width, height }, -1);
}

static gboolean
pf_swatches_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  PfSwatches *swatches = PF_SWATCHES (widget);
  const int32_t index = keyboard ? swatches->chosen : index_at (swatches, x, y);

  if (index < 0 || index >= swatches->count)
    return FALSE;

  g_autofree char *text = swatches->handlers->describe (swatches->data, swatches, index);

  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
pf_swatches_dispose (GObject *object)
{
  g_clear_pointer (&PF_SWATCHES (object)->scrollbar, gtk_widget_unparent);
  g_clear_object (&PF_SWATCHES (object)->scroll);
  G_OBJECT_CLASS (pf_swatches_parent_class)->dispose (object);
}

static void
pf_swatches_class_init (PfSwatchesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = pf_swatches_dispose;
  widget_class->snapshot = pf_swatches_snapshot;
  widget_class->measure = pf_swatches_measure;
  widget_class->size_allocate = pf_swatches_size_allocate;
  widget_class->query_tooltip = pf_swatches_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static void
let_go (PfSwatches *swatches)
{
  swatches->dragged = swatches->target = -1;
  gtk_widget_queue_draw (GTK_WIDGET (swatches));
}

static void
on_drag_begin (GtkGestureSingle *gesture, double x, double y, PfSwatches *swatches)
{
  const gboolean secondary = gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_PRIMARY;
  const int32_t index = index_at (swatches, x, y);

  if (index >= swatches->count || x > room_across (swatches) + 2 * EDGE)
    return;
  gtk_widget_grab_focus (GTK_WIDGET (swatches));
  if (!secondary && swatches->handlers->move != NULL)
    swatches->dragged = swatches->target = index;
  swatches->handlers->choose (swatches->data, swatches, index, secondary);
}

static void
on_drag_update (GtkGestureDrag *gesture, double dx, double dy, PfSwatches *swatches)
{
  double x, y;

  if (swatches->dragged < 0 || !gtk_gesture_drag_get_start_point (gesture, &x, &y))
    return;
  /* A click that slips over an edge is still a click. */
  if (swatches->target != swatches->dragged
      || gtk_drag_check_threshold (GTK_WIDGET (swatches), 0, 0, (int) dx, (int) dy))
    swatches->target = MIN (index_at (swatches, x + dx, y + dy), swatches->count - 1);
  gtk_widget_queue_draw (GTK_WIDGET (swatches));
}

static void
on_drag_end (PfSwatches *swatches)
{
  const int32_t from = swatches->dragged, to = swatches->target;

  let_go (swatches);
  if (from != to && MAX (from, to) < swatches->count)
    swatches->handlers->move (swatches->data, from, to);
}

static gboolean
on_scroll (PfSwatches *swatches, double dx, double dy)
{
  gtk_adjustment_set_value (swatches->scroll, scrolled (swatches) + dy * pitch (swatches).y);
  return swatches->scrollbar != NULL;
}

static gboolean
on_key (PfSwatches *swatches, guint keyval, guint keycode, GdkModifierType state)
{
  const int32_t rows = (keyval == GDK_KEY_Down) - (keyval == GDK_KEY_Up);
  const int32_t by =
      (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left) + rows * count_columns (swatches);
  const int32_t to = swatches->chosen + by;

  if (keyval == GDK_KEY_Escape && swatches->dragged >= 0)
    {
      let_go (swatches);
      return TRUE;
    }
  if (by == 0 || to < 0 || to >= swatches->count)
    return by != 0;
  if (state & GDK_CONTROL_MASK && swatches->handlers->move != NULL && swatches->chosen >= 0)
    swatches->handlers->move (swatches->data, swatches->chosen, to);
  else
    swatches->handlers->choose (swatches->data, swatches, to, FALSE);
  return TRUE;
}

static void
pf_swatches_init (PfSwatches *swatches)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *wheel = gtk_event_controller_scroll_new (
      GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);

  swatches->size = (PfPoint){ 1, 1 };
  swatches->chosen = swatches->dragged = swatches->target = -1;
  swatches->scroll = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_object_connect (drag, "signal::drag-begin", on_drag_begin, swatches, "signal::drag-update",
                    on_drag_update, swatches, "swapped-signal::drag-end", on_drag_end, swatches,
                    "swapped-signal::cancel", let_go, swatches, NULL);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), swatches);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scroll), swatches);
  g_signal_connect_swapped (swatches->scroll, "value-changed", G_CALLBACK (gtk_widget_queue_draw),
                            swatches);
  g_signal_connect (swatches, "state-flags-changed", G_CALLBACK (gtk_widget_queue_draw), NULL);
  gtk_widget_add_controller (GTK_WIDGET (swatches), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (swatches), keys);
  gtk_widget_add_controller (GTK_WIDGET (swatches), wheel);
}

PfSwatches *
pf_swatches_new (const char *name, const char *label, int32_t columns,
                 const PfSwatchHandlers *handlers, gpointer data)
{
  PfSwatches *swatches = g_object_new (PF_TYPE_SWATCHES, "name", name, "focusable", TRUE,
                                       "has-tooltip", TRUE, "hexpand", TRUE, NULL);

  swatches->handlers = handlers;
  swatches->data = data;
  swatches->fixed_columns = columns;
  gtk_accessible_update_property (GTK_ACCESSIBLE (swatches), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  if (columns == 0)
    {
      swatches->scrollbar = gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, swatches->scroll);
      gtk_widget_set_parent (swatches->scrollbar, GTK_WIDGET (swatches));
    }
  return swatches;
}

void
pf_swatches_update (PfSwatches *swatches, int32_t count, int32_t chosen, PfPoint size)
{
  if (count != swatches->count || size.x != swatches->size.x || size.y != swatches->size.y)
    gtk_widget_queue_resize (GTK_WIDGET (swatches));
  if (chosen != swatches->chosen && chosen >= 0 && chosen < count)
    {
      g_autofree char *text = swatches->handlers->describe (swatches->data, swatches, chosen);

      gtk_accessible_update_property (GTK_ACCESSIBLE (swatches),
                                      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
      swatches->reveals = TRUE;
      gtk_widget_queue_allocate (GTK_WIDGET (swatches));
    }
  swatches->count = count;
  swatches->chosen = chosen;
  swatches->size = size;
  gtk_widget_queue_draw (GTK_WIDGET (swatches));
}
