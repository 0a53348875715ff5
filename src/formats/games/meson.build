formats_sources += files(
  'pf-amiga-codec.c',
  'pf-clerk-import.c',
  'pf-clerk-sources.c',
  'pf-collision-import.c',
  'pf-data-import.c',
  'pf-game-data.c',
  'pf-gst-import.c',
  'pf-megadrive-codec.c',
  'pf-menace-import.c',
  'pf-paths-import.c',
  'pf-placeholder.c',
)
