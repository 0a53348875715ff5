<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/playfield/Playfield">
    <file>pf-export-dialog.ui</file>
    <file>pf-export-preview.ui</file>
  </gresource>
</gresources>
