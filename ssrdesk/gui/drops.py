"""What is being dragged: photos of the library, or files and folders from outside."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDropEvent

from ssrdesk.photos.suffixes import PHOTO_SUFFIXES

_PHOTO_IDS = "application/x-ssrdesk-photo-ids"


def carrying(photo_ids: Sequence[int], paths: Sequence[Path] = ()) -> QMimeData:
    """The ids are for this window, and the paths for other programs."""
    data = QMimeData()
    if len(photo_ids):
        data.setData(_PHOTO_IDS, np.asarray(photo_ids, np.int64).tobytes())
    if paths:
        data.setUrls([url_of(path) for path in paths])
    return data


def url_of(path: Path) -> QUrl:
    """Through its encoded form, which keeps a name that is not UTF-8."""
    return QUrl.fromEncoded(path.as_uri().encode())


def has_photo_ids(data: QMimeData) -> bool:
    return data.hasFormat(_PHOTO_IDS)


def accept(event: QDropEvent) -> None:
    """Always as a copy: a file manager that is told of a move deletes its file."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def photo_ids(data: QMimeData) -> list[int]:
    return np.frombuffer(bytes(data.data(_PHOTO_IDS).data()), np.int64).tolist()


def photo_files(data: QMimeData) -> list[Path]:
    return [path for path in _paths(data) if path.suffix.lower() in PHOTO_SUFFIXES]


def folders(data: QMimeData) -> list[Path]:
    return [path for path in _paths(data) if path.suffix.lower() not in PHOTO_SUFFIXES and path.is_dir()]


def _paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
