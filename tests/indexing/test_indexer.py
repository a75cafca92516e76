import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from ssrdesk.engines.registry import get_engine
from ssrdesk.errors import UserError
from ssrdesk.indexing.pool import WorkerPool
from ssrdesk.indexing.progress import Progress, Stage
from ssrdesk.library import Library
from ssrdesk.models import hub
from ssrdesk.query.expression import parse_layout
from ssrdesk.query.model import Query
from tests.helpers import ranked, scores, wait_until, write_photo

SKY = Query(parse_layout("Sky@top"))


def test_a_file_that_cannot_be_read_is_listed_and_stops_nothing(fresh, photos):
    (photos / "broken.jpg").write_text("not a photo")
    (photos / "film.mp4").write_text("a video")
    summary = fresh.indexer().run()
    assert (summary.indexed, summary.failed, summary.skipped) == (3, 1, 1)
    [problem] = fresh.problems()
    assert (problem.path.name, problem.state) == ("broken.jpg", "failed")
    assert "known format" in problem.error
    assert fresh.search(SKY).total == 3

    write_photo(photos / "broken.jpg", 5)
    assert fresh.indexer().run().indexed == 1
    assert fresh.problems() == []


def test_pause_holds_the_work_and_resume_finishes_it(fresh):
    indexer = fresh.indexer()
    indexer.pause()
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(indexer.run)
        wait_until(lambda: indexer.progress.stage is Stage.PHOTOS and indexer.progress.total)
        assert indexer.progress.describe() == "Indexing 0 of 3 · paused"
        assert len(fresh.search(Query()).ids) == 3
        assert (fresh.search(SKY).searched, fresh.search(SKY).total) == (0, 3)
        indexer.resume()
        assert running.result().indexed == 3
    assert fresh.search(SKY).searched == 3


def test_only_one_indexer_works_at_a_time(fresh):
    first, second = fresh.indexer(), fresh.indexer()
    first.pause()
    with ThreadPoolExecutor(2) as threads:
        one = threads.submit(first.run)
        wait_until(lambda: first.progress.total)
        other = threads.submit(second.run)
        wait_until(lambda: second.progress.stage is Stage.WAITING)
        first.stop()
        assert (one.result().finished, one.result().indexed) == (False, 0)
        assert (other.result().finished, other.result().indexed) == (True, 3)


def test_urgent_photos_go_first_and_each_once():
    pool = WorkerPool(lambda photo_id: photo_id, workers=1, paused=True)
    pool.set_work([1, 2, 3, 4])
    pool.set_urgent([4, 3])
    pool.set_paused(False)
    wait_until(lambda: pool.wait(0.1))
    pool.stop()
    assert pool.collect() == [4, 3, 1, 2]


@pytest.mark.parametrize("lost", ["", "index", "previews.sqlite"])
def test_a_lost_cache_is_rebuilt(fresh, tmp_path, lost):
    fresh.indexer().run()
    before = scores(fresh)
    fresh.close()
    path = tmp_path / "library/cache" / lost
    shutil.rmtree(path) if path.is_dir() else path.write_bytes(b"garbage" * 1000)
    with Library(tmp_path / "library") as library:
        library.indexer().run()
        assert scores(library) == pytest.approx(before, abs=1e-5)
        assert all(library.preview(photo.id) for photo in library.photos())


def test_the_index_is_rebuilt_from_previews_with_the_drive_unplugged(fresh, photos, tmp_path):
    fresh.indexer().run()
    photos.rename(tmp_path / "away")
    shutil.rmtree(tmp_path / "library/cache/index")
    assert fresh.indexer().run().indexed == 3


def test_without_the_model_photos_can_be_browsed_until_a_folder_supplies_it(fresh, tmp_path, monkeypatch):
    published = hub.download(hub.DINO)
    monkeypatch.setenv("SSRDESK_MODELS", str(tmp_path / "models"))
    assert "has no model.safetensors" in fresh.indexer(model_folder=tmp_path).run().model_error
    assert all(fresh.preview(photo.id) for photo in fresh.photos())
    assert ranked(fresh, "Sky") == []

    (tmp_path / "model.safetensors").write_bytes(b"other weights")
    assert "damaged or of another model" in fresh.indexer(model_folder=tmp_path).run().model_error
    assert fresh.indexer(model_folder=published).run().indexed == 3


def test_originals_are_only_read_and_the_library_is_private(fresh, photos, tmp_path):
    def snapshot():
        return {
            path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
            for path in photos.rglob("*")
        }

    before = snapshot()
    fresh.indexer().run()
    assert snapshot() == before
    if os.name == "posix":
        assert not any(
            (tmp_path / "library" / name).stat().st_mode & 0o077 for name in ("catalog.sqlite", "cache")
        )


def test_progress_in_words():
    assert Progress(Stage.PHOTOS, 1204, 80_000, 3120).describe() == "Indexing 1,204 of 80,000 · 52 min left"
    assert Progress(Stage.MODEL, download=(12e6, 88e6)).describe() == "Getting the model · 12 of 88 MB"


def test_an_indexer_notices_a_new_photo(fresh, photos):
    indexer = fresh.indexer()
    indexer.run()
    with ThreadPoolExecutor(1) as thread:
        noticed = thread.submit(indexer.wait_for_change)
        write_photo(photos / "trip/new/d.jpg", 7)
        assert noticed.result(60)
        indexer = fresh.indexer()
        assert indexer.run().indexed == 1
        indexer.stop()
        assert not indexer.wait_for_change()


def test_an_error_in_a_pass_fails_that_photo_alone_and_only_once(fresh, photos, monkeypatch):
    write_photo(photos / "odd.jpg", 7, size=(50, 80))
    engine, tries = get_engine("dino"), []
    describe = engine.describe

    def stumble(preview):
        if preview.size == (50, 80):
            tries.append(1)
            raise ZeroDivisionError
        return describe(preview)

    monkeypatch.setattr(type(engine), "describe", lambda _, preview: stumble(preview))
    summaries = [fresh.indexer().run() for _ in range(2)]
    assert ([(each.finished, each.indexed, each.failed) for each in summaries], tries) == (
        [(True, 3, 1), (True, 0, 1)],
        [1],
    )
    [problem] = fresh.problems()
    assert (problem.path.name, problem.state, "ZeroDivisionError" in problem.error) == (
        "odd.jpg",
        "failed",
        True,
    )
    assert (fresh.search(SKY).searched, fresh.search(SKY).total, fresh.search(Query()).total) == (3, 3, 4)
    monkeypatch.undo()
    fresh.retry_failed()
    assert (fresh.indexer().run().indexed, fresh.problems()) == (1, [])


def test_a_pass_that_cannot_run_at_all_fails_no_photo(fresh, monkeypatch):
    monkeypatch.setattr(type(get_engine("dino")), "describe", lambda *_: 1 / 0)
    with pytest.raises(UserError, match="pass cannot run"):
        fresh.indexer().run()
    assert fresh.problems() == []
