formats_sources += files(
  'pf-tiled-cells.c',
  'pf-tiled-file.c',
  'pf-tiled-import.c',
  'pf-tiled-map.c',
  'pf-tiled-objects.c',
  'pf-tiled-planes.c',
  'pf-tiled-sort.c',
  'pf-tmx-writer.c',
)
