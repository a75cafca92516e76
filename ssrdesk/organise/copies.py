"""Files that are the same byte for byte, and which of them to keep."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ssrdesk.errors import UserError
from ssrdesk.organise.item_files import item_of, sidecars_on_disk
from ssrdesk.organise.trash import refuse_if_untrashable
from ssrdesk.photos.companions import package_around
from ssrdesk.photos.fingerprint import digest
from ssrdesk.store.records import Photo
from ssrdesk.store.store import Store

_PASSING_FOLDERS = {"downloads", "download", "desktop", "temp"}
_NAMED_AS_COPY = re.compile(r"\bcopy\b|\(\d+\)$", re.IGNORECASE)
_DEVELOPING = re.compile(rb"darktable:history\b|camera-raw-settings")  # in an XMP sidecar


class Choice(NamedTuple):
    keep: Photo
    extras: list[int]  # ids
    reason: str  # why that one, as in "it has a RAW file and 5 stars"


class _Copy(NamedTuple):
    photo: Photo
    merits: dict[str, int]  # what it has to lose, in words, with how much that weighs
    own_work: frozenset[bytes]  # the digests of its files that no merging could carry over
    is_misplaced: bool
    can_go: bool


def identical(photos: Iterable[Photo]) -> list[list[Photo]]:
    """The sets among these photos whose files are the same. Reads each file at most once."""
    by_size, by_content = defaultdict(list), defaultdict(list)
    for photo in {photo.id: photo for photo in photos if photo.state != "missing"}.values():
        with suppress(OSError):
            by_size[photo.path.stat().st_size].append(photo)
    for photo in (photo for alike in by_size.values() if len(alike) > 1 for photo in alike):
        with suppress(OSError):
            by_content[digest(photo.path)].append(photo)
    return [twins for twins in by_content.values() if len(twins) > 1]


def choose_extras(store: Store, photos: Iterable[Photo]) -> list[Choice]:
    """Of each set of identical files the richest stays. Another goes only if all that it has is kept or can
    be merged. One in another program's library is neither: that program may drop it at any time."""
    choices = []
    for twins in identical(photo for photo in photos if not package_around(photo.path)):
        copies = []
        for photo in twins:
            with suppress(OSError, UserError):
                copies.append(_examined(store, photo))
        if not copies:
            continue
        kept = max(
            copies, key=lambda each: (sum(each.merits.values()), not each.is_misplaced, -each.photo.id)
        )
        extras = [
            each for each in copies if each is not kept and each.can_go and each.own_work <= kept.own_work
        ]
        if extras:
            choices.append(Choice(kept.photo, [each.photo.id for each in extras], _reason(kept, extras)))
    return choices


def _examined(store: Store, photo: Photo) -> _Copy:
    sidecars, stars = sidecars_on_disk(item_of(store, photo)), photo.rating or 0
    developed = list(filter(_holds_developing, sidecars))
    merits = {
        "a RAW file": 1000 * (len(photo.files) > 1),
        "an editor's settings": 100 * bool(developed),
        "a sidecar": 10 * bool(sidecars),
        f"{stars} star{'s' * (stars > 1)}": stars,
        "a heart": 3 * photo.favourite,
        "a place in an album": 3 * len(photo.albums),
        "a caption": 3 * bool(photo.caption),
        "tags": len(photo.tags),
        "corrections": 2 * len({"taken", "place", "rotation"}.intersection(photo.edited)),
    }
    in_passing = _PASSING_FOLDERS.intersection(part.lower() for part in photo.path.parent.parts)
    is_misplaced = bool(in_passing or _NAMED_AS_COPY.search(photo.path.stem))
    own_work = frozenset(map(digest, [*photo.files[1:], *developed]))
    return _Copy(
        photo,
        {name: weight for name, weight in merits.items() if weight},
        own_work,
        is_misplaced,
        _can_go(photo),
    )


def _holds_developing(sidecar: Path) -> bool:
    if sidecar.suffix.lower() != ".xmp":
        return True
    from ssrdesk.photos.xmp import UnreadableXmp, parse_document, read_packet

    try:
        parse_document(packet := read_packet(sidecar))
    except UnreadableXmp:  # so nothing in it could be merged
        return True
    return bool(_DEVELOPING.search(packet))


def _can_go(photo: Photo) -> bool:
    try:
        refuse_if_untrashable(photo.path)
    except UserError:
        return False
    return True


def _reason(kept: _Copy, extras: list[_Copy]) -> str:
    more = [
        name for name, weight in kept.merits.items() if any(weight > e.merits.get(name, 0) for e in extras)
    ]
    if more:
        return "it has " + " and ".join(filter(None, [", ".join(more[:-1]), more[-1]]))
    if not kept.is_misplaced and any(each.is_misplaced for each in extras):
        return "its folder and name look more like the original's"
    return "it was in the library first"
