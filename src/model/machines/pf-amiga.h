/* The Amiga, as the editor sees it. */
#pragma once

#include "pf-machine.h"

typedef struct
{
  PfNode node;
  gboolean dual;  /* two playfields of three planes; otherwise the front layer alone */
  int32_t planes; /* of a single playfield; 6 is half-brite */
} PfAmigaScreen;
PF_DECLARE_NODE (PfAmigaScreen, pf_amiga_screen_type)

extern const PfMachine pf_amiga;
