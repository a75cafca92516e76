"""Changes to the catalog that also turn pictures."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress

from ssrdesk.photos.unreadable import UnreadablePhoto
from ssrdesk.store.items import ItemChanges, new_frame_key
from ssrdesk.store.records import File
from ssrdesk.store.store import Store

PREVIEWS_AT_ONCE = 200

Turn = tuple[File, int]  # degrees clockwise, on top of any before


@contextmanager
def changing_and_turning(store: Store, turns: Sequence[Turn]) -> Iterator[ItemChanges]:
    """One transaction, so all of it happens or none. Turning is slow, so the previews are turned first, and
    put under keys that nothing refers to until then."""
    turns = [(file, degrees) for file, degrees in turns if degrees % 360]
    with store.explaining_faults(), store.turning_lock() if turns else nullcontext():
        keys = [new_frame_key() for _ in turns]
        for start in range(0, len(turns), PREVIEWS_AT_ONCE):
            some = slice(start, start + PREVIEWS_AT_ONCE)
            store.previews.put(_turned_previews(store, turns[some], keys[some]))
        with store.catalog.changing() as changes:
            now = {
                file.id: file
                for item in changes.read(file.item_id for file, _ in turns)
                for file in item.files
            }
            for (file, degrees), key in zip(turns, keys, strict=True):
                if current := now.get(file.id):
                    is_outdated = current.frame_key != file.frame_key
                    changes.turn(file.id, current.rotation + degrees, new_frame_key() if is_outdated else key)
            yield changes


def _turned_previews(store: Store, turns: Sequence[Turn], keys: Sequence[int]) -> Iterator[tuple[int, bytes]]:
    from ssrdesk.photos import decode

    for (file, degrees), key in zip(turns, keys, strict=True):
        with suppress(UnreadablePhoto):  # the next indexer makes it from the original
            if jpeg := store.previews.get(file.frame_key):
                yield key, decode.turn_preview(jpeg, degrees)
