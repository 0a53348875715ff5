amiga_random = files('pf-amiga-random.c')
core_tests += {
  'amiga-display': files('test-amiga-display.c'),
  'amiga-export': [files('test-amiga-export.c'), amiga_random],
  'amiga-preview': [files('test-amiga-preview.c'), amiga_random],
  'blitter': files('test-blitter.c'),
}
benches += {'amiga': [files('../bench/bench-amiga.c'), amiga_random]}
