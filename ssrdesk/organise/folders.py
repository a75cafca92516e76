"""Which folders are in the library. A change takes effect when an indexer next runs, or at once if it hides
photos. What the user said of a photo is kept, and is there again if the photo comes back."""

import os
from pathlib import Path

from ssrdesk.errors import UserError
from ssrdesk.organise.pairs import split_separated
from ssrdesk.organise.searches import follow_files
from ssrdesk.organise.succession import hand_on
from ssrdesk.store import files
from ssrdesk.store.catalog import Catalog, spellings
from ssrdesk.store.records import Root
from ssrdesk.store.roots import overlap
from ssrdesk.store.store import Store

SAMPLED_FILES = 200


def add(catalog: Catalog, folder: Path) -> None:
    folder = _real(folder)
    if folder not in [root.path for root in catalog.roots.current()]:
        catalog.roots.add(_existing(folder))
    include(catalog, folder)


def remove(store: Store, folder: Path) -> None:
    root = _root(store.catalog, folder)
    store.catalog.roots.remove(root.id)
    withdraw_left_out(store)


def relocate(store: Store, old: Path, new: Path) -> None:
    """For a folder that has moved, or a drive that is now mounted elsewhere."""
    catalog = store.catalog
    root, new = _root(catalog, old), _existing(_real(new))
    sample = catalog.roots.some_files(root.id, SAMPLED_FILES)
    there = ((new / os.fsdecode(path), size) for path, size in sample)
    known = [each.path for each in catalog.roots.current() + catalog.roots.removed() if each != root]
    if new in known:  # its photos are recognised there by their bytes
        add(catalog, new)
        remove(store, root.path)
    elif sample and not any(path.is_file() and path.stat().st_size == size for path, size in there):
        raise UserError(f"{new} does not have the photos of {old}.")
    else:
        catalog.roots.move(root.id, new)

    def new_path(path: Path) -> Path:
        return new / path.relative_to(root.path) if path.is_relative_to(root.path) else path

    follow_files(catalog, new_path)
    catalog.set_setting("excluded", [str(new_path(each)) for each in catalog.excluded()])


def exclude(store: Store, folder: Path) -> None:
    catalog, real = store.catalog, _real(folder)
    if real in [root.path for root in catalog.roots.current()]:
        raise UserError(f"{real} is one of the library's own folders. Remove it instead.")
    catalog.set_setting("excluded", list(map(str, dict.fromkeys([*catalog.excluded(), real]))))
    withdraw_left_out(store, also_known_as=spellings(folder))


def include(catalog: Catalog, folder: Path) -> None:
    if _real(folder) in catalog.excluded():
        catalog.set_setting("excluded", [str(each) for each in catalog.excluded() if each != _real(folder)])


def withdraw_left_out(store: Store, also_known_as: list[Path] | None = None) -> None:
    """Hides the photos of removed and excluded folders, and forgets their pixels and positions."""
    catalog = store.catalog
    ids = [each for root in catalog.roots.removed() for each in catalog.roots.still_cached(root, root.path)]
    for folder in {*catalog.excluded(), *(also_known_as or [])}:
        for root in catalog.roots.current():
            if not root.path.is_relative_to(folder):  # one that was added for itself stays in the library
                ids += catalog.roots.still_cached(root, folder)
    if not ids:
        return
    with catalog.changing() as changes:
        files.mark_gone(changes, [file for file in catalog.files.with_ids(ids) if file.is_present])
    split_separated(store)
    if not len(catalog.selections.unread()):  # or else better heirs may be among those, and the indexer looks
        hand_on(store)
    with catalog.changing() as changes:
        changes.forget_pixels(catalog.files.with_ids(ids))


def forget(store: Store, folder: Path) -> int:
    """Erases all that is known of a removed or excluded folder's photos, from the backups too. Returns how
    many photos that was."""
    catalog, real = store.catalog, _real(folder)
    is_excluded = any(map(real.is_relative_to, catalog.excluded()))
    is_removed = any(overlap(root.path, real) for root in catalog.roots.removed())
    if real in [root.path for root in catalog.roots.current()]:
        raise UserError(f"{real} is still in the library. Remove it first.")
    if not (is_excluded or is_removed):
        raise UserError(f"{real} is not a folder that was removed or excluded.")
    staying = [
        root.path for root in catalog.roots.current() if root.path.is_relative_to(real) or not is_excluded
    ]
    with store.explaining_faults():
        store.erase_from_backups(real, staying, lambda backup: _erase(backup, real, staying))
        return _erase(catalog, real, staying)


def _erase(catalog: Catalog, folder: Path, staying: list[Path]) -> int:
    roots = [root for root in catalog.roots.current() + catalog.roots.removed() if root.path not in staying]
    count = sum(catalog.roots.erase(root, folder) for root in roots)
    if not any(overlap(root.path, folder) for root in catalog.roots.current()):
        catalog.set_setting(
            "excluded", [str(each) for each in catalog.excluded() if not each.is_relative_to(folder)]
        )
    catalog.database.compact()
    return count


def _root(catalog: Catalog, folder: Path) -> Root:
    for root in catalog.roots.current():
        if root.path in (folder, _real(folder)):
            return root
    raise UserError(f"{folder} is not one of the library's folders.")


def _real(folder: Path) -> Path:
    return Path(os.path.realpath(os.path.expanduser(folder)))


def _existing(folder: Path) -> Path:
    if not os.path.isdir(folder):
        problem = "is a file, not a folder" if os.path.exists(folder) else "does not exist"
        raise UserError(f"{folder} {problem}.")
    return folder
