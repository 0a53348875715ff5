/* Files that were made on an Amiga or on Windows name one another in any letter case. */
#pragma once

#include <glib.h>

/* @path as it is spelt on disk, or NULL if there is no such file or folder. */
char *pf_find_in_any_case (const char *path);
