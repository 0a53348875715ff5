/* A project's scenes, tilesets and sprites as pictures for other programs. */
#pragma once

#include "pf-file-set.h"
#include "pf-project.h"

/* An indexed picture of each layer, tileset and sprite. */
gboolean pf_export_png (const PfProject *project, PfFileSet *files, GError **error);
gboolean pf_export_ilbm (const PfProject *project, PfFileSet *files, GError **error);

/* resources.res for SGDK's rescomp, and its PNGs. */
gboolean pf_export_sgdk (const PfProject *project, PfFileSet *files, GError **error);
