/* Buttons outside the tool bar for a page's commands. They leave the focus on the canvas. */
#pragma once

#include "pf-page.h"

/* Gives @button the command's action, name and tooltip, and returns it. */
GtkWidget *pf_command_button_bind (GtkWidget *button, const PfCommand *command);

/* It shows @label; if that is NULL, the command's icon or else its own label. */
GtkWidget *pf_command_button_new (PfPage *page, const char *name, const char *label);
