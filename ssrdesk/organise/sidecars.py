"""Writes what the user has set, and only that, to XMP sidecars."""

import json
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from ssrdesk.errors import UserError
from ssrdesk.organise.item_files import is_foreign, item_of, pictures_on_disk, refuse_inside_package
from ssrdesk.organise.recognition import refuse_if_replaced
from ssrdesk.organise.report import OnProgress, Report, for_each
from ssrdesk.organise.rereading import found_beside
from ssrdesk.organise.written import WRITABLE, unwritten, with_written, written
from ssrdesk.photos.companions import find_sidecar
from ssrdesk.photos.fingerprint import Stamp
from ssrdesk.store import facts
from ssrdesk.store.facts import Facts
from ssrdesk.store.items import Item
from ssrdesk.store.records import File, Photo, from_seconds
from ssrdesk.store.sidecar_files import set_sidecar
from ssrdesk.store.store import Store

_PROPERTY_OF = {
    "rating": "xmp:Rating",
    "caption": "dc:description",
    "tags": "dc:subject",
    "taken": "exif:DateTimeOriginal",
    "place": "exif:GPSLatitude",
}


def write_sidecars(store: Store, photos: Iterable[Photo], on_progress: OnProgress | None) -> Report:
    """A photo with nothing set gets no sidecar. If its RAW file has one of its own, that is kept in step."""
    from ssrdesk.photos.sidecar import write_sidecar

    def write_one(photo: Photo) -> list[Path]:
        item = item_of(store, photo)
        pictures = pictures_on_disk(item)
        refuse_inside_package(photo.path)
        by_sidecar: dict[Path | None, File] = {}
        for file in pictures:
            sidecar = find_sidecar(file.full_path)
            if sidecar and is_foreign(item, sidecar):
                if sidecar.stem.lower() == file.full_path.name.lower():
                    raise UserError(
                        f"{sidecar.name} belongs to another photo that had this name. Move it away first"
                    )
                sidecar = None  # photo.jpg.xmp is free, and counts over it
            if sidecar or file is item.shown:
                refuse_if_replaced(store, file)
                by_sidecar.setdefault(sidecar, file)
        paths = [file.full_path for file in pictures]
        sidecars = [
            write_sidecar(file.full_path, sidecar, paths, partial(_properties, item, file))
            for sidecar, file in by_sidecar.items()
        ]
        _record(store, item, by_sidecar.values())
        return sidecars

    edited = (photo for photo in photos if any(name in WRITABLE for name in photo.edited))
    return for_each(edited, write_one, on_progress)


def _record(store: Store, item: Item, pictures: Iterable[File]) -> None:
    """At once, so that it is known whose sidecars these are if another photo takes the name."""
    with store.catalog.changing() as changes:
        for picture in pictures:
            if sidecar := find_sidecar(picture.full_path):
                set_sidecar(changes, picture.id, found_beside(picture, sidecar))
            if now := changes.item_with(picture.id):
                changes.set_edits(now.id, with_written(now.edits, picture.id, item.edits))


def _properties(item: Item, file: File, held: dict[str, list[str]]) -> dict[str, list[str]]:
    """What to set in a sidecar that now holds `held`."""
    earlier: Facts = {}
    for sidecar in item.sidecars_of(file):
        if sidecar.state == "missing" and not held:  # it stayed behind, and this one succeeds it
            earlier |= json.loads(sidecar.facts)
    # One that has nothing of what was written is not the sidecar that it was written to.
    is_same = any(_PROPERTY_OF[name] in held for name in written(item.edits, file.id))
    edits = unwritten(item.edits, file.id) if is_same else item.edits
    said, properties = earlier | edits, {}
    if "rating" in said:
        properties["xmp:Rating"] = [str(said["rating"])]
    if "caption" in said:
        properties["dc:description"] = [said["caption"]]
    if "tags" in said:
        tags = held.get("dc:subject", earlier.get("tags"))
        properties["dc:subject"] = facts.tags_after(edits, _own_tags(file) if tags is None else tags)
    if "taken" in said:
        properties["exif:DateTimeOriginal"] = [from_seconds(said["taken"]).isoformat()]
    if "place" in said:
        properties["exif:GPSLatitude"] = [_position(said["place"][0], "NS")]
        properties["exif:GPSLongitude"] = [_position(said["place"][1], "EW")]
    return properties


def _own_tags(file: File) -> Iterable[str]:
    """A sidecar's tags replace those inside the picture, so it must start with them, as they are now."""
    from ssrdesk.photos.decode import read_tags
    from ssrdesk.photos.metadata import embedded_tags

    known = json.loads(file.facts).get("tags", [])
    if file.digest and file.state == "ok" and file.stamp.describes(Stamp.of(file.full_path.stat())):
        return known
    embedded = read_tags(file.full_path)
    now = embedded_tags(embedded) if embedded else ()
    return now or (known if file.state == "failed" or not embedded else ())


def _position(degrees: float, hemispheres: str) -> str:
    whole, minutes = divmod(abs(degrees) * 60, 60)
    return f"{whole:.0f},{minutes:.6f}{hemispheres[degrees < 0]}"
