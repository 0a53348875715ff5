app_sources += files('pf-emulator.c', 'pf-run.c')
