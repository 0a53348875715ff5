/* Plays a scene's waves through the path engine, for the preview and for building a game. */
#pragma once

#include "pf-target.h"
#include "pf-wave-compiler.h"

/* The wave's bytes as the project exports them. */
PfCompiledWave *pf_project_compile_wave (const PfProject *project, const PfWave *wave);

/* Fills in all but the ship, the scrolling and the slots. */
void pf_moment_set_wave (PfMoment *moment, PfId wave, GBytes *bytes, int32_t wave_tick);

typedef struct PfPlayback PfPlayback;

PfPlayback *pf_playback_new (void);
void pf_playback_free (PfPlayback *playback);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PfPlayback, pf_playback_free)

/* Loads the scene's waves, to start at @wave unless that is 0. A wave that is not in the scene's
 * order plays alone. The list belongs to the playback. */
const PfPlaylist *pf_playback_load (PfPlayback *playback, const PfProject *project,
                                    const PfScene *scene, PfId wave);

/* Plays what was loaded to the view's tick. */
void pf_playback_run (PfPlayback *playback, const PfView *view, PfMoment *moment);
