#pragma once

#include "pf-project.h"

/* Adds a plain ship as a placeholder sprite, and makes it the scene's player. */
void pf_scene_add_stand_in_ship (PfProject *draft, PfId scene);
