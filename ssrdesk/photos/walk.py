"""Finds the photos under a folder. Imports no decoder, so that a rescan starts at once."""

import os
import stat
from collections import deque
from collections.abc import Iterable, Iterator
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import NamedTuple

from ssrdesk.photos.suffixes import HEIF_SUFFIXES, JPEG_SUFFIXES, PHOTO_SUFFIXES, RAW_SUFFIXES

_TWIN_SUFFIXES = JPEG_SUFFIXES | HEIF_SUFFIXES
_SIDECAR_SUFFIXES = frozenset({".aae", ".dop", ".pp3", ".thm", ".xmp"})
_JUNK_FILES = frozenset({"desktop.ini", "ehthumbs.db", "picasa.ini", "thumbs.db"})
# Besides those that start with a dot, as .Trash-1000, .stversions and .dropbox.cache do.
_JUNK_FOLDERS = frozenset(
    {
        "#recycle",
        "#snapshot",
        "$recycle.bin",
        "@__thumb",
        "@eadir",
        "@recently-snapshot",
        "@recycle",
        "__macosx",
        "lost+found",
        "network trash folder",
        "recycler",
        "system volume information",
    }
)
_LIGHTROOM_PREVIEWS = ".lrdata"

# Windows' FILE_ATTRIBUTE_OFFLINE, _RECALL_ON_OPEN and _RECALL_ON_DATA_ACCESS, and macOS's SF_DATALESS.
_WINDOWS_IN_CLOUD = 0x1000 | 0x40000 | 0x400000
_MACOS_IN_CLOUD = 0x40000000
_ICLOUD_STUB = ".icloud"


class FoundFile(NamedTuple):
    path: bytes  # Relative to the root, with b"/" between the parts.
    size: int
    mtime_ns: int
    sidecar_ns: int = 0  # When its XMP sidecar last changed.


def is_photo_name(name: str) -> bool:
    return not name.startswith(".") and _split(name)[1] in PHOTO_SUFFIXES


class Walk:
    """Yields each photo under `root` once, from the most recently changed folders first. Iterate it once.

    Links are followed last, so that a real path wins over a link to it. Folders in `exclude` are not
    entered, and walks that share `seen` do not repeat one another.
    """

    def __init__(
        self, root: Path, exclude: Iterable[Path] = (), seen: set[tuple[int, int]] | None = None
    ) -> None:
        # What could not be looked at, and so must not be taken for deleted. The root is b"".
        self.unreadable: list[bytes] = []
        # Photos that are only in the cloud: reading one would download it.
        self.placeholders: list[bytes] = []
        # Videos, other files and placeholders.
        self.skipped = 0
        # Every folder that was listed, for watching.
        self.folders: list[str] = []
        self._root = _real(root)
        self._excluded = {_real(folder) for folder in exclude} - {self._root}
        self._excluded_ids = {_identity(folder.stat()) for folder in self._excluded if os.path.isdir(folder)}
        self._seen = set() if seen is None else seen
        self._links: deque[str] = deque()

    def __iter__(self) -> Iterator[FoundFile]:
        yield from self._tree("")
        while self._links:
            yield from self._follow(self._links.popleft())

    def _tree(self, top: str) -> Iterator[FoundFile]:
        folders = [top]
        while folders:
            folder = folders.pop()
            subfolders: list[tuple[int, str]] = []
            yield from self._folder(folder, subfolders)
            newest_first = sorted(subfolders, key=itemgetter(0), reverse=True)
            folders += [path for _, path in reversed(newest_first)]

    def _folder(self, folder: str, subfolders: list[tuple[int, str]]) -> Iterator[FoundFile]:
        entries = self._list(folder)
        prefix = f"{folder}/" if folder else ""
        names = [_split(entry.name) for entry in entries]
        twins = {stem for stem, suffix in names if suffix in _TWIN_SUFFIXES}
        sidecars = {
            stem: entry for entry, (stem, suffix) in zip(entries, names, strict=True) if suffix == ".xmp"
        }
        for entry, (stem, suffix) in zip(entries, names, strict=True):
            if entry.name.startswith("."):
                if suffix == _ICLOUD_STUB:
                    self._leave_in_cloud(prefix + entry.name[1 : -len(_ICLOUD_STUB)])
                continue
            if _is_junk(stem, suffix) or (suffix in RAW_SUFFIXES and stem in twins):
                continue
            path = prefix + entry.name
            try:
                if entry.is_symlink():
                    self._links.append(path)
                elif entry.is_dir():
                    subfolders.append((entry.stat().st_mtime_ns, path))
                elif suffix not in PHOTO_SUFFIXES:
                    self.skipped += 1
                elif found := self._file(path, entry.stat()):
                    sidecar = sidecars and (sidecars.get(stem + suffix) or sidecars.get(stem))
                    if sidecar:
                        found = found._replace(sidecar_ns=sidecar.stat(follow_symlinks=False).st_mtime_ns)
                    yield found
            except OSError:
                self.unreadable.append(os.fsencode(path))

    def _list(self, folder: str) -> list[os.DirEntry[str]]:
        path = os.path.join(self._root, folder)
        try:
            status = os.stat(path)
            if folder and (_is_hidden(status) or (status.st_ino and _identity(status) in self._excluded_ids)):
                return []
            if not self._first_visit(status):
                return []
            with os.scandir(path) as entries:
                self.folders.append(path)
                return sorted(entries, key=attrgetter("name"))
        except OSError:
            self.unreadable.append(os.fsencode(folder))
            return []

    def _follow(self, link: str) -> Iterator[FoundFile]:
        try:
            status = (self._root / link).stat()
        except OSError:  # Perhaps to a drive that is unplugged.
            self.unreadable.append(os.fsencode(link))
            return
        target = _real(self._root / link)
        if self._root.is_relative_to(target) or self._is_excluded(target):
            return
        if stat.S_ISDIR(status.st_mode):
            yield from self._tree(link)
        elif _split(link)[1] not in PHOTO_SUFFIXES:
            self.skipped += 1
        elif found := self._file(link, status):
            yield found

    def _is_excluded(self, target: Path) -> bool:
        """The nearest folder decides, because the root may itself lie in an excluded one."""
        for folder in (target, *target.parents):
            if folder == self._root or folder in self._excluded:
                return folder != self._root
        return False

    def _file(self, path: str, status: os.stat_result) -> FoundFile | None:
        if not stat.S_ISREG(status.st_mode):
            self.skipped += 1
        elif _is_in_cloud(status):
            self._leave_in_cloud(path)
        elif self._first_visit(status):
            return FoundFile(os.fsencode(path), status.st_size, status.st_mtime_ns)
        return None

    def _leave_in_cloud(self, path: str) -> None:
        self.skipped += 1
        self.placeholders.append(os.fsencode(path))

    def _first_visit(self, status: os.stat_result) -> bool:
        if not status.st_ino:  # Some file systems number nothing.
            return True
        identity = _identity(status)
        if identity in self._seen:
            return False
        self._seen.add(identity)
        return True


def _split(name: str) -> tuple[str, str]:
    """The stem and the suffix, in lower case. Several times faster than pathlib."""
    stem, dot, extension = name.lower().rpartition(".")
    return (stem, dot + extension) if dot else (extension, "")


def _is_junk(stem: str, suffix: str) -> bool:
    name = stem + suffix
    return (
        name in _JUNK_FOLDERS
        or name in _JUNK_FILES
        or suffix in _SIDECAR_SUFFIXES
        or suffix == _LIGHTROOM_PREVIEWS
    )


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a link loop before Python 3.13.


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def _is_hidden(status: os.stat_result) -> bool:
    return bool(getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN)


def _is_in_cloud(status: os.stat_result) -> bool:
    return bool(
        getattr(status, "st_file_attributes", 0) & _WINDOWS_IN_CLOUD
        or getattr(status, "st_flags", 0) & _MACOS_IN_CLOUD
    )
