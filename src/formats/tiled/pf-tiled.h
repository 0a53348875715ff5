/* Tiled's maps and tilesets, as XML or JSON. */
#pragma once

#include "pf-file-set.h"
#include "pf-import.h"

/* The first claims maps and tilesets alike. */
gboolean pf_tiled_detect (const char *path, GBytes *bytes);
gboolean pf_tiled_detect_tileset (const char *path, GBytes *bytes);

/* A map becomes a scene, with its paths and markers; a tileset becomes tiles. */
gboolean pf_import_tiled (PfImport *import, PfProject *project, GError **error);

/* A TMX map of each scene, and its sheets. */
gboolean pf_export_tmx (const PfProject *project, PfFileSet *files, GError **error);
