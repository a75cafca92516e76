"""What is being dragged: photos of the library, or files and folders from outside."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent

from ssrdesk.photos.suffixes import PHOTO_SUFFIXES

_PHOTO_IDS = "application/x-ssrdesk-photo-ids"


def carrying(photo_ids: Iterable[int]) -> QMimeData:
    data = QMimeData()
    data.setData(_PHOTO_IDS, " ".join(map(str, photo_ids)).encode())
    return data


def accept(event: QDropEvent) -> None:
    """Always as a copy: a file manager that is told of a move deletes its file."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def photo_ids(data: QMimeData) -> list[int]:
    return [int(word) for word in bytes(data.data(_PHOTO_IDS).data()).split()]


def photo_files(data: QMimeData) -> list[Path]:
    return [path for path in _paths(data) if path.suffix.lower() in PHOTO_SUFFIXES]


def folders(data: QMimeData) -> list[Path]:
    return [path for path in _paths(data) if path.suffix.lower() not in PHOTO_SUFFIXES and path.is_dir()]


def _paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
