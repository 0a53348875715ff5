/* What is wrong with a wave, whichever machine plays it. */
#pragma once

#include "pf-flight.h"
#include "pf-problems.h"

/* A wave that is still going after five minutes is taken never to end. */
#define PF_ENDLESS_TICKS (5 * 60 * PF_TICKS_PER_SECOND)

typedef struct
{
  int32_t width_px, height_px;
  int32_t frames;  /* 0 if there is no such sprite */
  int32_t palette; /* any number that is equal for sprites with equal colours; -1 suits all */
} PfSpriteFacts;

typedef struct
{
  PfRect visible; /* the engine's coordinates of the pixels that the player sees */
  PfRect legal;   /* where a sprite's top left corner may be; empty allows anywhere */
  PfSpriteFacts sprites[PF_SPRITE_NUMBER + 1];
  gboolean may_be_endless; /* a guardian's wave, which is there until it is shot */
} PfWaveRules;

/* @flight should be limited to PF_ENDLESS_TICKS. Each kind is reported once for a formation. */
void pf_wave_find_problems (const PfCompiledWave *compiled, const PfFlight *flight,
                            const PfWaveRules *rules, PfProblems *problems);
