"""Makes a large library from perturbed copies of a small one's index rows, through the real store."""

import io
import os
from pathlib import Path

import numpy as np

from ssrdesk.arrays import Array, unit
from ssrdesk.engines.dino.thing_list import EDGES
from ssrdesk.engines.registry import DEFAULT_ENGINE, get_engine
from ssrdesk.indexing.scan import Scan
from ssrdesk.indexing.suspects import Reader
from ssrdesk.library import Library
from ssrdesk.organise import folders
from ssrdesk.passes.words import WORDS
from ssrdesk.photos.decode import Preview, open_preview
from ssrdesk.photos.metadata import Metadata
from ssrdesk.photos.reading import Reading, miniature
from ssrdesk.store import files
from ssrdesk.store.records import from_seconds
from ssrdesk.store.store import Store

BATCH = 4096
IN_A_FOLDER = 200
COPIES = 20  # one row in so many is a near copy of the one before
TWENTY_YEARS = 20 * 365 * 86400


def write_files(folder: Path, count: int, jpegs: list[bytes]) -> None:
    for number in range(count):
        path = folder / f"{number // IN_A_FOLDER:05d}" / f"IMG_{number:07d}.jpg"
        if number % IN_A_FOLDER == 0:
            path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(jpegs[number % len(jpegs)])


def make_large_library(small: Path, folder: Path, count: int, full: bool) -> None:
    """Unless `full`, it has no words and its previews are shrunk, to spare the disk. It is made once."""
    if (folder / "finished").exists():
        return
    source, store, random = Store(small), Store(folder / "library"), np.random.default_rng(0)
    schemas = [get_engine(DEFAULT_ENGINE).schema] + [WORDS.schema] * full
    listing = source.catalog.listing()
    previews = [source.previews.get(key) or b"" for key in listing.frame_keys.tolist()]
    miniatures = list(map(miniature, previews))
    previews = previews if full else list(map(_shrunk, previews))
    write_files(folder / "photos", count, previews)
    folders.add(store.catalog, folder / "photos")
    store.catalog.set_setting("words", full)
    for _ in Scan(store, Reader(store.cache_folder)):
        pass
    ids = np.sort(store.catalog.listing().ids)
    for start in range(0, count, BATCH):
        pictures = [item.shown for item in store.catalog.items(ids[start : start + BATCH])]
        originals = random.integers(0, len(previews), len(pictures))
        originals[1::COPIES] = originals[:-1:COPIES]
        keys = [file.frame_key for file in pictures]
        store.previews.put(zip(keys, (previews[i] for i in originals), strict=True))
        times = 1_100_000_000 + random.integers(0, TWENTY_YEARS, len(pictures))
        with store.catalog.changing() as changes:
            for file, original, seconds in zip(pictures, originals, times, strict=True):
                taken = from_seconds(int(seconds))
                preview = Preview(b"", 4000, 3000, Metadata(taken, "metadata"), None)
                hashes = os.urandom(16), os.urandom(16), os.urandom(8)
                reading = Reading(
                    file.stamp, file.inode, preview, None, *hashes, miniatures[original], taken.isoformat()
                )
                files.record_reading(changes, file.id, reading, keeps_likeness=False)
        for schema in schemas:
            indexed = source.indexed(schema, listing)
            columns = {
                c.name: _perturbed(c.name, indexed.take(c.name, originals), random) for c in schema.columns
            }
            rows = [{name: values[i] for name, values in columns.items()} for i in range(len(pictures))]
            store.table(schema).put({key: [row] for key, row in zip(keys, rows, strict=True)})
    source.close()
    store.close()
    with Library(folder / "library") as library:
        assert library.indexer().run().indexed == 0
    (folder / "finished").touch()


def _perturbed(column: str, values: Array, random: np.random.Generator) -> Array:
    if column == "vector":
        values = unit(values + 0.5 * unit(random.standard_normal(values.shape, np.float32)))
        values[1::COPIES] = values[:-1:COPIES]
    elif column == "things":
        values[:, EDGES] = (values[:, EDGES] + random.integers(-12, 13, (len(values), 1, 1))).clip(0, 255)
    elif column == "shares":
        values -= values // random.integers(4, 64, (*values.shape[:2], 1, 1), np.uint8)
    return values


def _shrunk(jpeg: bytes) -> bytes:
    small = io.BytesIO()
    open_preview(jpeg).reduce(6).save(small, "JPEG")
    return small.getvalue()
