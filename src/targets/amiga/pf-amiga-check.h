#pragma once

#include "pf-target.h"

void pf_amiga_check (const PfProject *project, PfProblems *problems);
gboolean pf_amiga_check_moment (gpointer data, const PfProject *project, const PfScene *scene,
                                const PfMoment *moment, PfPlace place, PfProblems *problems);
