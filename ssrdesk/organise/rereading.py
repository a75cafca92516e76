"""Brings what the catalog knows of an item's sidecars up to this moment, without waiting for a scan."""

import os
from contextlib import suppress
from pathlib import Path

from ssrdesk.organise.item_files import sidecars_on_disk
from ssrdesk.organise.recognition import is_unchanged
from ssrdesk.photos.companions import find_sidecar
from ssrdesk.photos.fingerprint import Stamp
from ssrdesk.photos.walk import FoundFile
from ssrdesk.store.items import Item
from ssrdesk.store.records import File
from ssrdesk.store.sidecar_files import record_sidecar, set_sidecar
from ssrdesk.store.store import Store


def reread_sidecars(store: Store, item: Item) -> Item:
    """A picture that has changed is left to a scan: it may be another photo, with a sidecar of its own."""
    has_changed = False
    for picture in item.pictures:
        with suppress(OSError):
            has_changed |= is_unchanged(picture) and _reread(store, item, picture)
    return next(iter(store.catalog.items([item.id])), item) if has_changed else item


def found_beside(picture: File, sidecar: Path) -> FoundFile:
    path = picture.path.removesuffix(picture.name) + os.fsencode(sidecar.name)
    return FoundFile(path, Stamp.of(sidecar.stat()), 0)


def _reread(store: Store, item: Item, picture: File) -> bool:
    """Returns whether there was anything new."""
    from ssrdesk.photos.reading import read_sidecar_file

    known, sidecar = item.sidecar_of(picture), find_sidecar(picture.full_path)
    if not sidecar:
        if has_gone := bool(known and known.is_present):
            with store.catalog.changing() as changes:
                set_sidecar(changes, picture.id, None)
        return has_gone
    found = found_beside(picture, sidecar)
    is_current = known and not known.unread and (known.path, known.stamp) == (found.path, found.stamp)
    if is_current or sidecar not in sidecars_on_disk(item):
        return False
    reading = read_sidecar_file(sidecar)
    with store.catalog.changing() as changes:
        if changes.item_with(picture.id):
            set_sidecar(changes, picture.id, found)
        now = changes.item_with(picture.id)
        if now and (recorded := now.sidecar_of(picture)) and recorded.is_present:
            record_sidecar(changes, recorded, reading)
    return True
