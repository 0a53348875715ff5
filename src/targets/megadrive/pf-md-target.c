#include "pf-md-check.h"
#include "pf-md-compile.h"
#include "pf-md-game.h"
#include "pf-md-render.h"
#include "pf-md-rom.h"

static void
compile (const PfProject *project, PfBundle *bundle)
{
  g_hash_table_unref (pf_md_compile (project, bundle));
}

const PfTarget pf_megadrive_target = {
  .machine = &pf_megadrive,
  .image_suffix = ".bin",
  .emulator = "blastem",
  .routines = (const char *const[]){ "md-hardware", "md-pad", "md-pattern", "md-scene",
                                     "md-sprites", "path-player", "collision", NULL },
  .start_routine = "md-start",
  .geometry = pf_md_geometry,
  .check = pf_md_check,
  .compile = compile,
  .renderer_new = pf_md_renderer_new,
  .renderer_free = pf_md_renderer_free,
  .render = pf_md_render,
  .probe = pf_md_probe,
  .describe = pf_md_describe,
  .check_moment = pf_md_check_moment,
  .build = pf_md_build,
};
