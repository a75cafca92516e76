"""What indexing does to one item, and how the results reach the store."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from ssrdesk.arrays import Array, is_among
from ssrdesk.engines.protocol import Pass
from ssrdesk.errors import UserError
from ssrdesk.indexing.suspects import Reader
from ssrdesk.photos.decode import PREVIEW_SIDE, UnreadablePhoto, open_preview, turn_preview
from ssrdesk.photos.metadata import SidecarMetadata, read_sidecar
from ssrdesk.photos.reading import Reading
from ssrdesk.photos.xmp import UnreadableXmp
from ssrdesk.store import files
from ssrdesk.store.items import Item, unread_files
from ssrdesk.store.records import CHANGED, NEW, File
from ssrdesk.store.rows import Row
from ssrdesk.store.store import Store


@dataclass
class Outcome:
    item: Item
    readings: dict[File, Reading] = field(default_factory=dict)
    previews: dict[int, bytes] = field(default_factory=dict)  # by frame key, turned as the user has them
    sidecars: dict[File, SidecarMetadata | str] = field(default_factory=dict)  # or why it cannot be read
    row: Row | None = None
    failure: str | None = None  # of the pass


def pending(store: Store, source: Pass, can_describe: bool) -> Array:
    """The ids of the items that have an unread file, or lack a preview or the pass's row, newest first."""
    listing, unread = store.catalog.listing(), store.catalog.unread_ids()
    lacking = ~is_among(listing.frame_keys, store.previews.frame_keys()) | np.isin(listing.ids, unread)
    if can_describe:
        undescribed = ~is_among(listing.frame_keys, store.table(source.schema).rows().keys)
        lacking |= undescribed & ~np.isin(listing.ids, store.catalog.failed_ids(source.schema.name))
    return np.concatenate([listing.ids[lacking], unread[~np.isin(unread, listing.ids)]])


def work_on(store: Store, reader: Reader, item_id: int, source: Pass | None) -> Outcome | None:
    """Reads what is unread, and makes the pass's row from the preview as stored."""
    if not (found := store.catalog.items([item_id])):
        return None
    item, outcome = found[0], Outcome(found[0])
    shown, to_read = item.shown, unread_files(item)
    preview = None if shown in to_read else _stored_preview(store, shown)
    if preview is None and shown.state == "ok" and shown not in to_read:
        to_read.append(shown)
    for file in to_read:
        _read_sidecar(file, outcome) if file.describes else _read_picture(reader, file, outcome)
    if shown.frame_key in outcome.previews:
        preview = open_preview(outcome.previews[shown.frame_key])
    if (
        source
        and preview
        and shown.state == "ok"
        and shown.frame_key not in store.table(source.schema).rows().keys
    ):
        _describe(source, preview, outcome)
    return outcome


def save(store: Store, source: Pass, outcomes: Sequence[Outcome]) -> None:
    """Each step is safe without the later ones: `pending` finds whatever a kill leaves out."""
    if previews := [preview for each in outcomes for preview in each.previews.items()]:
        store.previews.put(previews)
    if news := [each for each in outcomes if each.readings or each.sidecars or each.failure]:
        _record(store, source, news)
    if rows := {each.item.shown.frame_key: each.row for each in outcomes if each.row}:
        store.table(source.schema).append(list(rows), list(rows.values()))


def _stored_preview(store: Store, file: File) -> Image.Image | None:
    with suppress(UnreadablePhoto):
        if jpeg := store.previews.get(file.frame_key):
            return open_preview(jpeg)
    return None


def _read_picture(reader: Reader, file: File, outcome: Outcome) -> None:
    if not (reading := reader.read(file.full_path)):
        return
    is_same = file.stamp.describes(reading.stamp) or (file.digest and file.digest == reading.digest)
    if is_same or not file.was_read:  # or else it may be another photo, which is for a scan to judge
        outcome.readings[file] = reading
        if reading.preview:
            outcome.previews[file.frame_key] = turn_preview(reading.preview.jpeg, file.rotation)


def _read_sidecar(file: File, outcome: Outcome) -> None:
    try:
        outcome.sidecars[file] = read_sidecar(file.full_path)
    except UnreadableXmp as error:
        if file.full_path.exists():  # or else a scan accounts for it
            outcome.sidecars[file] = str(error)


def _describe(source: Pass, preview: Image.Image, outcome: Outcome) -> None:
    try:
        outcome.row = source.describe(preview)
    except Exception as error:
        try:  # a pass that fails on any picture is at fault itself, and must not fail every photo
            source.describe(Image.effect_mandelbrot((PREVIEW_SIDE,) * 2, (-2, -1, 1, 1), 30).convert("RGB"))
        except UserError:
            raise
        except Exception:
            raise UserError(f"The {source.schema.name} pass cannot run: {error!r}") from error
        outcome.failure = f"the {source.schema.name} pass failed on it ({error!r})"


def _record(store: Store, source: Pass, outcomes: Sequence[Outcome]) -> None:
    with store.catalog.changing() as changes:
        now = {
            file.id: file for item in changes.read(each.item.id for each in outcomes) for file in item.files
        }

        def is_current(file: File) -> bool:
            """Or else it has been moved, changed or turned meanwhile."""
            current = now.get(file.id)
            return bool(current and current.is_present and _version(current) == _version(file))

        for each in outcomes:
            for file, reading in each.readings.items():
                if is_current(file):
                    files.record_reading(changes, file.id, reading, file.was_read and not reading.preview)
                    changes.update_file(
                        file.id, unsettled=max(file.unsettled, CHANGED) if file.was_read else NEW
                    )
            for file, sidecar in each.sidecars.items():
                if is_current(file):
                    files.record_sidecar(changes, file.id, sidecar)
            if each.failure:
                files.record_pass_failure(changes, each.item.shown, source.schema.name, each.failure)


def _version(file: File) -> tuple[object, ...]:
    return file.location, file.size, file.mtime_ns, file.frame_key
