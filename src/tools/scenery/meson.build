tools_sources += files(
  'pf-brush.c',
  'pf-copies.c',
  'pf-easel.c',
  'pf-painter-gestures.c',
  'pf-painter.c',
  'pf-pick.c',
  'pf-resize.c',
  'pf-site.c',
  'pf-stand-in.c',
  'pf-stroke.c',
  'pf-terrain.c',
)
