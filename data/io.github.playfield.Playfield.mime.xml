<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-playfield+json">
    <comment>Playfield project</comment>
    <comment xml:lang="de">Playfield-Projekt</comment>
    <sub-class-of type="application/json"/>
    <icon name="io.github.playfield.Playfield"/>
    <glob pattern="*.playfield"/>
  </mime-type>
</mime-info>
