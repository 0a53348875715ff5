#pragma once

#include "pf-target.h"

GBytes *pf_md_build (const PfProject *project, const PfBuildOptions *options,
                     const PfPlaylist *playlist, GError **error);
