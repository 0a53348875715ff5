/* Changing the size and place of a collision grid and its cells. What was painted stays where it
 * is in the scene. On failure, when the grid would be too large, nothing has changed. */
#pragma once

#include "pf-solids.h"

/* @collision has a new cell size or origin, and @old is what it was. A new origin takes the painted
 * cells along. The grid goes on covering what it covered, and the scene as far as it can. */
gboolean pf_collision_follow_layout (PfCollision *collision, const PfCollision *old,
                                     PfRect scene_px, GError **error);

/* Just over the scene, with the cell size that it has. */
gboolean pf_collision_cover_scene (PfCollision *collision, PfRect scene_px, GError **error);

/* As a new scene of this size would have it. */
void pf_collision_use_preset (PfProject *draft, PfId scene);
