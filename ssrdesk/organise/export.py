"""Copies of photos in a folder of the user's choice."""

import io
import math
import os
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from ssrdesk.errors import UserError
from ssrdesk.organise.item_files import item_of, pictures_on_disk, sidecars_on_disk
from ssrdesk.organise.recognition import refuse_if_replaced
from ssrdesk.organise.report import OnProgress, Report, for_each
from ssrdesk.photos.companions import package_around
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
        if size:
            return target.write(
                photo.path.stem, [(".jpg", io.BytesIO(_resized(photo, size)), photo.mtime_ns)]
            )
        with ExitStack() as opened:
            sources = [
                (
                    path.name[len(photo.path.stem) :],
                    opened.enter_context(path.open("rb")),
                    path.stat().st_mtime_ns,
                )
                for path in pictures + sidecars_on_disk(item)
            ]
            return target.write(photo.path.stem, sources)

    return for_each(photos, export_one, on_progress)


class _Target:
    """Never overwrites. The files of one photo get one name, and are written all or none."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._numbers: Counter[tuple[str, ...]] = Counter()

    def write(self, stem: str, sources: Sequence[tuple[str, BinaryIO, int]]) -> list[Path]:
        """Each source is the name's ending, the content, and the time to give the file."""
        paths, written = self._free_paths(stem, [ending for ending, _, _ in sources]), []
        try:
            for path, (_, content, mtime_ns) in zip(paths, sources, strict=True):
                with path.open("xb") as file:
                    written.append(path)
                    shutil.copyfileobj(content, file)
                os.utime(path, ns=(mtime_ns, mtime_ns))
        except BaseException:
            for path in written:
                path.unlink()
            raise
        return paths

    def _free_paths(self, stem: str, endings: list[str]) -> list[Path]:
        while True:
            self._numbers[stem, *endings] += 1
            number = self._numbers[stem, *endings]
            name = stem if number == 1 else f"{stem} ({number})"
            paths = [self._folder / f"{name}{ending}" for ending in endings]
            if not any(map(os.path.lexists, paths)):
                return paths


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
