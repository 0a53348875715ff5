/* A scene's collision, for the grid tools. A cell reads as its kind, wherever that comes from. */
#pragma once

#include "pf-solids.h"
#include "pf-surface.h"

/* Writing this hands a cell back to the scenery. */
#define PF_KIND_OF_SCENERY 0x100U

typedef struct
{
  PfSurface surface;
  PfScene *scene;       /* in the draft */
  PfProject *unpainted; /* the same without its painted cells */
  uint8_t **blocks;     /* the kinds of those, read when they are first needed */
} PfKindSurface;

/* Writes go to @draft, which may be copied between them only if the surface is made anew. */
PfKindSurface *pf_kind_surface_new (PfProject *draft, PfId scene);
void pf_kind_surface_free (PfKindSurface *kinds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PfKindSurface, pf_kind_surface_free)
