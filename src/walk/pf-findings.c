#include "pf-findings.h"

#include "pf-solids.h"

#include <glib/gi18n.h>

void
pf_collision_check (const PfProject *project, PfProblems *problems)
{
  PF_LIST_FOR_EACH (PfScene, scene, &project->scenes)
    {
      g_autoptr (PfSolids) solids = pf_solids_new (project, scene);
      const PfPlace place = { PF_AREA_COLLISION, scene->id,
                              .rect_px = pf_collision_area_px (scene->collision, solids->misfits) };

      if (!pf_rect_is_empty (solids->misfits))
        pf_problems_add (problems, PF_OVER_LIMIT, "kind-too-high", place,
                         _ ("“%s” has kinds that need more bits a cell; raise the number of bits"),
                         scene->name);
    }
}
