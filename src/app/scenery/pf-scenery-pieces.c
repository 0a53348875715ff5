#include "pf-scenery-pieces.h"

#include "pf-widgets.h"

#include <glib/gi18n.h>

typedef struct
{
  PfSceneryEditor *editor;
  GtkEditable *entry;
  PfNamedFunc func;
  char *suggestion;
} Naming;

static void
on_named (gpointer data, PfAnswer answer)
{
  g_autofree Naming *naming = data;
  g_autofree char *suggestion = naming->suggestion;

  if (answer != PF_ANSWER_ACCEPT)
    return;

  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (naming->entry)));

  naming->func (naming->editor, *name != '\0' ? name : suggestion);
}

void
pf_pieces_ask_name (PfSceneryEditor *editor, PfQuestion question, const char *suggestion,
                    PfNamedFunc func)
{
  question.extra = g_object_new (GTK_TYPE_ENTRY, "name", "name", "text", suggestion, "max-length",
                                 200, "activates-default", TRUE, NULL);

  const Naming naming = { editor, GTK_EDITABLE (question.extra), func, g_strdup (suggestion) };

  pf_widget_describe (question.extra, _ ("Name"), NULL);
  pf_ask (GTK_WIDGET (editor->page), &question, on_named, g_memdup2 (&naming, sizeof naming));
}

GtkWidget *
pf_pieces_choice_new (PfSceneryEditor *editor, const char *name, const char *label,
                      GCallback chosen)
{
  GtkWidget *choice = pf_drop_down_new (NULL);

  gtk_widget_set_name (choice, name);
  pf_widget_describe (choice, label, NULL);
  g_signal_connect_swapped (choice, "notify::selected", chosen, editor);
  return choice;
}

void
pf_pieces_fill_choice (GtkWidget *choice, const PfList *items, PfId chosen)
{
  g_autofree const char **names = g_new0 (const char *, items->len + 1);

  PF_LIST_FOR_EACH (PfItem, item, items)
    names[item_index] = item->name;
  pf_drop_down_set_items (choice, names, (guint) pf_list_index (items, chosen));
  gtk_widget_set_visible (choice, items->len > 0);
}

PfId
pf_pieces_chosen_id (GtkWidget *drop_down, const PfList *items)
{
  const PfItem *item = pf_list_get (items, gtk_drop_down_get_selected (GTK_DROP_DOWN (drop_down)));

  return item != NULL ? item->id : 0;
}

GtkWidget *
pf_pieces_buttons_new (PfSceneryEditor *editor, const char *const *names_and_labels)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  for (const char *const *pair = names_and_labels; *pair != NULL; pair += 2)
    gtk_box_append (GTK_BOX (row), pf_scenery_command_button (editor, pair[0], pair[1]));
  return row;
}
