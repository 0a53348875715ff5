/* Collision as a game loads it. The tables' layouts are in src/runtime/collision/collision.s. */
#pragma once

#include "pf-listing.h"
#include "pf-project.h"

/* Adds to the listings "collision" (the grids and nothing else), "markers" and "walk" for each
 * scene that has a player, a marker or a collision cell. None refers to another. */
void pf_collision_compile (const PfProject *project, PfBundle *bundle);

typedef struct
{
  const char *grid, *markers, *rules;
} PfCollisionLabels;

/* The labels that it gave to a scene's tables; all NULL if the scene has none. */
PfCollisionLabels pf_collision_find_labels (const PfProject *project, const PfBundle *bundle,
                                            PfId scene);
