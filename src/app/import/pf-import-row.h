/* One option of the import dialog. */
#pragma once

#include <gtk/gtk.h>
#include <stdint.h>

/* It starts hidden. */
GtkWidget *pf_import_row_new (const char *name, const char *label, const char *hint,
                              GtkWidget *control);

/* Of a drop-down, a check box or a spin button. */
int32_t pf_import_control_value (GtkWidget *control);
