"""Times `ssrdesk index` beside rclip on copies of some JPEGs:  python -m benchmarks.indexing PHOTOS"""

import argparse
import os
import shutil
import tempfile
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.timing import Cost, time_command, time_ssrdesk
from ssrdesk.models import hub


def copy_photos(source: Path, target: Path, count: int) -> None:
    """Each copy gets a JPEG comment of its own, so that neither program can skip it as a duplicate."""
    originals = sorted(path for path in source.iterdir() if path.suffix.lower() in (".jpg", ".jpeg"))
    target.mkdir()
    for number, original in zip(range(count), cycle(originals)):
        data, comment = original.read_bytes(), b"\xff\xfe\x00\x0a%08d" % number
        (target / f"{number}.jpg").write_bytes(data[:2] + comment + data[2:])


def time_rclip(program: str, models: Path, photos: Path, scratch: Path) -> Cost:
    """With an empty database, in a copy of its data folder."""
    data = shutil.copytree(models, scratch, ignore=shutil.ignore_patterns("db.sqlite3*"))
    environment = os.environ | {"RCLIP_DATADIR": str(data)}
    return time_command(program, "./0.jpg", cwd=photos, env=environment)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.indexing", description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--rclip", default="rclip", help="the program, version 3.3.0")
    parser.add_argument("--rclip-data", type=Path, required=True, help="its data folder, with its model")
    parser.add_argument("--count", type=int, default=400)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    hub.ensure_built(hub.DINO)
    costs: dict[str, list[Cost]] = {"rclip": [], "ssrdesk": []}
    with tempfile.TemporaryDirectory() as name:
        scratch, photos = Path(name), Path(name, "photos")
        copy_photos(options.photos, photos, options.count)
        for turn in range(options.rounds):  # in turns, so that a slow spell of the machine falls on both
            costs["rclip"].append(time_rclip(options.rclip, options.rclip_data, photos, scratch / f"r{turn}"))
            costs["ssrdesk"].append(time_ssrdesk(scratch / f"s{turn}", "index", photos))

    print("| Program | Photos a second | Times rclip | Peak memory |\n|---|---|---|---|")
    seconds = {name: median(cost.seconds for cost in runs) for name, runs in costs.items()}
    for name, runs in costs.items():
        rate, ratio = options.count / seconds[name], seconds["rclip"] / seconds[name]
        print(f"| {name} | {rate:.1f} | {ratio:.2f} | {max(cost.megabytes for cost in runs):,.0f} MB |")


if __name__ == "__main__":
    main()
