"""The peer: rclip 3.3.0, queried by photo."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.timing import Cost, time_command


class Rclip(NamedTuple):
    program: str
    data: Path  # its data folder, with its model

    def fresh_copy(self, folder: Path) -> "Rclip":
        """With an empty database."""
        shutil.copytree(self.data, folder, ignore=shutil.ignore_patterns("db.sqlite3*"))
        return Rclip(self.program, folder)

    def run(self, photos: Path, example: Path, *options: str) -> Cost:
        """Indexes the folder, unless told not to, and answers one query."""
        environment = os.environ | {"RCLIP_DATADIR": str(self.data)}
        return time_command(self.program, *options, example.absolute(), cwd=photos, env=environment)

    def add_rows(self, photos: Path, count: int) -> None:
        """Random vectors, written straight into the database of a run that has been made."""
        random = np.random.default_rng(0)
        rows = (
            (f"{photos}/made-up/{n}.jpg", random.standard_normal(512, np.float32).tobytes())
            for n in range(count)
        )
        with closing(sqlite3.connect(self.data / "db.sqlite3")) as database, database:
            database.executemany(
                "INSERT INTO images (filepath, modified_at, size, vector) VALUES (?, 0, 0, ?)", rows
            )
