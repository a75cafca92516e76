"""Processes that die, crash or run at the same time."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ssrdesk.indexing import scan
from ssrdesk.library import Edit, Library
from ssrdesk.query.model import Query
from tests.helpers import by_name, command, names, run, scan_steps, scores, write_photo


def test_killed_fifty_times_while_indexing_and_annotating(indexed, photos, tmp_path):
    moments, confirmed = random.Random(0), []
    program = [sys.executable, Path(__file__).with_name("annotate_while_indexing.py"), tmp_path / "library"]
    indexed.close()
    for life in range(50):
        for seed in range(4 * life + 10, 4 * life + 14):
            write_photo(photos / f"new/{seed}.jpg", seed)
        with subprocess.Popen([*program, str(life)], stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout.readline() == "started\n"
            time.sleep(moments.uniform(0, 0.8))
            process.kill()
            confirmed += map(str.split, process.stdout)

    with Library(tmp_path / "library") as killed, Library(tmp_path / "clean") as clean:
        assert not killed.notices
        assert len(confirmed) > 50
        known = {photo.id: photo for photo in killed.photos()}
        for photo_id, label in confirmed:
            assert label in known[int(photo_id)].tags
            assert label.split("-")[0] in known[int(photo_id)].albums
        assert killed.indexer().run().failed == 0
        clean.add_folder(photos)
        clean.indexer().run()
        assert scores(killed) == scores(clean)
        like = Query(like=(photos / "a.jpg",))
        assert names(killed, killed.search(like).ids) == names(clean, clean.search(like).ids)


def test_a_file_that_crashes_its_decoder_is_set_aside_at_the_next_start(fresh, photos, tmp_path):
    hook = "lambda e, a: e == 'open' and str(a[0]).endswith('b.jpg') and os.abort()"
    crash = f"import os, sys\nsys.addaudithook({hook})"
    (tmp_path / "sitecustomize.py").write_text(crash)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert run(tmp_path / "library", "index", env=environment).returncode != 0
    again = run(tmp_path / "library", "index", env=environment)
    assert (again.returncode, "b.jpg: its decoder crashes on it" in again.stderr) == (0, True)
    assert sorted(scores(fresh)) == ["a", "c"]


def test_several_processes_start_on_a_new_library_at_once(photos, tmp_path):
    runs = [
        subprocess.Popen(command(tmp_path / "new", "index", photos), stderr=subprocess.PIPE) for _ in range(3)
    ]
    reports = [process.communicate()[1] for process in runs]
    assert [process.returncode for process in runs] == [0, 0, 0]
    assert sorted(b"Indexed 3 photos" in report for report in reports) == [False, False, True]


@pytest.mark.parametrize("indexed_before", [False, True])
def test_a_drive_unplugged_during_a_scan_and_mounted_elsewhere(
    fresh, photos, tmp_path, monkeypatch, indexed_before
):
    if indexed_before:
        fresh.indexer().run()
        fresh.edit([by_name(fresh)["c"].id], Edit(rating=5))
    monkeypatch.setattr(scan, "STEP_SECONDS", 0)
    steps = scan_steps(fresh)
    next(steps)
    photos.rename(tmp_path / "elsewhere")
    list(steps)
    assert {photo.state for photo in fresh.photos()} == {"offline"}
    assert fresh.indexer().run().failed == 0

    fresh.add_folder(tmp_path / "elsewhere")
    assert fresh.indexer().run().indexed == (0 if indexed_before else 3)
    assert [photo.state for photo in fresh.photos()] == ["ok"] * 3
    assert by_name(fresh)["c"].rating == (5 if indexed_before else None)
    assert fresh.folders() == [tmp_path / "elsewhere"]
