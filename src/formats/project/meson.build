formats_sources += files('pf-project-reader.c', 'pf-project-writer.c', 'pf-rows.c')
