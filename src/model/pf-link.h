/* The file that a tileset or a sprite was imported from, and follows. */
#pragma once

#include "pf-node.h"

typedef struct
{
  PfNode node;
  char *path; /* absolute here; the project file holds it relative to itself */
} PfLink;
PF_DECLARE_NODE (PfLink, pf_link_type)
