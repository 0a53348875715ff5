/* What lies where in video memory or chip RAM: a bar, and a list that opens under it. */
#pragma once

#include "pf-target.h"

#include <gtk/gtk.h>

GtkWidget *pf_memory_map_new (void);
void pf_memory_map_show (GtkWidget *widget, const PfUsage *usage);
