core_tests += {
  'amiga-display': files('test-amiga-display.c'),
  'blitter': files('test-blitter.c'),
}
