/* A copied alien or step. It may be pasted into any wave: the tables that it needs come too. */
#pragma once

#include "pf-wave.h"

/* Each returns a wave of one alien, which in the second has only that step. */
PfWave *pf_path_copy_alien (const PfWave *wave, guint slot);
PfWave *pf_path_copy_step (const PfWave *wave, const PfStep *step);

/* Appends the alien. */
PfAlien *pf_path_paste_alien (PfWave *wave, const PfWave *copied);

/* The step, for the caller to put somewhere in @wave. */
PfStep *pf_path_paste_step (PfWave *wave, const PfWave *copied);
