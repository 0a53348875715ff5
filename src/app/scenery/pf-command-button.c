#include "pf-command-button.h"

#include "pf-widgets.h"

#include <glib/gi18n.h>

GtkWidget *
pf_command_button_bind (GtkWidget *button, const PfCommand *command)
{
  g_autofree char *action = g_strconcat ("page.", command->name, NULL);

  g_object_set (button, "name", command->name, "action-name", action, "focus-on-click", FALSE,
                NULL);
  pf_widget_describe (button, _ (command->label), command->keys);
  return button;
}

static gboolean
is_named (gconstpointer command, gconstpointer name)
{
  return g_str_equal (((const PfCommand *) command)->name, name);
}

GtkWidget *
pf_command_button_new (PfPage *page, const char *name, const char *label)
{
  GPtrArray *commands = pf_page_list_commands (page);
  guint index = 0;

  if (!g_ptr_array_find_with_equal_func (commands, name, is_named, &index))
    g_return_val_if_reached (NULL);

  const PfCommand *command = commands->pdata[index];
  const gboolean toggles = command->kind == PF_COMMAND_TOGGLE;

  if (label == NULL && command->icon != NULL)
    return pf_command_button_bind ((toggles ? pf_icon_toggle_new : pf_icon_button_new) (
                                       command->icon, _ (command->label), command->keys),
                                   command);
  return pf_command_button_bind ((toggles
                                      ? gtk_toggle_button_new_with_label
                                      : gtk_button_new_with_label) (label ?: _ (command->label)),
                                 command);
}
