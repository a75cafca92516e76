"""Stars, captions, tags and corrections. They go into the catalog; the originals are left alone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from ssrdesk.errors import UserError
from ssrdesk.organise.names import clean_name, clean_text
from ssrdesk.organise.towns import name_towns
from ssrdesk.organise.turning import changing_and_turning
from ssrdesk.organise.undo import Undo
from ssrdesk.organise.written import with_notes_pruned
from ssrdesk.store import facts
from ssrdesk.store.facts import Facts
from ssrdesk.store.items import Item
from ssrdesk.store.records import to_seconds
from ssrdesk.store.store import Store

LONGEST_CAPTION = 5000
EARLIEST, LATEST = datetime(1800, 1, 1), datetime(2200, 1, 1)

Change = Callable[[Item], Facts]  # gives the item's new edits


@dataclass(frozen=True)
class Edit:
    """What is None or empty stays as it is."""

    rating: int | None = None  # 0 takes the stars away
    favourite: bool | None = None
    caption: str | None = None  # "" takes it away
    add_tags: tuple[str, ...] = ()
    remove_tags: tuple[str, ...] = ()
    taken: datetime | None = None
    shift: timedelta | None = None  # for a camera whose clock was wrong: the photos keep their spacing
    place: tuple[float, float] | None = None  # latitude and longitude
    turn: int = 0  # degrees clockwise, on top of any before
    revert: tuple[Literal["taken", "place"], ...] = ()  # back to what the file says


def edit_photos(store: Store, ids: Iterable[int], edit: Edit) -> Undo:
    changes = _checked(edit)
    added = [clean_name(tag, "A tag") for tag in edit.add_tags]
    removed = [clean_name(tag, "A tag") for tag in edit.remove_tags]
    tags = dict.fromkeys(added, True) | dict.fromkeys(removed, False)

    def changed(item: Item) -> Facts:
        new = {name: value for name, value in item.edits.items() if name not in edit.revert} | changes
        if edit.shift:
            new["taken"] = _seconds((item.file_facts() | new)["taken"] + int(edit.shift.total_seconds()))
        return with_notes_pruned(facts.with_tags(new, tags), said_again=changes | {"tags": tags})

    return _apply(store, list(map(int, ids)), changed, edit.turn, needs_all=True)


def _apply(store: Store, ids: list[int], changed: Change, turn: int, needs_all: bool = False) -> Undo:
    turned = store.catalog.items(ids) if turn % 360 else []
    turns = [(file, turn) for item in turned for file in item.pictures]
    before: dict[int, tuple[Facts, Facts]] = {}
    with changing_and_turning(store, turns) as changes:
        if needs_all:
            store.catalog.refuse_unknown(ids)
        for item in changes.read(ids):
            before[item.id] = item.edits, changed(item)
            changes.set_edits(item.id, before[item.id][1])
    if any(old.get("place") != new.get("place") for old, new in before.values()):
        name_towns(store.catalog)
    return Undo(
        lambda: _apply(store, list(before), lambda item: _undone(*before[item.id], item.edits), -turn)
    )


def _undone(old: Facts, new: Facts, now: Facts) -> Facts:
    """Takes back only what one edit changed, tag by tag, and leaves what has been changed again since."""
    if now == new:
        return old
    undone = dict(now)
    for name in old.keys() | new.keys():
        if name == "tags":
            undone[name] = _tags_undone(old.get(name, {}), new.get(name, {}), now.get(name, {}))
        elif now.get(name) == new.get(name):
            undone[name] = old.get(name)
    return with_notes_pruned({name: value for name, value in undone.items() if value not in (None, {})})


def _tags_undone(old: dict[str, bool], new: dict[str, bool], now: dict[str, bool]) -> dict[str, bool]:
    old_said, new_said, said = (
        {tag.casefold(): (tag, on) for tag, on in each.items()} for each in (old, new, now)
    )
    for tag in old_said.keys() | new_said.keys():
        if old_said.get(tag) != new_said.get(tag) == said.get(tag):
            said.pop(tag, None)
            said.update({tag: old_said[tag]} if tag in old_said else {})
    return dict(said.values())


def _checked(edit: Edit) -> Facts:
    if edit.rating not in (None, *range(6)):
        raise UserError("A rating is a whole number from 0 to 5.")
    if edit.turn % 90:
        raise UserError("A photo can be turned by 90, 180 or 270 degrees.")
    if edit.place and not (abs(edit.place[0]) <= 90 and abs(edit.place[1]) <= 180):
        raise UserError("A latitude lies between -90 and 90, and a longitude between -180 and 180.")
    if edit.caption and len(edit.caption) > LONGEST_CAPTION:
        raise UserError(f"A caption can have at most {LONGEST_CAPTION:,} characters.")
    changes = {
        "rating": edit.rating,
        "favourite": edit.favourite,
        "caption": edit.caption and clean_text(edit.caption),
        "taken": edit.taken and _seconds(to_seconds(edit.taken.replace(tzinfo=None))),
        "place": edit.place and list(edit.place),
    }
    return {name: value for name, value in changes.items() if value is not None}


def _seconds(seconds: int) -> int:
    if not to_seconds(EARLIEST) <= seconds < to_seconds(LATEST):
        raise UserError(f"A date must lie between {EARLIEST.year} and {LATEST.year}.")
    return seconds
