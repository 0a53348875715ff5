/* The numbers of a step of offsets ("3,0 3,1") or of raw words ("$E0FF $0000"), as they are typed.
 */
#pragma once

#include "pf-wave.h"

char *pf_step_numbers_to_text (const PfStep *step);

/* Spaces, commas and semicolons all separate numbers. On failure @step is unchanged. */
gboolean pf_step_numbers_from_text (PfStep *step, const char *text, GError **error);
