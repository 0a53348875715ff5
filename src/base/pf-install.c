#include "pf-install.h"

#include <glib/gi18n.h>
#include <locale.h>

char *
pf_install_path (const char *installed, const char *in_build)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ?: PF_BINDIR "/playfield");
  /* Every program is built two folders down. */
  g_autofree char *ninja = g_build_filename (folder, "..", "..", "build.ninja", NULL);

  return g_file_test (ninja, G_FILE_TEST_EXISTS)
             ? g_build_filename (folder, "..", "..", in_build, NULL)
             : g_build_filename (folder, PF_DATADIR_FROM_BINDIR, installed, NULL);
}

void
pf_install_set_up_locale (void)
{
  g_autofree char *folder = pf_install_path ("locale", "po");

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
