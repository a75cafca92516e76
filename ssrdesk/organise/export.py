"""Copies of photos in a folder of the user's choice."""

import io
import math
import os
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from ssrdesk.errors import UserError
from ssrdesk.organise.item_files import item_of, pictures_on_disk, sidecars_on_disk
from ssrdesk.organise.recognition import refuse_if_replaced
from ssrdesk.organise.report import OnProgress, Report, for_each
from ssrdesk.photos.companions import is_shared, package_around, sidecars_of
from ssrdesk.photos.suffixes import SIDECAR_SUFFIXES
from ssrdesk.store.records import Photo
from ssrdesk.store.store import Store

if TYPE_CHECKING:
    from PIL import Image

QUALITY = 90
LONGEST_JPEG_SIDE = 65_500


def picture(path: Path, rotation: int, short_side: int | None = None) -> "Image.Image":
    from ssrdesk.photos.decode import decode, turn

    return turn(decode(path, short_side), rotation)


def export(
    store: Store, photos: Iterable[Photo], folder: Path, size: int | None, on_progress: OnProgress | None
) -> Report:
    """Copies of all of each photo's files or, given the `size` of the longer side, upright sRGB JPEGs."""
    folder = Path(os.path.expanduser(folder))
    if size is not None and size < 1:
        raise UserError("The size must be at least one pixel.")
    if package := package_around(folder.absolute() / "photo"):
        raise UserError(f"{package} is another program's library. Choose a folder outside it.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    target = _Target(folder)

    def export_one(photo: Photo) -> list[Path]:
        item = item_of(store, photo)
        pictures = [file.full_path for file in pictures_on_disk(item)]
        refuse_if_replaced(store, item.shown)
        sidecars = sidecars_on_disk(item)
        if size:
            small = _Part(".jpg", io.BytesIO(_resized(photo, size)), photo.mtime_ns)
            return target.write(photo.path.stem, [small], sidecars)
        with ExitStack() as opened:
            parts = [
                _Part(
                    path.name[len(photo.path.stem) :],
                    opened.enter_context(path.open("rb")),
                    path.stat().st_mtime_ns,
                )
                for path in pictures + sidecars
            ]
            return target.write(photo.path.stem, parts, sidecars)

    return for_each(photos, export_one, on_progress)


class _Part(NamedTuple):
    ending: str  # of its name, after the stem
    data: BinaryIO
    mtime_ns: int


class _Target:
    """Never overwrites. The files of one photo get one name, and are written all or none."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._numbers: Counter[tuple[str, ...]] = Counter()

    def write(self, stem: str, parts: Sequence[_Part], own_sidecars: Sequence[Path]) -> list[Path]:
        paths, written = self._free_paths(stem, [part.ending for part in parts], own_sidecars), []
        try:
            for path, part in zip(paths, parts, strict=True):
                with path.open("xb") as file:
                    written.append(path)
                    shutil.copyfileobj(part.data, file)
                os.utime(path, ns=(part.mtime_ns, part.mtime_ns))
        except BaseException:
            for path in written:
                path.unlink()
            raise
        return paths

    def _free_paths(self, stem: str, endings: list[str], own_sidecars: Sequence[Path]) -> list[Path]:
        while True:
            self._numbers[stem, *endings] += 1
            number = self._numbers[stem, *endings]
            name = stem if number == 1 else f"{stem} ({number})"
            paths = [self._folder / f"{name}{ending}" for ending in endings]
            if not any(map(os.path.lexists, paths)) and not _mixes_up_sidecars(paths, own_sidecars):
                return paths


def _mixes_up_sidecars(paths: list[Path], own_sidecars: Sequence[Path]) -> bool:
    """Whether a sidecar that is there would seem to be this photo's, or one of this photo's another's."""
    sidecars = [path for path in paths if path.suffix.lower() in SIDECAR_SUFFIXES]
    lying_there = sidecars_of([path for path in paths if path not in sidecars])
    if any(not any(map(found.samefile, own_sidecars)) for found in lying_there):
        return True
    return any(is_shared(sidecar, []) for sidecar in sidecars)


def _resized(photo: Photo, size: int) -> bytes:
    """With its date, but not its place: small copies are made to be shared."""
    from PIL import ExifTags, Image

    image = picture(photo.path, photo.rotation, size)
    scale = min(1, min(size, LONGEST_JPEG_SIDE) / max(image.size))
    width, height = (max(1, math.floor(side * scale + 0.5)) for side in image.size)
    image = image.resize((width, height), Image.Resampling.LANCZOS)
    exif, jpeg = Image.Exif(), io.BytesIO()
    if photo.taken_source != "file time":
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"{photo.taken:%Y:%m:%d %H:%M:%S}"
    image.save(jpeg, "JPEG", quality=QUALITY, exif=exif)
    return jpeg.getvalue()
