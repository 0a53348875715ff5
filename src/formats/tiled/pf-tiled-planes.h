/* Tiled has any number of layers, and the machine three: these are drawn together to make those. */
#pragma once

#include "pf-scenery-import.h"
#include "pf-tiled-map.h"

typedef enum
{
  PF_PART_PLAIN,
  PF_PART_HIGH,     /* "NAME high": its cells have priority */
  PF_PART_PRIORITY, /* "NAME priority": not drawn, but gives priority wherever it shows */
} PfPartKind;

typedef struct
{
  const PfTiledLayer *layer;
  PfPartKind kind;
  PfLayerRole role;
} PfTiledPart;

/* The PfTiledPart of each layer that is scenery, from back to front. */
GArray *pf_tiled_sort_layers (PfTiledMap *map);

gboolean pf_tiled_names_collision (const char *name);

typedef struct
{
  PfLayerArt layers[PF_LAYER_COUNT];
  const PfTiledImage *only_images[PF_LAYER_COUNT]; /* where all the art is from one sheet */
  guint count;
} PfTiledPlanes;

/* Draws and cuts each machine layer that has a part. Errors go to the map's file. */
gboolean pf_tiled_planes_draw (PfTiledPlanes *planes, PfTiledMap *map, const GArray *parts);
void pf_tiled_planes_clear (PfTiledPlanes *planes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PfTiledPlanes, pf_tiled_planes_clear)

/* Whether a sheet is small enough to keep its numbering, or the user asked for that. */
gboolean pf_tiled_keeps_tiles (const PfTiledMap *map, const PfTiledImage *image);
