"""Finds the photos under a folder. Imports no decoder, so that a rescan starts at once."""

import os
import stat
from collections import deque
from collections.abc import Iterable, Iterator
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import NamedTuple

from ssrdesk.photos.companions import find_sidecar
from ssrdesk.photos.fingerprint import Stamp, inode_of
from ssrdesk.photos.suffixes import PHOTO_SUFFIXES, RAW_SUFFIXES, SIDECAR_SUFFIXES, TWIN_SUFFIXES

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
    stamp: Stamp
    inode: int
    sidecar: "FoundFile | None" = None  # Its XMP sidecar.
    twin: bytes | None = None  # For a RAW file, a JPEG or HEIC of its name, which the walk yields first.


def is_photo_name(name: str) -> bool:
    return not name.startswith(".") and _split(name)[1] in PHOTO_SUFFIXES


def is_clutter(name: str) -> bool:
    return name.lower() in _JUNK_FILES or name in (".DS_Store", ".directory", ".localized")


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
        # The folders where another drive begins.
        self.mounts: set[bytes] = set()
        self._devices: dict[str, int] = {}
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
        named = list(zip(entries, names, strict=True))
        sidecars = {stem: entry for entry, (stem, suffix) in named if suffix == ".xmp"}
        twins: dict[str, bytes] = {}
        raws: list[tuple[str, FoundFile]] = []
        for entry, (stem, suffix) in named:
            if entry.name.startswith("."):
                if suffix == _ICLOUD_STUB:
                    self._leave_in_cloud(prefix + entry.name[1 : -len(_ICLOUD_STUB)])
                continue
            if _is_junk(stem, suffix):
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
                    if sidecar := sidecars and (sidecars.get(stem + suffix) or sidecars.get(stem)):
                        found = found._replace(sidecar=_found_sidecar(prefix, sidecar))
                    if suffix in RAW_SUFFIXES:
                        raws.append((stem, found))
                        continue
                    if suffix in TWIN_SUFFIXES:
                        twins.setdefault(stem, found.path)
                    yield found
            except OSError:
                self.unreadable.append(os.fsencode(path))
        for stem, raw in raws:
            yield raw._replace(twin=twins.get(stem))

    def _list(self, folder: str) -> list[os.DirEntry[str]]:
        path = os.path.join(self._root, folder)
        try:
            status = os.stat(path)
            if folder and (_is_hidden(status) or (status.st_ino and _identity(status) in self._excluded_ids)):
                return []
            if not self._first_visit(status):
                return []
            self._devices[folder] = status.st_dev
            if self._devices.get(folder.rpartition("/")[0], status.st_dev) != status.st_dev:
                self.mounts.add(os.fsencode(folder))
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
            sidecar, prefix = find_sidecar(self._root / link), link[: link.rfind("/") + 1]
            yield found._replace(sidecar=_found_sidecar(prefix, sidecar) if sidecar else None)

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
            return FoundFile(os.fsencode(path), Stamp.of(status), inode_of(status))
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


def _found_sidecar(prefix: str, sidecar: os.DirEntry[str] | Path) -> FoundFile | None:
    try:
        status = sidecar.stat()
    except OSError:  # A link that leads nowhere.
        return None
    if not stat.S_ISREG(status.st_mode) or _is_in_cloud(status):
        return None
    return FoundFile(os.fsencode(prefix + sidecar.name), Stamp.of(status), inode_of(status))


def _split(name: str) -> tuple[str, str]:
    """The stem and the suffix, in lower case. Several times faster than pathlib."""
    stem, dot, extension = name.lower().rpartition(".")
    return (stem, dot + extension) if dot else (extension, "")


def _is_junk(stem: str, suffix: str) -> bool:
    name = stem + suffix
    return (
        name in _JUNK_FOLDERS
        or name in _JUNK_FILES
        or suffix in SIDECAR_SUFFIXES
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
