<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gridwright">
    <comment>Gridwright scenario</comment>
    <sub-class-of type="application/json"/>
    <icon name="gridwright"/>
    <glob pattern="*.gridwright"/>
  </mime-type>
</mime-info>
