/* Random edits that reach every field of every type in a project. */
#pragma once

#include "pf-project.h"

/* Changes one thing in @draft. The result may be one that pf_document_commit refuses. */
void pf_test_edit_at_random (PfProject *draft, GRand *random);

/* store.playfield or reef.playfield, by "store" or "reef". */
PfProject *pf_test_load_example (const char *name);
