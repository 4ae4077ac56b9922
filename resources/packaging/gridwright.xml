<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gridwright">
    <comment>Gridwright scenario</comment>
    <sub-class-of type="application/json"/>
    <icon name="gridwright"/>
    <glob pattern="*.gridwright"/>
  </mime-type>
  <mime-type type="application/x-gridwright-recording">
    <comment>Gridwright recording</comment>
    <sub-class-of type="text/plain"/>
    <icon name="gridwright"/>
    <glob pattern="*.gwrun"/>
  </mime-type>
  <mime-type type="application/x-gridwright-save">
    <comment>Gridwright save game</comment>
    <icon name="gridwright"/>
    <glob pattern="*.gwsave"/>
  </mime-type>
</mime-info>
