"""Decides what a file is that has new bytes under a known name: an edit, or another photo."""

from collections.abc import Sequence
from dataclasses import dataclass

from ssrdesk.indexing.suspects import Reader
from ssrdesk.organise.recognition import appearance_of
from ssrdesk.photos.decode import turn_preview
from ssrdesk.photos.identity import Appearance, as_edit
from ssrdesk.photos.reading import Reading
from ssrdesk.store import files
from ssrdesk.store.files import Arrival
from ssrdesk.store.items import ItemChanges, new_frame_key
from ssrdesk.store.records import NEW, File, full_path
from ssrdesk.store.store import Store


@dataclass(frozen=True)
class Verdict:
    arrival: Arrival
    reading: Reading | None  # None if the file has gone again, or is being written
    edit_of: File | None = None
    turn: int = 0
    has_same_pixels: bool = False


def judge(
    store: Store, reader: Reader, arrival: Arrival, known: Sequence[File], holder: File | None
) -> Verdict:
    """`known` have had this name. `holder` is the one that had it last, unless that has turned up elsewhere:
    it alone gets the benefit of a doubt."""
    reading = reader.read(full_path(known[0].root, arrival.file.path))
    if reading is None:
        return Verdict(arrival, None)
    new = Appearance.of(reading)
    for file in sorted(known, key=lambda file: (file.pixel_hash != reading.pixel_hash, file != holder)):
        old = appearance_of(store, file)
        if edit := as_edit(old, new, in_doubt=file == holder):
            has_same_pixels = (
                bool(reading.pixel_hash) and old.pixel_hash == reading.pixel_hash and not file.error
            )
            return Verdict(arrival, reading, file, edit.turn, has_same_pixels)
    return Verdict(arrival, reading)


def record_edit(changes: ItemChanges, verdict: Verdict, file: File) -> list[tuple[int, bytes]]:
    """Returns the preview to store, with its key."""
    reading = verdict.reading
    assert reading
    files.record_location(changes, file, verdict.arrival)
    is_whole = reading.preview and not reading.preview.damage
    files.record_reading(changes, file.id, reading, keeps_likeness=not is_whole and not file.error)
    if not file.is_present:  # it may be another known file too, edited and moved here
        changes.update_file(file.id, unsettled=NEW)
    if verdict.has_same_pixels or not reading.preview:
        return []
    # An editor that turns the picture has done what the user had corrected here.
    key, rotation = new_frame_key(), changes.rotation_of(file.id)
    rotation = rotation and (rotation - verdict.turn) % 360
    changes.turn(file.id, rotation, key)
    return [(key, turn_preview(reading.preview.jpeg, rotation))]


def record_newcomer(changes: ItemChanges, verdict: Verdict) -> list[tuple[int, bytes]]:
    """Returns the preview to store, with its key."""
    reading, key = verdict.reading, new_frame_key()
    assert reading
    file_id = files.add(changes, verdict.arrival, key)
    files.record_reading(changes, file_id, reading, keeps_likeness=False)
    changes.update_file(file_id, unsettled=NEW)
    return [(key, reading.preview.jpeg)] if reading.preview else []
