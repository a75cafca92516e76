"""An item's files as they are on disk at this moment."""

from pathlib import Path

from ssrdesk.errors import UserError
from ssrdesk.photos.companions import package_around, sidecars_of
from ssrdesk.store.items import Item
from ssrdesk.store.records import File, Photo
from ssrdesk.store.store import Store


def item_of(store: Store, photo: Photo) -> Item:
    """A missing photo's name may be another's by now, so nothing is done under it."""
    for item in store.catalog.items([photo.id]):
        if item.shown.is_present:
            return item
    raise UserError("it is no longer in the library")


def pictures_on_disk(item: Item) -> list[File]:
    """Raises OSError if the one that is shown is not there."""
    item.shown.full_path.stat()
    return [file for file in item.pictures if file.full_path.exists()]


def sidecars_on_disk(item: Item) -> list[Path]:
    """Also those that were made since it was indexed, but none that another photo left behind."""
    found = sidecars_of([file.full_path for file in item.pictures])
    return [path for path in found if not is_foreign(item, path)]


def is_foreign(item: Item, sidecar: Path) -> bool:
    status = sidecar.stat()
    left_behind = [(file.full_path, file.stamp[:2]) for file in item.files if file.state == "foreign"]
    return (sidecar, (status.st_size, status.st_mtime_ns)) in left_behind


def refuse_inside_package(path: Path) -> None:
    if package := package_around(path):
        raise UserError(f"it is inside {package.name}, which only its own program may change")
