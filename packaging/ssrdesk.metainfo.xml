<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.ssrdesk.ssrdesk</id>
  <name>ssrdesk</name>
  <summary>Find photos by drawing what is where</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Find your own photos by drawing what is where, such as sky above water with nobody in it, by picking a
      few examples, or by describing them in words. Browse by date, folder and place, and keep stars, tags and
      albums.
    </p>
    <p>It all runs on your computer, and your photos are only read.</p>
  </description>
  <launchable type="desktop-id">ssrdesk.desktop</launchable>
  <provides>
    <binary>ssrdesk</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
