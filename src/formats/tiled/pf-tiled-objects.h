#pragma once

#include "pf-tiled-map.h"

/* Polylines and polygons become waves of the scene, and other objects its markers. */
gboolean pf_tiled_import_objects (PfTiledMap *map, PfProject *project, PfScene *scene);
