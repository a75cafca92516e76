"""The files that other programs keep beside a picture, as they are on disk at this moment."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ssrdesk.photos.suffixes import PHOTO_SUFFIXES, SIDECAR_SUFFIXES

_PACKAGE_SUFFIXES = (
    ".photoslibrary",
    ".photolibrary",
    ".migratedphotolibrary",
    ".aplibrary",
    ".migratedaplibrary",
    ".lrlibrary",
    ".lrdata",
    ".cocatalog",
    ".imovielibrary",
    ".fcpbundle",
)
_PACKAGE_NAMES = ("iphoto library", "photo booth library")


def find_sidecar(photo: Path) -> Path | None:
    """photo.jpg.xmp, or else photo.xmp."""
    return next(iter(_beside(photo, [".xmp"])), None)


def sidecars_of(pictures: Sequence[Path]) -> list[Path]:
    """Of every kind, for the pictures of one shot."""
    found = (sidecar for picture in pictures for sidecar in _beside(picture, sorted(SIDECAR_SUFFIXES)))
    return list(dict.fromkeys(found))


def is_shared(sidecar: Path, pictures: Sequence[Path]) -> bool:
    """Whether it may speak for some other picture too, as photo.xmp does for photo.jpg and photo.png."""
    if any(sidecar.stem == picture.name for picture in pictures):
        return False
    named_alike = _existing(sidecar.parent, [sidecar.stem], PHOTO_SUFFIXES)
    return any(not any(map(other.samefile, pictures)) for other in named_alike)


def package_around(path: Path) -> Path | None:
    """The library of another program that this lies in. Only that program may change what is in there."""
    for folder in (*path.parents, *Path(os.path.realpath(path.parent), path.name).parents):
        if folder.name.lower().endswith(_PACKAGE_SUFFIXES) or folder.name.lower() in _PACKAGE_NAMES:
            return folder
    return None


def _beside(picture: Path, suffixes: Iterable[str]) -> list[Path]:
    return _existing(picture.parent, [picture.name, picture.stem], list(suffixes))


def _existing(folder: Path, stems: Sequence[str], suffixes: Iterable[str]) -> list[Path]:
    """Each file once, on a drive that ignores letter case too."""
    found: list[Path] = []
    for stem in stems:
        for suffix in suffixes:
            spellings = [os.path.join(folder, stem + case) for case in (suffix, suffix.upper())]
            for path in filter(os.path.isfile, spellings):
                if not any(known.samefile(path) for known in found):
                    found.append(Path(path))
    return found
