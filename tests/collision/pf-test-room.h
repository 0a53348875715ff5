/* Scenes to walk in. Every function works on a project's first scene. */
#pragma once

#include "pf-findings.h"
#include "pf-surface.h"
#include "pf-test.h"
#include "pf-walk.h"

/* Cells, and the pixel value that each shows. The player is all PF_TEST_PLAYER_VALUE. */
#define PF_TEST_FLOOR 2U
#define PF_TEST_WOOD 3U
#define PF_TEST_CLOTH 4U
#define PF_TEST_PLAYER_VALUE 5

/* Floor on the back layer, and a player of 16 x 32 who starts at 32, 160. @cells may be 0 x 0. */
PfProject *pf_test_room_new (const char *machine, PfPoint cells);

/* Any cell size, origin, bits, kinds, probes, exits, animations and export layout. */
PfProject *pf_test_random_room_new (GRand *rand);

static inline const PfScene *
pf_test_scene (const PfProject *project)
{
  return pf_list_get (&project->scenes, 0);
}

PfScene *pf_test_edit_scene (PfProject *project);
PfCollision *pf_test_edit_collision (PfProject *project);
PfWalkSettings *pf_test_edit_walk (PfProject *project);

/* Areas are in the scene's tiles. */
void pf_test_paint (PfProject *project, PfRect area, int32_t kind);
void pf_test_tile (PfProject *project, PfLayerRole role, PfRect area, PfCell cell);
uint8_t pf_test_kind_at (const PfProject *project, int32_t column, int32_t row);

PfMarker *pf_test_add_marker (PfProject *project, PfMarkerKind kind, PfRect px);

/* A pattern of 8 x 5 tiles at 16, 10, whose top row is high and whose @solid part is solid. */
PfPattern *pf_test_add_counter (PfProject *project, PfRect solid);
#define PF_TEST_WHOLE_COUNTER ((PfRect){ 0, 1, 8, 4 })
