/* The file that a tileset or a sprite follows. */
#include "pf-art-editor.h"
#include "pf-widgets.h"

#include <glib/gi18n.h>

const PfLink *
pf_art_link (const PfArtEditor *editor)
{
  const PfTileset *tileset = pf_art_tileset (editor);
  const PfSprite *sprite = pf_art_sprite (editor);

  if (tileset != NULL)
    return tileset->link;
  return sprite != NULL ? sprite->link : NULL;
}

void
pf_art_unlink (gpointer data, int unused)
{
  PfArtEditor *editor = data;
  g_autoptr (PfProject) draft = pf_session_begin (editor->session);
  const PfId item = editor->artist->subject.item;

  if (editor->kind == PF_SUBJECT_FRAME)
    PF_TAKE (pf_project_edit_sprite (draft, item)->link, NULL);
  else
    PF_TAKE (pf_project_edit_tileset (draft, item)->link, NULL);
  pf_art_commit (editor, draft, _ ("Unlink"), NULL);
}

void
pf_art_add_link (PfArtEditor *editor)
{
  GtkWidget *row = pf_row_new (_ ("Unlink"), pf_command_button_new (editor->page, "unlink", NULL));

  editor->link.text = gtk_widget_get_first_child (row);
  editor->link.section = pf_page_add_section (editor->page, _ ("Linked File"), row, TRUE);
}

void
pf_art_refresh_link (PfArtEditor *editor)
{
  const PfLink *link = pf_art_link (editor);

  gtk_widget_set_visible (editor->link.section, link != NULL);
  if (link == NULL)
    return;

  g_autofree char *name = g_filename_display_basename (link->path);
  g_autofree char *path = g_filename_display_name (link->path);
  g_autofree char *text =
      g_strdup_printf (_ ("Follows “%s”. Saving that file can replace what you draw here."), name);

  gtk_label_set_text (GTK_LABEL (editor->link.text), text);
  gtk_widget_set_tooltip_text (editor->link.text, path);
}
