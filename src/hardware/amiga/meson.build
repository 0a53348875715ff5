hardware_sources += files('pf-agnus.c', 'pf-amiga-display.c', 'pf-blitter.c')
