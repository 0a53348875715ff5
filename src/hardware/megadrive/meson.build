hardware_sources += files('pf-vdp.c', 'pf-vdp-draw.c', 'pf-vdp-probe.c', 'pf-vdp-sprites.c')
