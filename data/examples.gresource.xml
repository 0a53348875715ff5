<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/playfield/Playfield">
    <file compressed="true">examples/reef.playfield</file>
    <file compressed="true">examples/store.playfield</file>
  </gresource>
</gresources>
