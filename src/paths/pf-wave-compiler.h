/* Turns a wave into the bytes that the engine runs, and remembers where each word came from. */
#pragma once

#include "pf-geometry.h"
#include "pf-wave.h"

typedef enum
{
  PF_WORD_LENGTH,
  PF_WORD_RECORD,
  PF_WORD_CLOSING,
  PF_WORD_TARGET,
  PF_WORD_OFFSET,
  PF_WORD_COMMAND,
  PF_WORD_OPERAND,
  PF_WORD_END,
  PF_WORD_RAW
} PfWordRole;

#define PF_NO_STEP (-1)

typedef struct
{
  uint8_t role;  /* PfWordRole */
  uint8_t alien; /* slot + 1 of the record that it is stored with, or 0. Others may share it */
  int16_t table; /* index + 1 of the table that holds the step; 0 for an alien's own steps */
  int16_t step;  /* index, or PF_NO_STEP for a record, a start delay or the last end word */
} PfWordOrigin;

/* Immutable and reference-counted. */
typedef struct
{
  const PfWave *wave;
  GBytes *bytes;                /* from the length word on */
  PfWordOrigin *origins;        /* one for each word */
  guint records[PF_MAX_ALIENS]; /* where each alien's record starts, in bytes */
  GArray *starts[PF_MAX_ALIENS];
  gboolean cut_short; /* so far over the limit that some steps were left out */
} PfCompiledWave;

/* Never fails: what is wrong with a wave is for pf_wave_find_problems to say. */
PfCompiledWave *pf_wave_compile (const PfWave *wave);
PfCompiledWave *pf_compiled_wave_ref (PfCompiledWave *compiled);
void pf_compiled_wave_unref (PfCompiledWave *compiled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PfCompiledWave, pf_compiled_wave_unref)

/* Where the alien is as it begins a step; one past the last step gives the end of its path. After
 * a seek or a launch it is where the alien would have been, and curves are flown relative to it. */
PfPoint pf_compiled_wave_start_of (const PfCompiledWave *compiled, guint slot, guint step);

/* The same movement for any ship position in as few bytes as can be found: repeated steps are
 * shared through calls and common tables. A wave that cannot be proved safe is left as it is. */
PfCompiledWave *pf_wave_optimize (PfCompiledWave *compiled);

/* A wave with no aliens, which stands in for a missing bonus wave. */
GBytes *pf_empty_wave_bytes (void);
