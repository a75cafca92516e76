"""Times every feature and rewrites the tables in docs/speed.md:  python -m benchmarks.speed SHARED ..."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import indexing, operations
from benchmarks.large_library import make_large_library
from benchmarks.page import ROOT, replace_table
from benchmarks.rclip import Rclip
from benchmarks.timing import duration, typical
from ssrdesk.library import Library
from ssrdesk.models import hub

PAGE = ROOT / "docs/speed.md"
RCLIP_QUERY = "rclip's query by photo, without indexing"


def in_window(library: Path, *options: object) -> dict[str, float]:
    command = [sys.executable, "-m", "benchmarks.window", time.time(), library, *options]
    return json.loads(subprocess.check_output(list(map(str, command)), cwd=ROOT, timeout=300))


def time_library(folder: Path, count: int, data: Path, rclip: Rclip | None) -> dict[str, str]:
    library, example = folder / "library", data / "train/osie-everyday/images/osie_1002.jpg"
    seconds = dict(operations.through_api(library)) | dict(operations.through_command_line(library, example))
    with tempfile.TemporaryDirectory() as name, Library(library) as opened:
        scratch, words_on = Path(name), opened.passes()["words"].on
        if rclip:
            indexing.copy_photos([example], scratch / "one", 1)
            peer = rclip.fresh_copy(scratch / "rclip")
            peer.run(scratch / "one", example)
            peer.add_rows(scratch / "one", count)
            seconds[RCLIP_QUERY] = typical(
                [peer.run(scratch / "one", example, "--no-indexing") for _ in range(3)]
            ).seconds
        disk = opened.cache()[1] + (library / "catalog.sqlite").stat().st_size
        words = sum(path.stat().st_blocks * 512 for path in library.glob("cache/index/words/*"))
        indexing.copy_photos(sorted((data / "camera").iterdir()), scratch / "busy", 600)
        opened.set_words(False)
        seconds |= in_window(library, "--busy", scratch / "busy")
        opened.indexer().run()
        opened.set_words(words_on)
        seconds |= in_window(scratch / "empty", "--new", folder / "photos")
    sizes = {"Window: peak memory, through start-up's rescan": f"{seconds.pop('megabytes'):,.0f} MB"}
    if words_on:
        sizes["Disk for each photo; with words"] = (
            f"{(disk - words) / count / 1e3:.0f} KB; {disk / count / 1e3:.0f} KB"
        )
    return {name: duration(value) for name, value in seconds.items()} | sizes


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("shared", type=Path, help="holds data/")
    parser.add_argument("--rclip", default="rclip", help="the program, version 3.3.0")
    parser.add_argument("--rclip-data", type=Path, required=True, help="its data folder, with its model")
    parser.add_argument("--work", type=Path, default=ROOT / "build/speed", help="keeps the libraries")
    parser.add_argument("--count", type=int, default=800, help="camera photos to index; 0 skips that")
    parser.add_argument("--rounds", type=int, default=1, help="of indexing")
    parser.add_argument("--sizes", type=int, nargs="*", default=[1000, 100_000], help="a million takes 30 GB")
    options = parser.parse_args()
    data, rclip = options.shared.resolve() / "data", Rclip(options.rclip, options.rclip_data)
    if not shutil.which(rclip.program):
        parser.error(f"{rclip.program} is not installed")
    hub.ensure_built(hub.DINO)
    hub.ensure_built(hub.SIGLIP)

    if options.count:
        replace_table(
            PAGE, indexing.HEADER, indexing.table(data.parent, rclip, options.count, options.rounds)
        )
    if not options.sizes:
        return
    with Library(options.work / "small") as small:
        small.add_folder(data / "train/osie-everyday/images")
        small.add_folder(data / "train/siftflow/images")
        small.set_words(True)
        small.indexer().run()
    columns = []
    for count in options.sizes:
        is_modest = count <= 100_000  # beyond that, words would fill the disk and rclip the memory
        make_large_library(options.work / "small", options.work / str(count), count, is_modest)
        columns.append(time_library(options.work / str(count), count, data, rclip if is_modest else None))
    header = ["Work", *(f"{count:,} photos" for count in options.sizes)]
    replace_table(
        PAGE, header, ([name, *(column.get(name, "") for column in columns)] for name in columns[0])
    )


if __name__ == "__main__":
    main()
