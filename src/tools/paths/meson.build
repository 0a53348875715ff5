tools_sources += files(
  'pf-formation.c',
  'pf-lanes.c',
  'pf-path-clipboard.c',
  'pf-path-draw.c',
  'pf-path-gesture.c',
  'pf-path-points.c',
  'pf-path-shapes.c',
  'pf-schedule.c',
  'pf-step-text.c',
)
