#include "pf-output.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

gboolean
pf_output_replace (const char *path, GBytes *bytes, GError **error)
{
  g_autofree char *resolved = realpath (path, NULL);
  g_autoptr (GError) cause = NULL;
  GStatBuf old;
  const gboolean exists = g_stat (path, &old) == 0;

  if (exists && (!S_ISREG (old.st_mode) || g_access (path, W_OK) != 0))
    {
      g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_ACCES,
                           _ ("this is read-only, or not a file; choose another name"));
      return FALSE;
    }
  if (g_file_set_contents_full (resolved ?: path, g_bytes_get_data (bytes, NULL),
                                (gssize) g_bytes_get_size (bytes),
                                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                exists ? (int) (old.st_mode & 0777) : 0666, &cause))
    return TRUE;
  g_set_error (
      error, cause->domain, cause->code,
      _ ("nothing was changed (%s); choose a folder that you may write to and that has room"),
      cause->message);
  return FALSE;
}
