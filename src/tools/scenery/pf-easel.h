/* The surface through which every scenery tool writes. It keeps each cell legal for the machine:
 * lines and priority that it lacks are dropped, and where it cannot flip a tile, or the tile comes
 * from another tileset, a tile that looks the same is found or added. */
#pragma once

#include "pf-site.h"

typedef struct
{
  PfSurface surface;

  /* Private. */
  PfProject *draft;
  PfSite site;
  PfGrid *cells;
  PfPoint corner;
  PfGrid *copies;          /* which copy of a pattern covers each cell, from 1; or NULL */
  const PfTileset *source; /* of the cells that are written, if not the layer's; or NULL */
  GHashTable *adopted;
} PfEasel;

/* Each lasts until the draft is next copied or shown. */

/* The layer's own cells, beneath its patterns. */
PfEasel pf_easel_for_layer (PfProject *draft, PfSite site);

/* The pattern whose copy shows at @at. */
PfEasel pf_easel_for_copy (PfProject *draft, PfSite site, PfPoint at);

/* Whatever shows in each cell of @area, be it the layer or a pattern. */
PfEasel pf_easel_for_showing (PfProject *draft, PfSite site, PfRect area);

/* A grid of the caller's own, which is to count its tiles as the layer does. */
PfEasel pf_easel_for_grid (PfProject *draft, PfSite site, PfGrid *cells);

/* Says which tileset the cells to be written count their tiles in. */
void pf_easel_set_source (PfEasel *easel, const PfTileset *source);

void pf_easel_clear (PfEasel *easel);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PfEasel, pf_easel_clear)
