#include "pf-recovery.h"

#include "pf-project-file.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define DELAY_MS 1000
#define ORIGIN_SUFFIX ".origin"

struct PfRecovery
{
  char *path, *origin_path, *origin;
  int lock;
  PfSession *session;
  guint timer;
  gboolean warned;

  GThread *writer; /* while it runs, it alone touches the next two */
  const PfProject *project;
  GError *error;
};

static char *
folder_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "playfield", "recovery", NULL);
}

static PfRecovery *
new_named (const char *name)
{
  PfRecovery *recovery = g_new0 (PfRecovery, 1);
  g_autofree char *folder = folder_path ();

  recovery->path = g_strconcat (folder, "/", name, PF_PROJECT_SUFFIX, NULL);
  recovery->origin_path = g_strconcat (folder, "/", name, ORIGIN_SUFFIX, NULL);
  recovery->lock = -1;
  return recovery;
}

PfRecovery *
pf_recovery_new (void)
{
  g_autofree char *name = g_uuid_string_random ();

  return new_named (name);
}

static gboolean
take_lock (PfRecovery *recovery, int flags)
{
  if (recovery->lock < 0)
    recovery->lock = g_open (recovery->origin_path, O_RDWR | O_CLOEXEC | flags, 0600);
  return recovery->lock >= 0 && flock (recovery->lock, LOCK_EX | LOCK_NB) == 0;
}

PfRecovery *
pf_recovery_claim (void)
{
  g_autofree char *folder = folder_path ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *entry; dir != NULL && (entry = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_suffix (entry, ORIGIN_SUFFIX))
      {
        g_autofree char *name = g_strndup (entry, strlen (entry) - strlen (ORIGIN_SUFFIX));
        PfRecovery *recovery = new_named (name);

        if (!take_lock (recovery, 0))
          pf_recovery_leave (recovery);
        else if (!g_file_test (recovery->path, G_FILE_TEST_EXISTS))
          pf_recovery_discard (recovery);
        else
          {
            g_file_get_contents (recovery->origin_path, &recovery->origin, NULL, NULL);
            return recovery;
          }
      }
  return NULL;
}

const char *
pf_recovery_get_origin (const PfRecovery *recovery)
{
  return recovery->origin ?: "";
}

const char *
pf_recovery_get_path (const PfRecovery *recovery)
{
  return recovery->path;
}

static gboolean
note_origin (PfRecovery *recovery)
{
  g_autofree char *folder = g_path_get_dirname (recovery->path);
  const ssize_t length = (ssize_t) strlen (recovery->origin);

  if (g_mkdir_with_parents (folder, 0700) == 0 && take_lock (recovery, O_CREAT)
      && pwrite (recovery->lock, recovery->origin, length, 0) == length
      && ftruncate (recovery->lock, length) == 0)
    return TRUE;
  g_set_error (&recovery->error, G_FILE_ERROR, g_file_error_from_errno (errno), "%s: %s", folder,
               g_strerror (errno));
  return FALSE;
}

static gboolean on_written (gpointer data);

static gpointer
write_copy (gpointer data)
{
  PfRecovery *recovery = data;

  if (note_origin (recovery))
    pf_project_save (recovery->project, recovery->path, &recovery->error);
  g_idle_add (on_written, recovery);
  return NULL;
}

static void
stop (PfRecovery *recovery)
{
  g_clear_handle_id (&recovery->timer, g_source_remove);
  if (recovery->writer != NULL)
    g_thread_join (g_steal_pointer (&recovery->writer));
  g_idle_remove_by_data (recovery);
}

static gboolean
on_written (gpointer data)
{
  PfRecovery *recovery = data;
  const PfDocument *document = pf_session_get_document (recovery->session);

  g_thread_join (g_steal_pointer (&recovery->writer));
  if (recovery->error != NULL && !recovery->warned)
    pf_session_notify (recovery->session, _ ("Autosave failed, so save your work soon. %s"),
                       recovery->error->message);
  recovery->warned = recovery->error != NULL;
  g_clear_error (&recovery->error);
  if (recovery->project != pf_document_get_project (document)
      || !pf_document_is_modified (document))
    pf_recovery_update (recovery, recovery->session);
  return G_SOURCE_REMOVE;
}

static gboolean
on_timer (gpointer data)
{
  PfRecovery *recovery = data;

  recovery->timer = 0;
  g_free (recovery->origin);
  recovery->origin = g_strdup (pf_session_get_path (recovery->session) ?: "");
  PF_SHARE (recovery->project,
            pf_document_get_project (pf_session_get_document (recovery->session)));
  recovery->writer = g_thread_new ("autosave", write_copy, recovery);
  return G_SOURCE_REMOVE;
}

void
pf_recovery_update (PfRecovery *recovery, PfSession *session)
{
  recovery->session = session;
  if (recovery->writer != NULL)
    return;
  if (!pf_document_is_modified (pf_session_get_document (session)))
    {
      g_clear_handle_id (&recovery->timer, g_source_remove);
      g_remove (recovery->path);
    }
  else if (recovery->timer == 0)
    recovery->timer = g_timeout_add (DELAY_MS, on_timer, recovery);
}

void
pf_recovery_discard (PfRecovery *recovery)
{
  stop (recovery);
  g_remove (recovery->path);
  g_remove (recovery->origin_path);
  pf_recovery_leave (recovery);
}

void
pf_recovery_leave (PfRecovery *recovery)
{
  stop (recovery);
  if (recovery->lock >= 0)
    close (recovery->lock);
  pf_node_unref (recovery->project);
  g_clear_error (&recovery->error);
  g_free (recovery->path);
  g_free (recovery->origin_path);
  g_free (recovery->origin);
  g_free (recovery);
}
