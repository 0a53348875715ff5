/* The Mega Drive, as the editor sees it. */
#pragma once

#include "pf-machine.h"

typedef struct
{
  PfNode node;
  gboolean h32;
  gboolean v30;
} PfMegadriveScreen;
PF_DECLARE_NODE (PfMegadriveScreen, pf_megadrive_screen_type)

extern const PfMachine pf_megadrive;
