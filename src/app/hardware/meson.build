app_sources += files('pf-hardware-panel.c', 'pf-memory-map.c')
