#pragma once

#include "pf-target.h"

void pf_amiga_check (const PfProject *project, PfProblems *problems);
