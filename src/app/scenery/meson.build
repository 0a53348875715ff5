app_sources += files(
  'pf-command-button.c',
  'pf-minimap.c',
  'pf-overlay.c',
  'pf-resize-dialog.c',
  'pf-scenery-commands.c',
  'pf-scenery-editor.c',
  'pf-scenery-overlays.c',
  'pf-scenery-pieces.c',
  'pf-scenery-pointer.c',
  'pf-scenery-sections.c',
  'pf-scenery-settings.c',
  'pf-tile-picker.c',
)
