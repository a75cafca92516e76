"""Shortcuts that many tests share."""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ssrdesk.indexing.scan import Scan
from ssrdesk.indexing.suspects import Reader
from ssrdesk.query.expression import parse_layout
from ssrdesk.query.model import Query

SHARED = Path(__file__).parents[2] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared data is not beside the checkout")


def names(library, ids):
    return [photo.path.stem for photo in library.photos(ids)]


def ranked(library, layout="", **parts):
    return names(library, library.search(Query(parse_layout(layout) if layout else (), **parts)).ids)


def matching(library, layout="", **parts):
    results = library.search(Query(parse_layout(layout) if layout else (), **parts))
    return set(names(library, results.ids[: results.matches]))


def write_photo(path, seed, size=(96, 64)):
    """A small photo that differs for each seed."""
    blobs = np.random.default_rng(seed).integers(0, 256, (4, 6, 3), np.uint8)
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(blobs).resize(size, Image.Resampling.BICUBIC).save(path, "JPEG")
    return path


def retouch(path, change=lambda image: image.point(lambda level: 0.8 * level + 10), **options):
    """Edits a photo in its place, keeping its EXIF."""
    with Image.open(path) as image:
        edited, options = change(image.convert("RGB")), {"exif": image.getexif(), "quality": 90} | options
    edited.save(path, **options)
    return path


def scan_steps(library):
    """A scan alone, which reads no new file."""
    return iter(Scan(library._store, Reader(library.cache()[0])))


def command(library_folder, *arguments):
    return [sys.executable, "-m", "ssrdesk", "--library", str(library_folder), *map(str, arguments)]


def run(library_folder, *arguments, **options):
    """The real command line, in a process of its own."""
    return subprocess.run(command(library_folder, *arguments), capture_output=True, text=True, **options)


def stems(json_line):
    return [Path(hit["path"]).stem for hit in json.loads(json_line)["results"]]


def scores(library, layout="Sky@top"):
    results = library.search(Query(parse_layout(layout)))
    return dict(zip(names(library, results.ids), results.scores.tolist(), strict=True))


def by_name(library):
    return {photo.path.stem: photo for photo in library.photos()}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
