<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/playfield/Playfield/icons/scalable/actions">
    <file alias="pf-exit-symbolic.svg">icons/pf-exit-symbolic.svg</file>
    <file alias="pf-invert-symbolic.svg">icons/pf-invert-symbolic.svg</file>
    <file alias="pf-marker-symbolic.svg">icons/pf-marker-symbolic.svg</file>
    <file alias="pf-object-symbolic.svg">icons/pf-object-symbolic.svg</file>
    <file alias="pf-point-symbolic.svg">icons/pf-point-symbolic.svg</file>
    <file alias="pf-reach-symbolic.svg">icons/pf-reach-symbolic.svg</file>
    <file alias="pf-solid-tile-symbolic.svg">icons/pf-solid-tile-symbolic.svg</file>
    <file alias="pf-start-symbolic.svg">icons/pf-start-symbolic.svg</file>
  </gresource>
</gresources>
