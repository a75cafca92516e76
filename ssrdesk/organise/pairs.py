"""Makes one item of a RAW file and the JPEG or HEIC beside it, if they are one shot."""

import os
from collections import defaultdict

from ssrdesk.organise.recognition import appearance_of
from ssrdesk.organise.turning import Turn, changing_and_turning
from ssrdesk.photos import identity
from ssrdesk.photos.suffixes import TWIN_SUFFIXES
from ssrdesk.store import facts
from ssrdesk.store.items import Item, ItemChanges
from ssrdesk.store.records import File, from_seconds, shot_name
from ssrdesk.store.store import Store


def split_separated(store: Store) -> None:
    """Files that no longer lie together become an item each, with all that was said of them."""
    if ids := store.catalog.files.unsettled_items_with_several():
        with store.catalog.changing() as changes:
            changes.regroup(ids)


def pair_raws(store: Store) -> None:
    _check_tentative(store)
    raws = [raw for raw in store.catalog.files.unpaired_raws() if not (raw.tentative or raw.unread)]
    if not raws:
        return
    wanted, twin_ids = {raw.shot_name for raw in raws}, []
    for file_id, root_id, path in store.catalog.files.picture_locations():
        if (
            os.path.splitext(os.fsdecode(path))[1].lower() in TWIN_SUFFIXES
            and shot_name(root_id, path) in wanted
        ):
            twin_ids.append(file_id)
    twins = defaultdict(list)
    for twin in store.catalog.files.with_ids(twin_ids):
        twins[twin.shot_name].append(twin)
    pairs = []
    for raw in raws:
        fresh = [twin for twin in twins[raw.shot_name] if raw.unsettled or twin.unsettled]
        if match := next((twin for twin in fresh if _is_one_shot(store, raw, twin)), None):
            pairs.append((raw, match))
    if pairs:
        with changing_and_turning(store, _turns(store, pairs)) as changes:
            for raw, twin in pairs:
                _merge(changes, changes.item_with(raw.id), changes.item_with(twin.id))


def _check_tentative(store: Store) -> None:
    """A scan puts a new RAW file with the picture of its name, so that no pair is ever shown as two."""
    raws = [raw for raw in store.catalog.files.unpaired_raws() if raw.tentative and not raw.unread]
    shown = {item.id: item.shown for item in store.catalog.items(raw.item_id for raw in raws)}
    read = [
        (raw, shown[raw.item_id]) for raw in raws if raw.item_id in shown and not shown[raw.item_id].unread
    ]
    if not read:
        return
    pairs = [(raw, twin) for raw, twin in read if _is_one_shot(store, raw, twin)]
    confirmed = {raw.id for raw, _ in pairs}
    with changing_and_turning(store, _turns(store, pairs)) as changes:
        for raw, _ in read:
            if raw.id in confirmed:
                changes.update_file(raw.id, tentative=False)
            elif item := changes.item_with(raw.id):
                changes.split_off(item, [raw])


def _is_one_shot(store: Store, raw: File, twin: File) -> bool:
    if twin.state != "ok" or twin.error or twin.unread:  # a damaged picture must not hide a sound one
        return False
    if not (raw.captured and twin.captured):
        return _turn_between(store, raw, twin) is not None
    if not identity.moments_apart(raw.captured, twin.captured):
        return True
    # What is developed or exported from a RAW file bears the date as the user has corrected it.
    items = [] if raw.tentative else store.catalog.items([raw.item_id])
    dates = [from_seconds((item.file_facts() | item.edits)["taken"]).isoformat() for item in items]
    return any(not identity.moments_apart(date, twin.captured) for date in dates)


def _turn_between(store: Store, raw: File, twin: File) -> int | None:
    """None if they do not show the same."""
    from ssrdesk.photos.likeness import resemblance

    first, second = appearance_of(store, raw).picture, appearance_of(store, twin).picture
    found = resemblance(first, second) if first and second else None
    return found.turn if found and found.score >= identity.EDIT else None


def _turns(store: Store, pairs: list[tuple[File, File]]) -> list[Turn]:
    """What makes each look as its partner does, which the user has turned. An export is turned already."""
    turns: dict[int, Turn] = {}
    for raw, twin in pairs:
        if bool(raw.rotation) != bool(twin.rotation):
            built_in = _turn_between(store, raw, twin) or 0
            file, degrees = (
                (twin, raw.rotation - built_in) if raw.rotation else (raw, twin.rotation + built_in)
            )
            turns[file.id] = file, degrees
    return list(turns.values())


def _merge(changes: ItemChanges, first: Item | None, second: Item | None) -> None:
    if first and second and first.id != second.id:
        older, newer = sorted([first, second], key=lambda item: item.id)
        changes.set_edits(older.id, facts.combined(older.edits, {}, newer.edits, {}))
        changes.merge(newer.id, older.id)
