#pragma once

#include "pf-amiga-plan.h"

/* The labels of the tables in a scene's plan. Each is NULL if there is no such table. */
typedef struct
{
  const char *bob_table;
  const char *maps[2]; /* by PfLayerRole */
} PfAmigaLabels;

/* Adds a listing for each kind of piece, and last the tables that hold their addresses. */
PfAmigaLabels pf_amiga_export (const PfAmigaPlan *plan, PfBundle *bundle);
