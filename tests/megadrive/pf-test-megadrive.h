/* Projects for the Mega Drive's tests. */
#pragma once

#include "pf-compile.h"
#include "pf-megadrive.h"
#include "pf-project-file.h"
#include "pf-stage.h"
#include "pf-test.h"

/* One scene of @cells, with empty layers and a tileset of @tiles random tiles; tile 3 is blank. */
PfProject *pf_test_md_project (GRand *rand, PfPoint cells, int32_t tiles);
PfScene *pf_test_md_scene (PfProject *project);
PfMegadriveScreen *pf_test_md_screen (PfProject *project);
PfTileset *pf_test_md_tileset (PfProject *project);

/* Random tiles of the first tileset, with every flip, line and priority. */
void pf_test_md_scatter (GRand *rand, const PfProject *project, PfGrid *grid);

PfSprite *pf_test_md_add_sprite (GRand *rand, PfProject *project, PfPoint size_px, int32_t frames);
PfMarker *pf_test_md_add_marker (PfProject *project, PfScene *scene, PfMarkerKind kind, PfRect at);

/* An 8 x 6 counter whose fourth row is high, at column 16, row 1 of plane A, from tile $65. */
PfProject *pf_test_md_counter (void);

/* Every setting at random, but clear of the sprite limits and of the window's scroll bug. */
PfProject *pf_test_md_random (guint32 seed);

/* Renders the first scene, unless @view names one. */
const PfFrame *pf_test_md_render (PfStage *stage, const PfProject *project, PfView view);

/* Builds the first scene, unless @options names one. It must succeed. */
GBytes *pf_test_md_build (const PfProject *project, PfBuildOptions options);

PfProject *pf_test_md_store (void);
