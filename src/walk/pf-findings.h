/* What is wrong with a scene's collision. */
#pragma once

#include "pf-problems.h"
#include "pf-project.h"

/* Adds the problems of every scene. Any thread may call it. */
void pf_collision_check (const PfProject *project, PfProblems *problems);
