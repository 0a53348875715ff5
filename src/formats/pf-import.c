#include "pf-import.h"

#include <glib/gi18n.h>

void
pf_import_note (PfImport *import, const char *format, ...)
{
  va_list arguments;

  if (import->notes == NULL)
    return;
  va_start (arguments, format);
  g_ptr_array_add (import->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

char *
pf_import_name (const PfImport *import)
{
  if (import->from_label != NULL && import->options & PF_TAKES_LABELS)
    return g_utf8_make_valid (import->from_label, -1);

  char *name = g_filename_display_basename (import->path);

  if (g_str_has_suffix (name, ".gz"))
    *strrchr (name, '.') = '\0';

  char *dot = strrchr (name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

PfScene *
pf_import_scene (const PfImport *import, PfProject *project)
{
  if (project->scenes.len == 0)
    return pf_project_add_scene (project, _ ("Scene"), NULL, (PfPoint){ 0 });
  return pf_project_edit_scene (project, import->scene) ?: pf_list_edit (&project->scenes, 0);
}
