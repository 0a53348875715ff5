base_sources += files('pf-listing.c', 'pf-symbol.c')
