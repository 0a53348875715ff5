/* A whole wave played through, for trails, timeline clips and problems. */
#pragma once

#include "pf-engine.h"
#include "pf-wave-compiler.h"

#define PF_MAX_CUES 65536

typedef struct
{
  PfSlot slot;
  int16_t table; /* index + 1 if the step is in a shared table; 0 in the alien's or its leader's */
  int16_t step;  /* the one that took this tick, or PF_NO_STEP, as during a start delay */
} PfTurn;

/* A command that a step gave. */
typedef struct
{
  int32_t tick;
  uint8_t slot, op;
  int16_t table, step;
} PfCue;

typedef struct
{
  int32_t ticks;             /* the last tick with anything to draw */
  gboolean ended;            /* FALSE if it was still going at the limit */
  PfTurn (*turns)[PF_SLOTS]; /* [tick][slot] for ticks 0 to ticks + 1; 0 is empty */
  GArray *cues;              /* PfCue, by tick; at most PF_MAX_CUES */
} PfFlight;

PfFlight *pf_flight_new (const PfCompiledWave *compiled, PfPoint ship, int32_t max_ticks);

/* With the ship at @track[N] in tick N, and then staying at the last. @length is at least 1. */
PfFlight *pf_flight_new_tracked (const PfCompiledWave *compiled, const PfPoint *track, guint length,
                                 int32_t max_ticks);
void pf_flight_free (PfFlight *flight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PfFlight, pf_flight_free)

/* Any tick and slot: an empty turn outside the flight. */
const PfTurn *pf_flight_at (const PfFlight *flight, int32_t tick, guint slot);
