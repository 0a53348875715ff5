#include "pf-any-case.h"

#include <limits.h>

char *
pf_find_in_any_case (const char *path)
{
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup (path);

  const gsize length = strlen (path);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *folder =
      length < PATH_MAX && !g_str_equal (parent, path) ? pf_find_in_any_case (parent) : NULL;
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GDir) dir = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  g_autofree char *found = NULL;

  /* Of several, the first by name, since folders are listed in no fixed order. */
  for (const char *entry; dir != NULL && (entry = g_dir_read_name (dir)) != NULL;)
    if (g_ascii_strcasecmp (entry, name) == 0 && (found == NULL || strcmp (entry, found) < 0))
      {
        g_free (found);
        found = g_strdup (entry);
      }
  return found != NULL ? g_build_filename (folder, found, NULL) : NULL;
}
