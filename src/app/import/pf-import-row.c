#include "pf-import-row.h"

#include "pf-widgets.h"

GtkWidget *
pf_import_row_new (const char *name, const char *label, const char *hint, GtkWidget *control)
{
  GtkWidget *row = pf_row_new (label, control);

  gtk_widget_set_name (control, name);
  /* On a drop-down, the tooltip would cover its open list. */
  gtk_widget_set_tooltip_text (gtk_widget_get_first_child (row), hint);
  gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  hint, -1);
  gtk_widget_set_visible (row, FALSE);
  return row;
}

int32_t
pf_import_control_value (GtkWidget *control)
{
  if (GTK_IS_DROP_DOWN (control))
    return (int32_t) gtk_drop_down_get_selected (GTK_DROP_DOWN (control));
  return GTK_IS_CHECK_BUTTON (control)
             ? gtk_check_button_get_active (GTK_CHECK_BUTTON (control))
             : gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (control));
}
