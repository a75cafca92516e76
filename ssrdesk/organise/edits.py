"""Stars, captions, tags and corrections. They go into the catalog; the originals are left alone."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from ssrdesk.errors import UserError
from ssrdesk.organise.names import clean_name, clean_text
from ssrdesk.organise.towns import name_towns
from ssrdesk.organise.undo import Undo
from ssrdesk.photos.unreadable import UnreadablePhoto
from ssrdesk.store import facts
from ssrdesk.store.facts import Facts
from ssrdesk.store.records import to_seconds
from ssrdesk.store.store import Store

LONGEST_CAPTION = 5000
EARLIEST, LATEST = datetime(1800, 1, 1), datetime(2200, 1, 1)
TURNS_AT_ONCE = 200

# From a photo's id, the facts from its file and those by the user, to the new facts by the user.
Change = Callable[[int, Facts, Facts], Facts]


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

    def changed(_: int, from_file: Facts, by_user: Facts) -> Facts:
        new = {name: value for name, value in by_user.items() if name not in edit.revert} | changes
        if edit.shift:
            new["taken"] = _seconds((from_file | new)["taken"] + int(edit.shift.total_seconds()))
        if edit.turn:
            new["rotation"] = (by_user.get("rotation", 0) + edit.turn) % 360
        if added or removed:
            touched = {tag.casefold() for tag in added + removed}
            kept = {tag: on for tag, on in by_user.get("tags", {}).items() if tag.casefold() not in touched}
            new["tags"] = kept | dict.fromkeys(added, True) | dict.fromkeys(removed, False)
        return new

    return _apply(store, list(map(int, ids)), changed, turns=bool(edit.turn))


def _apply(store: Store, ids: list[int], changed: Change, turns: bool) -> Undo:
    before: dict[int, tuple[Facts, Facts]] = {}
    for batch, previews in _turned_batches(store, ids, changed) if turns else [(ids, {})]:
        with store.catalog.database.transaction() as connection:
            turned = []
            for photo_id, content, from_file, old in facts.read(connection, batch):
                new = changed(photo_id, from_file, old)
                if degrees := _turn(old, new):
                    # Under a new key, the next indexer describes it again, with or without its drive.
                    key = secrets.randbits(63)
                    connection.execute("UPDATE photos SET content = ? WHERE id = ?", [key, photo_id])
                    if jpeg := previews.get((content, degrees)):
                        turned.append((key, jpeg))
                facts.write(connection, photo_id, from_file, new)
                before[photo_id] = old, new
            if turned:
                store.previews.put(turned)
    if any(old.get("place") != new.get("place") for old, new in before.values()):
        name_towns(store.catalog)

    def restored(photo_id: int, _: Facts, now: Facts) -> Facts:
        """Only what this edit changed, since another may have come between."""
        old, new = before[photo_id]
        differing = {name for name in old | new if old.get(name) != new.get(name)}
        kept = {name: now[name] for name in now.keys() - differing}
        return kept | {name: old[name] for name in differing & old.keys()}

    return Undo(lambda: _apply(store, list(before), restored, turns))


def _turned_batches(
    store: Store, ids: list[int], changed: Change
) -> Iterator[tuple[list[int], dict[tuple[int, int], bytes]]]:
    """Some ids at a time, with their turned previews by content key and degrees. Turning is slow, so it is
    done between transactions. An edit that is refused for one photo is refused before the first batch."""
    from ssrdesk.photos.decode import turn_preview

    with store.catalog.database.connection() as connection:
        known = facts.read(connection, ids)
    turns = [(each, content, _turn(old, changed(each, file, old))) for each, content, file, old in known]
    for start in range(0, len(turns), TURNS_AT_ONCE):
        batch, previews = turns[start : start + TURNS_AT_ONCE], {}
        for _, content, degrees in batch:
            with suppress(UnreadablePhoto):  # the next indexer makes it from the original
                if jpeg := store.previews.get(content):
                    previews[content, degrees] = turn_preview(jpeg, degrees)
        yield [photo_id for photo_id, *_ in batch], previews


def _turn(old: Facts, new: Facts) -> int:
    return (new.get("rotation", 0) - old.get("rotation", 0)) % 360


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
