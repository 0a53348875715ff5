#include "pf-file-set.h"

#include "pf-error.h"
#include "pf-input.h"
#include "pf-output.h"
#include "pf-symbol.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

static void
file_free (gpointer data)
{
  PfFile *file = data;

  g_free (file->name);
  g_bytes_unref (file->bytes);
  g_free (file);
}

PfFileSet *
pf_file_set_new (void)
{
  return g_ptr_array_new_with_free_func (file_free);
}

void
pf_file_set_add (PfFileSet *files, const char *name, GBytes *bytes)
{
  PfFile *file = g_new (PfFile, 1);

  *file = (PfFile){ g_strdup (name), bytes };
  g_ptr_array_add (files, file);
}

void
pf_file_set_add_text (PfFileSet *files, const char *name, GString *text)
{
  pf_file_set_add (files, name, g_string_free_to_bytes (text));
}

const PfFile *
pf_file_set_find (const PfFileSet *files, const char *name)
{
  for (guint i = 0; i < files->len; i++)
    if (g_ascii_strcasecmp (((const PfFile *) files->pdata[i])->name, name) == 0)
      return files->pdata[i];
  return NULL;
}

char *
pf_file_set_new_name (const PfFileSet *files, const char *text, const char *suffix)
{
  g_autofree char *characters = pf_symbol_characters (text);
  const char *stem = *characters != '\0' ? characters : "unnamed";
  char *name = g_strconcat (stem, suffix, NULL);

  /* No earlier file can have been given a number as high as this. */
  for (guint number = files->len + 1; pf_file_set_find (files, name) != NULL; number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s_%u%s", stem, number, suffix);
    }
  return name;
}

char *
pf_file_set_stamp (const PfFileSet *files, guint first)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);

  for (guint i = first; i < files->len; i++)
    {
      gsize size;
      const guchar *data = g_bytes_get_data (((const PfFile *) files->pdata[i])->bytes, &size);

      g_checksum_update (sum, data, (gssize) size);
    }
  return g_strdup_printf ("Changes when the other files do: %.16s", g_checksum_get_string (sum));
}

char *
pf_file_destination (const PfFile *file, const char *folder)
{
  g_autofree char *path = g_path_is_absolute (file->name)
                              ? g_strdup (file->name)
                              : g_build_filename (folder, file->name, NULL);

  if (g_file_test (path, G_FILE_TEST_IS_SYMLINK))
    return realpath (path, NULL) ?: g_steal_pointer (&path);
  return g_steal_pointer (&path);
}

PfFileState
pf_file_compare (const PfFile *file, const char *folder)
{
  g_autofree char *path = pf_file_destination (file, folder);
  g_autoptr (GBytes) old = pf_input_read (path, NULL);

  if (old == NULL)
    return PF_FILE_NEW;
  return g_bytes_equal (old, file->bytes) ? PF_FILE_UNCHANGED : PF_FILE_CHANGED;
}

gboolean
pf_is_same_file (const char *path, const char *other)
{
  GStatBuf a, b;

  return g_stat (path, &a) == 0 && g_stat (other, &b) == 0 && a.st_dev == b.st_dev
         && a.st_ino == b.st_ino;
}

/* A file whose new bytes wait beside it. */
typedef struct
{
  char *path, *waiting_path;
  GBytes *old; /* NULL if there was no file */
} Change;

static void
change_clear (gpointer data)
{
  Change *change = data;

  if (change->waiting_path != NULL)
    g_unlink (change->waiting_path);
  g_free (change->waiting_path);
  g_free (change->path);
  g_clear_pointer (&change->old, g_bytes_unref);
}

static gboolean
fail_to_write (const char *path, int cause, GError **error)
{
  g_set_error (
      error, G_FILE_ERROR, g_file_error_from_errno (cause),
      _ ("nothing was changed (%s); choose a folder that you may write to and that has room"),
      g_strerror (cause));
  pf_error_place (error, path, 0);
  return FALSE;
}

static gboolean
write_beside (Change *change, GBytes *bytes, GError **error)
{
  GStatBuf old;
  const gboolean exists = g_stat (change->path, &old) == 0;
  g_autofree char *name = g_strconcat (change->path, ".XXXXXX", NULL);

  if (exists && (change->old == NULL || g_access (change->path, W_OK) != 0))
    return fail_to_write (change->path, S_ISDIR (old.st_mode) ? EISDIR : EACCES, error);

  const int descriptor =
      g_mkstemp_full (name, O_WRONLY | O_CLOEXEC, exists ? (int) (old.st_mode & 0777) : 0666);

  if (descriptor < 0)
    return fail_to_write (change->path, errno, error);
  change->waiting_path = g_steal_pointer (&name);

  FILE *stream = fdopen (descriptor, "wb");
  gsize size;
  const void *data = g_bytes_get_data (bytes, &size);
  const gboolean complete = size == 0 || fwrite (data, 1, size, stream) == size;

  return (fclose (stream) == 0 && complete) || fail_to_write (change->path, errno, error);
}

static gboolean
prepare (GArray *changes, const PfFile *file, const char *folder, GError **error)
{
  Change change = { .path = pf_file_destination (file, folder) };

  change.old = pf_input_read (change.path, NULL);
  if (change.old != NULL && g_bytes_equal (change.old, file->bytes))
    {
      change_clear (&change);
      return TRUE;
    }
  g_array_append_val (changes, change);
  return write_beside (&g_array_index (changes, Change, changes->len - 1), file->bytes, error);
}

/* Last to first, so that the file that a build watches is the newest. */
static gboolean
move_into_place (GArray *changes, GError **error)
{
  for (guint i = changes->len; i-- > 0;)
    {
      Change *change = &g_array_index (changes, Change, i);

      if (g_rename (change->waiting_path, change->path) == 0)
        {
          g_clear_pointer (&change->waiting_path, g_free);
          continue;
        }
      fail_to_write (change->path, errno, error);
      while (++i < changes->len)
        {
          change = &g_array_index (changes, Change, i);
          if (change->old != NULL)
            pf_output_replace (change->path, change->old, NULL);
          else
            g_unlink (change->path);
        }
      return FALSE;
    }
  return TRUE;
}

/* Adds those that it makes to @made, outermost first. */
static gboolean
make_folders (const char *folder, GPtrArray *made, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (folder);

  if (g_file_test (folder, G_FILE_TEST_IS_DIR))
    return TRUE;
  if (!g_str_equal (parent, folder) && !make_folders (parent, made, error))
    return FALSE;
  if (g_mkdir (folder, 0777) == 0)
    g_ptr_array_add (made, g_strdup (folder));
  else if (errno != EEXIST || !g_file_test (folder, G_FILE_TEST_IS_DIR))
    return fail_to_write (folder, errno == EEXIST ? ENOTDIR : errno, error);
  return TRUE;
}

static gboolean
write_all (const PfFileSet *files, const char *folder, GCancellable *cancellable, GPtrArray *made,
           guint *written, GError **error)
{
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (Change));

  g_array_set_clear_func (changes, change_clear);
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *path = pf_file_destination (files->pdata[i], folder);
      g_autofree char *parent = g_path_get_dirname (path);

      if (!make_folders (parent, made, error) || !prepare (changes, files->pdata[i], folder, error)
          || g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
    }
  if (written != NULL)
    *written = changes->len;
  return move_into_place (changes, error);
}

gboolean
pf_file_set_write (const PfFileSet *files, const char *folder, GCancellable *cancellable,
                   guint *written, GError **error)
{
  g_autoptr (GPtrArray) made = g_ptr_array_new_with_free_func (g_free);

  if (write_all (files, folder, cancellable, made, written, error))
    return TRUE;
  for (guint i = made->len; i-- > 0;)
    g_rmdir (made->pdata[i]);
  return FALSE;
}
