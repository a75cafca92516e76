"""`ssrdesk index` beside rclip, from nothing until searchable, in whole processes."""

import shutil
import tempfile
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from benchmarks.rclip import Rclip
from benchmarks.timing import Cost, time_ssrdesk, typical

HEADER = ["Photos", "ssrdesk", "rclip", "Times rclip", "Memory, ssrdesk", "Memory, rclip"]


def copy_photos(originals: list[Path], target: Path, count: int) -> None:
    """Each copy gets a comment of its own, so that neither program can skip it as a duplicate."""
    target.mkdir()
    for number, original in zip(range(count), cycle(originals)):
        data, text = original.read_bytes(), b"%08d" % number
        is_jpeg = data.startswith(b"\xff\xd8")
        marked = (
            data[:2] + b"\xff\xfe\x00\x0a" + text + data[2:] if is_jpeg else data + b"\0\0\0\x10free" + text
        )
        (target / f"{number}{original.suffix}").write_bytes(marked)


def compare(
    originals: list[Path], count: int, rclip: Rclip | None, rounds: int, words: bool
) -> list[Cost | None]:
    """ssrdesk, rclip, and ssrdesk with words. They take turns, so that a slow spell falls on all."""
    costs: list[list[Cost]] = [[], [], []]
    with tempfile.TemporaryDirectory() as name:
        photos, scratch = Path(name, "photos"), Path(name, "scratch")
        copy_photos(originals, photos, count)
        for _ in range(rounds):
            costs[0].append(time_ssrdesk(scratch / "plain", "index", photos))
            if rclip:
                costs[1].append(rclip.fresh_copy(scratch / "rclip").run(photos, originals[0]))
            if words:
                costs[2].append(time_ssrdesk(scratch / "words", "index", "--words", photos))
            shutil.rmtree(scratch)
    return [typical(runs) if runs else None for runs in costs]


def table(shared: Path, rclip: Rclip, count: int, rounds: int) -> Iterator[list[str]]:
    def row(name: str, count: int, ours: Cost | None, theirs: Cost | None) -> list[str]:
        assert ours
        rate, memory = f"{count / ours.seconds:.1f} a second", f"{ours.megabytes:,.0f} MB"
        if not theirs:
            return [f"{count:,} {name}", rate, "", "", memory, ""]
        peer = f"{count / theirs.seconds:.1f} a second", f"{theirs.seconds / ours.seconds:.2f}"
        return [f"{count:,} {name}", rate, *peer, memory, f"{theirs.megabytes:,.0f} MB"]

    data = shared / "data"
    ours, theirs, with_words = compare(sorted((data / "camera").iterdir()), count, rclip, rounds, words=True)
    yield row("camera JPEGs, 8 to 16 MP", count, ours, theirs)
    yield row("camera JPEGs, with words", count, with_words, theirs)
    small = sorted((data / "train/osie-everyday/images").iterdir())
    yield row("small JPEGs, 320×240", 2 * count, *compare(small, 2 * count, rclip, rounds, words=False)[:2])
    phone = [data / "formats/pillow_heif/arrow.heic"]
    yield row(
        "phone HEICs that embed a preview", count, *compare(phone, count, None, rounds, words=False)[:2]
    )
