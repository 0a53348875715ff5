#include "pf-window.h"

#include <glib/gi18n.h>

#define GROUP_ROWS 12

static void
open_object (GString *ui, const char *class, const char *title)
{
  g_autofree char *text = g_markup_printf_escaped (
      "<child><object class='%s'><property name='title'>%s</property>", class, title);

  g_string_append (ui, text);
}

static void
close_object (GString *ui)
{
  g_string_append (ui, "</object></child>");
}

static void
open_section (GString *ui, const char *title, int number)
{
  open_object (ui, "GtkShortcutsSection", title);
  g_string_append_printf (ui, "<property name='section-name'>%d</property>", number);
  open_object (ui, "GtkShortcutsGroup", "");
}

static void
close_section (GString *ui)
{
  close_object (ui);
  close_object (ui);
}

/* Starts a new group for each column. */
static void
add_shortcut (GString *ui, guint row, const char *label, const char *keys)
{
  g_auto (GStrv) choices = g_strsplit (keys, "|", 2);
  g_autofree char *text =
      g_markup_printf_escaped ("<property name='accelerator'>%s</property>", choices[0]);

  if (row > 0 && row % GROUP_ROWS == 0)
    {
      close_object (ui);
      open_object (ui, "GtkShortcutsGroup", "");
    }
  open_object (ui, "GtkShortcutsShortcut", label);
  g_string_append (ui, text);
  close_object (ui);
}

static void
add_editor (GString *ui, PfWorkspace *workspace, PfArea area)
{
  const GPtrArray *commands = pf_page_list_commands (pf_workspace_get_page (workspace, area));

  open_section (ui, pf_area_title (area), (int) area + 1);
  for (guint i = 0, row = 0; i < commands->len; i++)
    {
      const PfCommand *command = commands->pdata[i];

      if (command->keys != NULL)
        add_shortcut (ui, row++, _ (command->label), command->keys);
    }
  close_section (ui);
}

char *
pf_describe_shortcuts (PfWorkspace *workspace)
{
  static const PfWindowKeys canvas_keys[] = {
    { NULL, N_ ("Move the canvas cursor"), "Left Right Up Down" },
    { NULL, N_ ("Press at the cursor; hold to drag"), "Return" },
    { NULL, N_ ("The right button, at the cursor"), "Menu" },
    { NULL, N_ ("Hold to pan with the pointer"), "space" },
    { NULL, N_ ("Cancel a drag"), "Escape" },
  };
  GString *ui = g_string_new ("<interface><object class='GtkShortcutsWindow' id='shortcuts'>");
  guint row = 0;

  open_section (ui, _ ("General"), 0);
  for (const PfWindowKeys *keys = pf_window_keys; keys->action != NULL; keys++)
    add_shortcut (ui, row++, _ (keys->label), keys->keys);
  for (gsize i = 0; i < G_N_ELEMENTS (canvas_keys); i++)
    add_shortcut (ui, row++, _ (canvas_keys[i].label), canvas_keys[i].keys);
  close_section (ui);
  for (PfArea area = 0; workspace != NULL && area < PF_AREA_COUNT; area++)
    add_editor (ui, workspace, area);
  g_string_append (ui, "</object></interface>");
  return g_string_free (ui, FALSE);
}
