#include "pf-application.h"
#include "pf-install.h"

int
main (int argc, char **argv)
{
  pf_install_set_up_locale ();

  g_autoptr (AdwApplication) application = pf_application_new (G_APPLICATION_DEFAULT_FLAGS);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
