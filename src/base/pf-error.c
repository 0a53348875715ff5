#include "pf-error.h"

GQuark
pf_error_quark (void)
{
  return g_quark_from_static_string ("pf-error");
}

void
pf_error_place (GError **error, const char *path, guint line)
{
  g_autofree char *name = g_filename_display_name (path);

  if (line > 0)
    g_prefix_error (error, "%s:%u: ", name, line);
  else
    g_prefix_error (error, "%s: ", name);
}
