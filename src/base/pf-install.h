/* Finds what is installed beside the running program, wherever the prefix has been moved to. */
#pragma once

#include <glib.h>

/* A folder under the data folder, such as "locale"; or @in_build, under the top of the build
 * folder, for a program that has not been installed. */
char *pf_install_path (const char *installed, const char *in_build);

/* Sets the locale, and loads the translations. */
void pf_install_set_up_locale (void);
