#include "pf-features.h"
#include "pf-link-watcher.h"
#include "pf-window.h"

/* A project opens, and anything else is imported. */
static gboolean
on_drop (GtkDropTarget *target, const GValue *value, double x, double y, PfSession *session)
{
  GtkWidget *workspace = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (target));
  g_autoptr (GSList) files = gdk_file_list_get_files (g_value_get_boxed (value));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  gboolean opened = FALSE;

  for (const GSList *file = files; file != NULL; file = file->next)
    {
      const char *path = g_file_peek_path (file->data);

      if (path != NULL
          && g_regex_match_simple ("\\.playfield$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        {
          pf_window_open (PF_WINDOW (gtk_widget_get_root (workspace)), path);
          opened = TRUE;
        }
      else if (path != NULL)
        g_strv_builder_add (builder, path);
    }

  g_auto (GStrv) paths = g_strv_builder_end (builder);

  if (paths[0] != NULL)
    pf_import_show (workspace, session, (const char *const *) paths);
  return opened || paths[0] != NULL;
}

void
pf_import_attach (GtkWidget *workspace, PfSession *session)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_object (target, "drop", G_CALLBACK (on_drop), session, 0);
  gtk_widget_add_controller (workspace, GTK_EVENT_CONTROLLER (target));
  pf_link_watcher_attach (workspace, session);
}
