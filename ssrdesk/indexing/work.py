"""What indexing does to one photo, and how the results reach the store."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Pass
from ssrdesk.indexing.suspects import under_suspicion
from ssrdesk.photos.decode import Preview, UnreadablePhoto, make_preview, open_preview, turn_preview
from ssrdesk.photos.fingerprint import fingerprint
from ssrdesk.store.records import Photo
from ssrdesk.store.store import Store
from ssrdesk.store.table import Row


@dataclass
class Outcome:
    photo: Photo
    reading: tuple[Preview, bytes] | None = None  # with the file's fingerprint
    row: Row | None = None
    failure: str | None = None


def pending(store: Store, source: Pass, can_describe: bool) -> Array:
    """The ids of the photos that lack a preview or the pass's row, newest first."""
    listing = store.catalog.listing()
    lacking = ~np.isin(listing.contents, store.previews.contents())
    lacking |= np.isin(listing.ids, store.catalog.ids_where("unread"))
    if can_describe:
        lacking |= ~np.isin(listing.contents, store.table(source.schema).rows().contents)
    return listing.ids[lacking]


def work_on(store: Store, photo_id: int, source: Pass | None) -> Outcome | None:
    """Makes the preview if there is none, and the pass's row from the preview as stored."""
    if not (found := store.catalog.photos([photo_id])):
        return None
    photo, outcome = found[0], Outcome(found[0])
    preview = None if photo.unread else _stored_preview(store, photo)
    if preview is None:
        with under_suspicion(store, photo):
            try:
                read, mark = make_preview(photo.path), fingerprint(photo.path)
            except (UnreadablePhoto, OSError) as error:
                # A file that has gone, perhaps with its drive, has not failed: a scan accounts for it.
                return Outcome(photo, failure=str(error)) if os.path.exists(photo.path) else None
        outcome.reading = replace(read, jpeg=turn_preview(read.jpeg, photo.rotation)), mark
        preview = open_preview(outcome.reading[0].jpeg)
    if source and photo.content not in store.table(source.schema).rows().contents:
        outcome.row = source.describe(preview)
    return outcome


def _stored_preview(store: Store, photo: Photo) -> Image.Image | None:
    with suppress(UnreadablePhoto):
        if jpeg := store.previews.get(photo.content):
            return open_preview(jpeg)
    return None


def save(store: Store, source: Pass, outcomes: Sequence[Outcome]) -> None:
    """Each step is safe without the later ones: `pending` finds whatever a kill leaves out."""
    if readings := [(each.photo, *each.reading) for each in outcomes if each.reading]:
        store.previews.put((photo.content, preview.jpeg) for photo, preview, _ in readings)
        store.catalog.record_readings(readings)
    if failures := [(each.photo, each.failure) for each in outcomes if each.failure]:
        store.catalog.record_failures(failures)
    if rows := {each.photo.content: each.row for each in outcomes if each.row}:
        store.table(source.schema).append(list(rows), list(rows.values()))
