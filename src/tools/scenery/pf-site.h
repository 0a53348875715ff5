/* One layer of one scene, as the painter sees it: in the scene's cells, with its repeats. */
#pragma once

#include "pf-project.h"
#include "pf-surface.h"

typedef struct
{
  PfId scene;
  PfLayerRole role;
} PfSite;

const PfLayer *pf_site_layer (const PfProject *project, PfSite site);
PfLayer *pf_site_edit_layer (PfProject *draft, PfSite site);
const PfTileset *pf_site_tileset (const PfProject *project, PfSite site); /* or NULL */

/* The cells that can be painted: the scene's, or all those of the fixed layer. */
PfRect pf_site_bounds (const PfProject *project, PfSite site);

/* Whether the layer can be painted at all. */
gboolean pf_site_check (const PfProject *project, PfSite site, GError **error);

/* The cell of the layer's grid that shows at @at. */
PfPoint pf_layer_wrap (const PfLayer *layer, PfPoint at);

/* In the layer's grid; empty if the pattern is gone. */
PfRect pf_placement_area (const PfProject *project, const PfPlacement *placement);

/* The index of the topmost copy of a pattern that shows at @at, or -1. */
int pf_layer_find_copy (const PfProject *project, const PfLayer *layer, PfPoint at);

/* The same copy's area, in the repeat of the layer that holds @at. */
PfRect pf_layer_copy_area (const PfProject *project, const PfLayer *layer, guint index, PfPoint at);

/* The layer's cells with its placed patterns written in. */
PfGrid *pf_layer_flatten (const PfProject *project, const PfLayer *layer);

/* Reads @grid as repeating all over @bounds. */
PfSurface pf_surface_repeating (const PfGrid *grid, PfRect bounds);
