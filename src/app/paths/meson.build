app_sources += files(
  'pf-alien-panel.c',
  'pf-bytes-pane.c',
  'pf-level-strip.c',
  'pf-path-canvas.c',
  'pf-path-commands.c',
  'pf-path-editor.c',
  'pf-path-overlay.c',
  'pf-sprite-chooser.c',
  'pf-step-panel.c',
  'pf-timeline-draw.c',
  'pf-timeline.c',
  'pf-transport.c',
)
