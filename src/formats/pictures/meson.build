formats_sources += files(
  'pf-art-file.c',
  'pf-aseprite.c',
  'pf-ilbm.c',
  'pf-palette-file.c',
  'pf-picture.c',
  'pf-png-read.c',
  'pf-png-write.c',
)
