"""Which folders are in the library. A change takes effect when an indexer next runs, or at once if it hides
photos. What the user said of a photo is kept, and is there again if the photo comes back."""

import os
from pathlib import Path

from ssrdesk.errors import UserError
from ssrdesk.organise.searches import SavedSearches
from ssrdesk.store.catalog import Catalog
from ssrdesk.store.database import AMONG, id_list


def add(catalog: Catalog, folder: Path) -> None:
    folder = _real(folder)
    if folder not in [root.path for root in catalog.roots()]:
        upsert = "INSERT INTO roots (path) VALUES (?) ON CONFLICT DO UPDATE SET removed = 0"
        catalog.database.write(upsert, bytes(_existing(folder)))
    include(catalog, folder)


def remove(catalog: Catalog, folder: Path) -> None:
    root = _root_id(catalog, folder)
    with catalog.database.transaction() as connection:
        connection.execute("UPDATE roots SET removed = 1 WHERE id = ?", [root])
        connection.execute("UPDATE photos SET state = 'missing' WHERE root_id = ?", [root])


def relocate(catalog: Catalog, old: Path, new: Path) -> None:
    """For a folder that has moved, or a drive that is now mounted elsewhere. No file need be read."""
    root, new = _root_id(catalog, old), _existing(_real(new))
    if catalog.database.rows("SELECT 1 FROM roots WHERE path = ? AND id != ?", bytes(new), root):
        return add(catalog, new)  # the scan recognises the photos by their fingerprints
    # A wrong choice must not hand the stars of these photos to others that happen to have their names.
    sample = catalog.database.rows(
        "SELECT path, size FROM photos WHERE root_id = ? AND state = 'ok' LIMIT 200", root
    )
    there = ((new / os.fsdecode(path), size) for path, size in sample)
    if sample and not any(path.is_file() and path.stat().st_size == size for path, size in there):
        raise UserError(f"{new} does not have the photos of {old}.")
    catalog.database.write("UPDATE roots SET path = ?, offline = 0 WHERE id = ?", bytes(new), root)
    old = _real(old)

    def new_place(path: Path) -> Path:
        return new / path.relative_to(old) if path.is_relative_to(old) else path

    SavedSearches(catalog.database).follow_files(new_place)
    return catalog.set_setting("excluded", [str(new_place(each)) for each in catalog.excluded()])


def exclude(catalog: Catalog, folder: Path) -> None:
    real = _real(folder)
    if real in [root.path for root in catalog.roots()]:
        raise UserError(f"{real} is one of the library's own folders. Remove it instead.")
    catalog.set_setting("excluded", list(map(str, dict.fromkeys([*catalog.excluded(), real]))))
    # A folder that was added for itself stays in the library, even inside an excluded one.
    staying = [root.id for root in catalog.roots() if root.path.is_relative_to(real)]
    hide = f"UPDATE photos SET state = 'missing' WHERE id {AMONG} AND root_id NOT {AMONG}"
    catalog.database.write(hide, id_list(catalog.ids_under(folder)), id_list(staying))


def include(catalog: Catalog, folder: Path) -> None:
    if _real(folder) in catalog.excluded():
        catalog.set_setting("excluded", [str(each) for each in catalog.excluded() if each != _real(folder)])


def _root_id(catalog: Catalog, folder: Path) -> int:
    for root in catalog.roots():
        if root.path in (folder, _real(folder)):
            return root.id
    raise UserError(f"{folder} is not one of the library's folders.")


def _real(folder: Path) -> Path:
    return Path(os.path.realpath(os.path.expanduser(folder)))


def _existing(folder: Path) -> Path:
    if not os.path.isdir(folder):
        problem = "is a file, not a folder" if os.path.exists(folder) else "does not exist"
        raise UserError(f"{folder} {problem}.")
    return folder
