formats_sources += files(
  'pf-picture.c',
  'pf-png-read.c',
  'pf-png-write.c',
)
