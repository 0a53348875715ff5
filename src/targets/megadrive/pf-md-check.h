#pragma once

#include "pf-target.h"

void pf_md_check (const PfProject *project, PfProblems *problems);
