"""Files that are the same byte for byte, and which of them to keep."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ssrdesk.errors import UserError
from ssrdesk.organise.item_files import item_of, sidecars_on_disk
from ssrdesk.organise.rereading import reread_sidecars
from ssrdesk.organise.trash import refuse_if_untrashable
from ssrdesk.photos.companions import package_around
from ssrdesk.photos.fingerprint import digest
from ssrdesk.store.facts import Facts
from ssrdesk.store.records import Photo, from_seconds
from ssrdesk.store.store import Store

_PASSING_FOLDERS = {"downloads", "download", "desktop", "temp"}
_NAMED_AS_COPY = re.compile(r"\bcopy\b|\(\d+\)$", re.IGNORECASE)
SAME_PLACE_DEGREES = 1e-4  # about ten metres


class Choice(NamedTuple):
    keep: Photo
    extras: list[int]  # ids
    reason: str  # why that one, as in "it has a RAW file and 5 stars"


class _Copy(NamedTuple):
    photo: Photo
    merits: dict[str, int]  # what it has to lose, in words, with how much that weighs
    own_work: frozenset[object]  # what no merging could carry over
    in_sidecars: list[Facts]
    is_misplaced: bool
    can_go: bool


def identical(photos: Iterable[Photo]) -> list[list[Photo]]:
    """The sets among these photos whose files are the same. Reads each file at most once."""
    by_size, by_digest = defaultdict(list), defaultdict(list)
    for photo in {photo.id: photo for photo in photos if photo.state != "missing"}.values():
        with suppress(OSError):
            by_size[photo.path.stat().st_size].append(photo)
    for photo in (photo for alike in by_size.values() if len(alike) > 1 for photo in alike):
        with suppress(OSError):
            by_digest[digest(photo.path)].append(photo)
    return [twins for twins in by_digest.values() if len(twins) > 1]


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
        extras = [each for each in copies if each is not kept and each.can_go and _loses_nothing(each, kept)]
        if extras:
            choices.append(Choice(kept.photo, [each.photo.id for each in extras], _reason(kept, extras)))
    return choices


def _examined(store: Store, photo: Photo) -> _Copy:
    from ssrdesk.photos.own_work import has_developing, own_work

    item = reread_sidecars(store, item_of(store, photo))
    photo = next(iter(store.catalog.photos([photo.id])), photo)
    sidecars, stars = sidecars_on_disk(item), photo.rating or 0
    work = frozenset().union(*map(own_work, sidecars))
    merits = {
        "a RAW file": 1000 * (len(photo.files) > 1),
        "an editor's settings" if has_developing(work) else "another program's notes": 100 * bool(work),
        "a sidecar": 10 * bool(sidecars),
        f"{stars} star{'s' * (stars > 1)}": stars,
        "a heart": 3 * photo.favourite,
        "an album": 3 * len(photo.albums),
        "a caption": 3 * bool(photo.caption),
        "tags": len(photo.tags),
        "corrections": 2 * len({"taken", "place", "rotation"}.intersection(photo.edited)),
    }
    in_passing = _PASSING_FOLDERS.intersection(part.lower() for part in photo.path.parent.parts)
    is_misplaced = bool(in_passing or _NAMED_AS_COPY.search(photo.path.stem))
    return _Copy(
        photo,
        {name: weight for name, weight in merits.items() if weight},
        work | frozenset(map(digest, photo.files[1:])),
        [json.loads(sidecar.facts) for sidecar in filter(None, map(item.sidecar_of, item.pictures))],
        is_misplaced,
        _can_go(photo),
    )


def _loses_nothing(going: _Copy, kept: _Copy) -> bool:
    is_contradicted = any(_contradicts(said, kept.photo) for said in going.in_sidecars)
    return going.own_work <= kept.own_work and not is_contradicted


def _contradicts(said: Facts, photo: Photo) -> bool:
    """A photo has one date and one place, so two that differ cannot be merged."""
    is_dated = photo.taken_source in ("sidecar", "corrected")
    if "taken" in said and is_dated and from_seconds(said["taken"]) != photo.taken:
        return True
    if "place" not in said or photo.latitude is None or photo.longitude is None:
        return False
    return math.dist(said["place"], (photo.latitude, photo.longitude)) > SAME_PLACE_DEGREES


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
