targets_sources += files(
  'pf-amiga-blits.c',
  'pf-amiga-check.c',
  'pf-amiga-data.c',
  'pf-amiga-disk.c',
  'pf-amiga-export.c',
  'pf-amiga-inspect.c',
  'pf-amiga-plan.c',
  'pf-amiga-renderer.c',
  'pf-amiga-screen.c',
  'pf-amiga-target.c',
  'pf-amiga-tick.c',
)
