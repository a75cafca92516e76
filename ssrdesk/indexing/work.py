"""What indexing does to one photo, and how the results reach the store."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Pass
from ssrdesk.photos.decode import Preview, UnreadablePhoto, make_preview, open_preview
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
    lacking |= np.isin(listing.ids, store.catalog.ids_unread())
    if can_describe:
        lacking |= ~np.isin(listing.contents, store.table(source.schema).rows().contents)
    return listing.ids[lacking]


def work_on(store: Store, photo_id: int, source: Pass | None) -> Outcome | None:
    """Makes the preview if there is none, and the pass's row from the preview as stored."""
    for photo in store.catalog.photos([photo_id]):
        outcome = Outcome(photo)
        jpeg = store.previews.get(photo.content) if photo.width else None
        try:
            if jpeg is None:
                outcome.reading = make_preview(photo.path), fingerprint(photo.path)
                jpeg = outcome.reading[0].jpeg
        except (UnreadablePhoto, OSError) as error:
            # A file that has gone, perhaps with its drive, has not failed: the next scan accounts for it.
            return Outcome(photo, failure=str(error)) if os.path.exists(photo.path) else None
        if source:
            outcome.row = source.describe(open_preview(jpeg))
        return outcome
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
