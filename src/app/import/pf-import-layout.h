/* The export settings that say how a game's raw data is laid out, as rows of the import dialog.
 * Unlike the export dialog's form, they change nothing until they are read. */
#pragma once

#include "pf-import.h"

#include <gtk/gtk.h>

/* @on_changed is called with @owner after each edit. */
GtkWidget *pf_import_layout_new (const PfProject *project, GCallback on_changed, GObject *owner);

/* Shows the settings that a kind with these @options reads. */
void pf_import_layout_show (GtkWidget *layout, PfImportOptions options);

/* Copies the settings that show. */
void pf_import_layout_read (GtkWidget *layout, PfExportSettings *settings);
