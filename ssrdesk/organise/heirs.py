"""Finds, for a file that has gone, another file in the library that is the same photo."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from ssrdesk.matching import pair_by_key
from ssrdesk.organise.edited_versions import EditedVersions
from ssrdesk.organise.recognition import appearance_of
from ssrdesk.photos.fingerprint import is_told_by_fingerprint
from ssrdesk.store.records import NEW, File
from ssrdesk.store.store import Store

Key = Callable[[File], Hashable | None]


class Heir(NamedTuple):
    file: File
    turn: int = 0  # degrees clockwise, from the lost picture to this one


def find_heirs(store: Store, lost: Sequence[File]) -> dict[File, Heir]:
    """A file that is new to the library comes before a copy that has long been there."""
    offline = {root.id for root in store.catalog.roots.current() if root.offline}
    candidates = store.catalog.files.possible_heirs(lost) if lost else []
    candidates.sort(key=lambda file: (file.root_id in offline, file.is_annotated, -file.id))
    lost = sorted(lost, key=lambda file: not file.has_work)
    items = store.catalog.items(file.item_id for file in lost)
    lives_on = {item.id for item in items if item.shown.is_present}  # through its RAW file, say

    heirs: dict[File, Heir] = {}
    _search(store, lost, [file for file in candidates if file.unsettled == NEW], heirs)
    just_lost = [file for file in lost if file.unsettled and file.item_id not in lives_on]
    _search(store, just_lost, [file for file in candidates if file.unsettled != NEW], heirs)
    # A copy that was itself away when the photo was lost, and has come back.
    long_lost = [file for file in lost if not file.unsettled and file.item_id not in lives_on]
    _search(store, long_lost, [file for file in candidates if file.unsettled], heirs)
    return heirs


def _search(store: Store, lost: Sequence[File], candidates: Sequence[File], heirs: dict[File, Heir]) -> None:
    if not (lost and candidates):
        return

    def telling_pixels(file: File) -> Hashable | None:
        """One blank picture is like another."""
        from ssrdesk.photos.likeness import is_plain

        picture = appearance_of(store, file).picture if file.pixel_hash in on_offer else None
        return file.pixel_hash if picture and not is_plain(picture) else None

    on_offer = {file.pixel_hash for file in candidates if file.pixel_hash}
    keys: list[tuple[Key, Key]] = [
        (_digest, _digest),
        (_sampled, _sampled_only),
        (_sampled_only, _sampled),
        (_pixels_and_moment, _pixels_and_moment),
        (telling_pixels, lambda file: file.pixel_hash),
    ]
    for lost_key, heir_key in keys:
        _pair_off([file for file in lost if file not in heirs], lost_key, candidates, heir_key, heirs)
    if waiting := [file for file in lost if file.has_work and file not in heirs]:
        edited = EditedVersions(store, candidates)
        for file in waiting:
            if found := edited.of(file):
                heirs[file] = Heir(*found)


def _pair_off(
    lost: list[File], lost_key: Key, candidates: Sequence[File], heir_key: Key, heirs: dict[File, Heir]
) -> None:
    """Among many copies, each lost file gets one to itself while they last, by its name if it can."""
    keys = {file: key for file in lost if (key := lost_key(file)) is not None}
    wanted = set(keys.values())
    candidates = [file for file in candidates if heir_key(file) in wanted]
    shared = {heir_key(file): file for file in reversed(candidates)}
    free = dict.fromkeys(candidates)

    def pair_by(clue: Key) -> None:
        waiting = [file for file in keys if file not in heirs]
        pairs = pair_by_key(
            waiting, lambda f: (keys[f], clue(f)), list(free), lambda f: (heir_key(f), clue(f))
        )
        for file, heir in pairs:
            if heir:
                heirs[file] = Heir(heir)
                del free[heir]

    pair_by(lambda file: file.path)
    pair_by(lambda file: file.name)
    pair_by(lambda file: None)
    for file, key in keys.items():
        if key in shared:
            heirs.setdefault(file, Heir(shared[key]))


def _digest(file: File) -> Hashable | None:
    return file.digest


def _sampled(file: File) -> Hashable | None:
    return file.fingerprint and (file.fingerprint, is_told_by_fingerprint(file.name) or file.mtime_ns)


def _sampled_only(file: File) -> Hashable | None:
    """For the files of catalog format 1, which have no digest."""
    return None if file.digest else _sampled(file)


def _pixels_and_moment(file: File) -> Hashable | None:
    return (file.pixel_hash, file.captured) if file.pixel_hash and file.captured else None
