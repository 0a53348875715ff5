#include "pf-target.h"

static const PfTarget *const targets[] = { &pf_amiga_target, &pf_megadrive_target };

const PfTarget *
pf_target_for (const PfProject *project)
{
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    if (targets[i]->machine == project->machine)
      return targets[i];
  g_assert_not_reached ();
}
