"""What indexing does to one item, and how the results reach the store."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np
from PIL import Image

from ssrdesk.arrays import Array, is_among
from ssrdesk.engines.protocol import Pass
from ssrdesk.errors import UserError
from ssrdesk.indexing.suspects import Reader
from ssrdesk.photos.decode import PREVIEW_SIDE, UnreadablePhoto, open_preview, turn, turn_preview
from ssrdesk.photos.reading import Reading, SidecarReading, read_sidecar_file
from ssrdesk.store import files
from ssrdesk.store.items import Item, unread_files
from ssrdesk.store.records import CHANGED, NEW, File
from ssrdesk.store.rows import Row
from ssrdesk.store.sidecar_files import record_sidecar
from ssrdesk.store.store import Store


@dataclass
class Outcome:
    item: Item
    readings: dict[File, Reading] = field(default_factory=dict)
    previews: dict[int, bytes] = field(default_factory=dict)  # by frame key, turned as the user has them
    sidecars: dict[File, SidecarReading] = field(default_factory=dict)
    records: dict[Pass, Sequence[Row]] = field(default_factory=dict)
    failures: dict[Pass, str] = field(default_factory=dict)


def pending(store: Store, passes: Sequence[Pass]) -> Array:
    """The ids of the items that have an unread file, or lack a preview or a pass's records, newest first."""
    listing, selections = store.catalog.listing(), store.catalog.selections
    unread = selections.unread()
    lacking = ~is_among(listing.frame_keys, store.previews.frame_keys()) | np.isin(listing.ids, unread)
    for each in passes:
        unreached = ~is_among(listing.frame_keys, store.table(each.schema).rows().reached())
        lacking |= unreached & ~np.isin(listing.ids, selections.failed_by(each.name))
    return np.concatenate([listing.ids[lacking], unread[~np.isin(unread, listing.ids)]])


def work_on(store: Store, reader: Reader, item_id: int, passes: Sequence[Pass]) -> Outcome | None:
    """Reads what is unread, and gives each pass its picture: the preview as stored or, to all that need more
    pixels, the original, decoded once."""
    if not (found := store.catalog.items([item_id])):
        return None
    item, outcome = found[0], Outcome(found[0])
    shown, to_read = item.shown, unread_files(item)
    passes = [each for each in passes if _is_wanted(store, each, shown)]
    side = max((each.picture_side or 0 for each in passes), default=0) or None
    preview, original = None if shown in to_read else _stored_preview(store, shown), None
    if (preview is None or side) and shown.state == "ok" and shown not in to_read:
        to_read.append(shown)
    for file in to_read:
        if file.describes:
            _read_sidecar(file, outcome)
        elif file is shown:
            original = _read_picture(reader, file, side, outcome, needs_preview=preview is None)
        else:
            _read_picture(reader, file, None, outcome, needs_preview=True)
    if shown.frame_key in outcome.previews:
        preview = open_preview(outcome.previews[shown.frame_key])
    for each in passes:
        if picture := (original if each.picture_side else preview):
            _run_pass(each, picture, outcome)
    return outcome


def save(store: Store, outcomes: Sequence[Outcome]) -> None:
    """Each step is safe without the later ones: `pending` finds whatever a kill leaves out."""
    if previews := [preview for each in outcomes for preview in each.previews.items()]:
        store.previews.put(previews)
    if news := [each for each in outcomes if each.readings or each.sidecars or each.failures]:
        _record(store, news)
    for index_pass in {index_pass for each in outcomes for index_pass in each.records}:
        reached = (each for each in outcomes if index_pass in each.records)
        store.table(index_pass.schema).put(
            {each.item.shown.frame_key: each.records[index_pass] for each in reached}
        )


def _is_wanted(store: Store, index_pass: Pass, file: File) -> bool:
    if file.state != "ok" or index_pass.name in file.failures:
        return False
    return file.frame_key not in store.table(index_pass.schema).rows().reached()


def _stored_preview(store: Store, file: File) -> Image.Image | None:
    with suppress(UnreadablePhoto):
        if jpeg := store.previews.get(file.frame_key):
            return open_preview(jpeg)
    return None


def _read_picture(
    reader: Reader, file: File, side: int | None, outcome: Outcome, needs_preview: bool
) -> Image.Image | None:
    """Returns the picture with that short side, if one is given."""
    if not (reading := reader.read(file.full_path, side)):
        return None
    is_same = file.stamp.describes(reading.stamp) or (file.digest and file.digest == reading.digest)
    if file.was_read and not is_same:  # it may be another photo, which is for a scan to judge
        return None
    preview = reading.preview
    if needs_preview or not preview:
        outcome.readings[file] = replace(reading, preview=preview and replace(preview, picture=None))
    if needs_preview and preview:
        outcome.previews[file.frame_key] = turn_preview(preview.jpeg, file.rotation)
    return turn(preview.picture, file.rotation) if preview and preview.picture else None


def _read_sidecar(file: File, outcome: Outcome) -> None:
    reading = read_sidecar_file(file.full_path)
    if reading.metadata or file.full_path.exists():  # or else a scan accounts for it
        outcome.sidecars[file] = reading


def _run_pass(index_pass: Pass, picture: Image.Image, outcome: Outcome) -> None:
    try:
        outcome.records[index_pass] = index_pass.records(picture)
    except Exception as error:
        try:  # a pass that fails on any picture is at fault itself, and must not fail every photo
            index_pass.records(
                Image.effect_mandelbrot((PREVIEW_SIDE,) * 2, (-2, -1, 1, 1), 30).convert("RGB")
            )
        except UserError:
            raise
        except Exception:
            raise UserError(f"The {index_pass.name} pass cannot run: {error!r}") from error
        outcome.failures[index_pass] = f"the {index_pass.name} pass failed on it ({error!r})"


def _record(store: Store, outcomes: Sequence[Outcome]) -> None:
    with store.catalog.changing() as changes:
        now = {
            file.id: file for item in changes.read(each.item.id for each in outcomes) for file in item.files
        }

        def is_current(file: File) -> bool:
            """Or else it has been moved, changed or turned meanwhile."""
            current = now.get(file.id)
            is_there = current and (current.is_present or current.state == "foreign")
            return bool(current and is_there and _version(current) == _version(file))

        for each in outcomes:
            for file, reading in each.readings.items():
                if is_current(file):
                    files.record_reading(changes, file.id, reading, file.was_read and not reading.preview)
                    changes.update_file(
                        file.id, unsettled=max(file.unsettled, CHANGED) if file.was_read else NEW
                    )
            for file, sidecar in each.sidecars.items():
                if is_current(file):
                    record_sidecar(changes, now[file.id], sidecar)
            for index_pass, reason in each.failures.items():
                files.record_pass_failure(changes, each.item.shown, index_pass.name, reason)


def _version(file: File) -> tuple[object, ...]:
    return file.location, file.size, file.mtime_ns, file.frame_key
