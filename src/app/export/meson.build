app_sources += files('pf-export-dialog.c', 'pf-export-preview.c')
