/* Tilesets and sprites that follow the files that they were imported from. */
#pragma once

#include "pf-project.h"

/* Each linked file once, ending with NULL. */
GStrv pf_linked_art_paths (const PfProject *project);

/* Brings in the changes to @path or, if that is NULL, to every linked file. A file that is as it
 * was changes nothing, and one that is missing only adds to @notes, an array of char *.
 * No tile changes its number, so whatever was placed keeps its picture. */
gboolean pf_linked_art_reload (PfProject *project, const char *path, GPtrArray *notes,
                               GError **error);
