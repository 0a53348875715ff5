/* The renderer's part of PfTarget. */
#pragma once

#include "pf-target.h"

gpointer pf_md_renderer_new (void);
void pf_md_renderer_free (gpointer data);
void pf_md_render (gpointer data, const PfProject *project, const PfView *view,
                   const PfMoment *moment, PfFrame *frame);
gboolean pf_md_probe (gpointer data, PfPoint picture_px, PfPixelInfo *info);
void pf_md_describe (gpointer data, PfUsage *usage);
gboolean pf_md_check_moment (gpointer data, const PfProject *project, const PfScene *scene,
                             const PfMoment *moment, PfPlace place, PfProblems *problems);
