formats_sources += files('pf-project-reader.c', 'pf-project-writer.c', 'pf-row-shelf.c', 'pf-rows.c')
