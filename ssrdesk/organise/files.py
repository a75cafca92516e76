"""What the user can ask to have done with the files themselves."""

import io
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from ssrdesk.errors import UserError
from ssrdesk.store.records import Photo
from ssrdesk.store.store import Store

if TYPE_CHECKING:
    from PIL import Image

EXPORT_QUALITY = 90
# Told how many photos are done. It may raise to stop the rest.
OnProgress = Callable[[int], object]


@dataclass
class Report:
    done: list[Path] = field(default_factory=list)  # the files that were written or moved
    failed: list[tuple[Path, str]] = field(default_factory=list)  # the photos that were not, and why


def picture(path: Path, rotation: int, short_side: int | None = None) -> "Image.Image":
    from ssrdesk.photos.decode import decode, turn

    return turn(decode(path, short_side), rotation)


def export(photos: Iterable[Photo], folder: Path, size: int | None, on_progress: OnProgress | None) -> Report:
    """Copies or, given the `size` of the longer side, upright sRGB JPEGs. Nothing is ever overwritten."""
    folder = Path(os.path.expanduser(folder))
    if size is not None and size < 1:
        raise UserError("The size must be at least one pixel.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot make the folder {folder}: {error.strerror}.") from error

    def export_one(photo: Photo) -> Path:
        source = io.BytesIO(_resized(photo, size)) if size else photo.path.open("rb")
        with source, _new_file(folder, photo.path.stem, ".jpg" if size else photo.path.suffix) as file:
            shutil.copyfileobj(source, file)
        os.utime(file.name, ns=(photo.mtime_ns, photo.mtime_ns))
        return Path(file.name)

    return _each(photos, export_one, on_progress)


def trash(store: Store, photos: Iterable[Photo], on_progress: OnProgress | None) -> Report:
    """To the system's trash, from which a photo comes back with all that was said of it."""
    from send2trash import send2trash

    def trash_one(photo: Photo) -> Path:
        status = photo.path.stat()
        if (status.st_size, status.st_mtime_ns) != (photo.size, photo.mtime_ns):
            raise UserError("the file has changed since it was shown")
        send2trash(photo.path)
        store.catalog.database.write("UPDATE photos SET state = 'missing' WHERE id = ?", photo.id)
        return photo.path

    return _each(photos, trash_one, on_progress)


def write_sidecars(photos: Iterable[Photo], on_progress: OnProgress | None) -> Report:
    """Writes what the user has set, and only that. A photo with nothing set gets no sidecar."""
    from ssrdesk.photos.sidecar import write_sidecar

    def write_one(photo: Photo) -> Path:
        photo.path.stat()  # no sidecar for a file that has gone
        return write_sidecar(photo.path, _properties(photo))

    return _each(filter(_properties, photos), write_one, on_progress)


def _properties(photo: Photo) -> dict[str, list[str]]:
    def position(degrees: float | None, hemispheres: str) -> list[str]:
        whole, minutes = divmod(abs(degrees or 0) * 60, 60)
        return [f"{whole:.0f},{minutes:.6f}{hemispheres[(degrees or 0) < 0]}"]

    by_fact = {
        "rating": {"xmp:Rating": [str(photo.rating or 0)]},
        "caption": {"dc:description": [photo.caption or ""]},
        "tags": {"dc:subject": list(photo.tags)},
        "taken": {"exif:DateTimeOriginal": [photo.taken.isoformat()]},
        "place": {
            "exif:GPSLatitude": position(photo.latitude, "NS"),
            "exif:GPSLongitude": position(photo.longitude, "EW"),
        },
    }
    return {name: values for fact in photo.edited for name, values in by_fact.get(fact, {}).items()}


def _resized(photo: Photo, size: int) -> bytes:
    """With its date, but not its place: small copies are made to be shared."""
    from PIL import ExifTags, Image

    image = picture(photo.path, photo.rotation, size)
    image.thumbnail((size, size), Image.Resampling.LANCZOS)
    exif, jpeg = Image.Exif(), io.BytesIO()
    if photo.taken_source != "file time":
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"{photo.taken:%Y:%m:%d %H:%M:%S}"
    image.save(jpeg, "JPEG", quality=EXPORT_QUALITY, exif=exif)
    return jpeg.getvalue()


@contextmanager
def _new_file(folder: Path, stem: str, suffix: str) -> Iterator[BinaryIO]:
    for number in count(1):
        path = folder / (f"{stem}{suffix}" if number == 1 else f"{stem} ({number}){suffix}")
        try:
            file = path.open("xb")
        except FileExistsError:
            continue
        try:
            with file:
                yield file
        except BaseException:
            path.unlink()
            raise
        return


def _each(photos: Iterable[Photo], act: Callable[[Photo], Path], on_progress: OnProgress | None) -> Report:
    report = Report()
    for number, photo in enumerate(photos, 1):
        try:
            report.done.append(act(photo))
        except (OSError, UserError) as error:
            report.failed.append((photo.path, getattr(error, "strerror", None) or str(error)))
        if on_progress:
            on_progress(number)
    return report
