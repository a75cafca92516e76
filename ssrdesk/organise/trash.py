"""Moves photos to the system's trash, from which they come back with all that was said of them."""

import ctypes
import filecmp
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ssrdesk.errors import UserError
from ssrdesk.organise.heirs import Heir, find_heirs
from ssrdesk.organise.item_files import item_of, pictures_on_disk, refuse_inside_package, sidecars_on_disk
from ssrdesk.organise.pairs import split_separated
from ssrdesk.organise.recognition import is_unchanged
from ssrdesk.organise.report import OnProgress, Report, for_each
from ssrdesk.organise.rereading import reread_sidecars
from ssrdesk.organise.succession import merge_into_copies
from ssrdesk.photos.companions import is_shared
from ssrdesk.store import files
from ssrdesk.store.items import Item
from ssrdesk.store.records import File, Photo
from ssrdesk.store.store import Store
from ssrdesk.user_folders import drop_invalid_xdg_variables

_WINDOWS_FIXED_DRIVE = 3


def trash(
    store: Store, photos: Iterable[Photo], keep: Mapping[int, int], on_progress: OnProgress | None
) -> Report:
    """`keep` gives, for a photo that goes because it is a copy, the id of the one that is to stay."""
    drop_invalid_xdg_variables()
    from send2trash import send2trash

    photos = list(photos)
    leaving = {photo.id for photo in photos}
    trashed: list[tuple[Item, Heir | None]] = []
    gone: list[File] = []

    def trash_one(photo: Photo) -> list[Path]:
        item = reread_sidecars(store, item_of(store, photo))
        pictures = _checked_pictures(item)
        paths = [file.full_path for file in pictures]
        sidecars = [path for path in sidecars_on_disk(item) if not is_shared(path, paths)]
        if keep.get(photo.id) in leaving:
            raise UserError("the copy that was to stay is going to the trash too")
        keeper = _checked_keeper(store, item, keep[photo.id]) if photo.id in keep else None
        for file in pictures:  # the one that is shown first: if that fails, nothing has happened
            send2trash(file.full_path)
            gone.append(file)
            if file is item.shown:
                trashed.append((item, keeper))
            with store.catalog.changing() as changes:
                files.mark_gone(changes, [file])
        for path in sidecars:
            send2trash(path)
        return paths + sidecars

    try:
        return for_each(photos, trash_one, on_progress)
    finally:
        if gone:
            _after_trashing(store, trashed, gone)


def refuse_if_untrashable(path: Path) -> None:
    refuse_inside_package(path)
    if sys.platform == "win32" and not has_recycle_bin(path, ctypes.windll):
        raise UserError("its drive has no Recycle Bin, so it would be deleted for good")


def has_recycle_bin(path: Path, windows: Any) -> bool:
    """Without one, as on a share or a card, Windows deletes a file and reports success."""

    class BinSize(ctypes.Structure):
        _fields_ = [("length", ctypes.c_uint32), ("bytes", ctypes.c_int64), ("items", ctypes.c_int64)]

    volume, size = ctypes.create_unicode_buffer(32_768), BinSize(ctypes.sizeof(BinSize))
    return bool(
        windows.kernel32.GetVolumePathNameW(os.path.realpath(path.parent), volume, len(volume))
        and windows.kernel32.GetDriveTypeW(volume.value) == _WINDOWS_FIXED_DRIVE
        and windows.shell32.SHQueryRecycleBinW(volume.value, ctypes.byref(size)) == 0
    )


def _checked_pictures(item: Item) -> list[File]:
    pictures = pictures_on_disk(item)
    refuse_if_untrashable(item.shown.full_path)
    if not all(map(is_unchanged, pictures)):
        raise UserError("the file has changed since it was shown")
    return pictures


def _checked_keeper(store: Store, leaving: Item, keeper_id: int) -> Heir:
    for keeper in store.catalog.items([keeper_id]):
        kept, going = keeper.shown, leaving.shown
        if kept.state != "ok" or not all(file.full_path.is_file() for file in keeper.pictures):
            break
        is_link = os.path.realpath(kept.full_path) == os.path.realpath(going.full_path)
        were_identical = kept.digest == going.digest if kept.digest and going.digest else False
        if (
            is_link
            or not all(map(is_unchanged, keeper.pictures))
            or (were_identical and not _same_bytes(kept, going))
        ):
            raise UserError(f"the copy that was to stay, {kept.full_path}, has changed")
        return Heir(kept)
    raise UserError("the copy that was to stay is no longer there")


def _same_bytes(first: File, second: File) -> bool:
    filecmp.clear_cache()
    return filecmp.cmp(first.full_path, second.full_path, shallow=False)


def _after_trashing(store: Store, trashed: list[tuple[Item, Heir | None]], gone: list[File]) -> None:
    split_separated(store)
    unprovided = store.catalog.files.with_ids(item.shown.id for item, keeper in trashed if not keeper)
    found = {file.id: heir for file, heir in find_heirs(store, unprovided).items()}
    copies = [(item, heir) for item, keeper in trashed if (heir := keeper or found.get(item.shown.id))]
    for heir_item in store.catalog.items(heir.file.item_id for _, heir in copies):
        reread_sidecars(store, heir_item)
    merge_into_copies(store, copies)
    provided = {item.id for item, _ in copies}
    with store.catalog.changing() as changes:
        changes.forget_pixels(gone)
        for file in gone:
            changes.update_file(file.id, unsettled=False, handed_on=file.item_id in provided)
