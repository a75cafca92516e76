"""One run that brings a library up to date: scan, previews, then each pass."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

from filelock import Timeout
from threadpoolctl import threadpool_limits

from ssrdesk.engines.protocol import Engine, Pass
from ssrdesk.indexing.fetch import ModelFetch
from ssrdesk.indexing.progress import Pace, Progress, Stage
from ssrdesk.indexing.round import Round
from ssrdesk.indexing.scan import Scan
from ssrdesk.indexing.suspects import Reader
from ssrdesk.indexing.watch import wait_for_change
from ssrdesk.organise.folders import withdraw_left_out
from ssrdesk.organise.pairs import pair_raws, split_separated
from ssrdesk.organise.recognition import remember_likenesses
from ssrdesk.organise.sidecar_owners import assign_sidecars
from ssrdesk.organise.succession import hand_on, share_with_edits_of_originals
from ssrdesk.organise.tidying import tidy_cache
from ssrdesk.organise.towns import name_towns
from ssrdesk.passes.protocol import OptionalPass
from ssrdesk.passes.registry import schema_of
from ssrdesk.passes.status import default_workers
from ssrdesk.store.store import Store

TICK_SECONDS = 0.1


@dataclass
class Summary:
    indexed: int = 0  # photos that this run made searchable
    total: int = 0  # photos in the library
    failed: int = 0  # files in the library that cannot be read
    skipped: int = 0  # videos and other files
    offline: list[Path] = field(default_factory=list)
    # By offline folder, how many of its annotated photos have a bare copy elsewhere: it may have moved there.
    copied_from_offline: dict[Path, int] = field(default_factory=dict)
    unreadable: list[Path] = field(default_factory=list)  # folders and links that could not be looked into
    model_error: str | None = None
    lacks_engine: bool = False  # the model that failed is the engine's, not an optional pass's
    finished: bool = False


class Indexer:
    """`run` blocks; everything else is for other threads to call meanwhile."""

    def __init__(
        self,
        store: Store,
        engine: Engine,
        optional: Sequence[OptionalPass],
        model_folder: Path | None = None,
        workers: int | None = None,
    ) -> None:
        self._store, self._model_folder = store, model_folder
        self._engine, self._optional = engine, optional
        self._workers = workers or default_workers()
        self._progress = Progress()
        self._paused = False
        self._stopped = Event()
        self._saves = 0
        self._began = 0.0
        self._reader = Reader(store.cache_folder)
        self._folders: list[str] = []
        self._round: Round | None = None
        self._fetches: dict[Pass, ModelFetch] = {}  # of the passes at work
        self._on_screen: Sequence[int] = ()
        self._indexed: set[int] = set()

    @property
    def progress(self) -> Progress:
        fetches = self._fetches
        download = next(filter(None, (fetch.download for fetch in fetches.values())), None)
        passes = () if self._engine in fetches else tuple(each.name for each in fetches)
        return replace(
            self._progress, paused=self._paused, download=download, saves=self._saves, passes=passes
        )

    def pause(self) -> None:
        self._paused = True

    def resume(self) -> None:
        self._paused = False

    def stop(self) -> None:
        self._stopped.set()

    def prioritise(self, photo_ids: Sequence[int]) -> None:
        """These photos are on screen: they go first."""
        self._on_screen = list(photo_ids)
        if self._round:
            self._round.prioritise(self._on_screen)

    def run(self) -> Summary:
        summary = Summary()
        # Each worker has its own photo, so the threads of NumPy's BLAS would only fight them.
        with self._store.explaining_faults(), self._alone(), threadpool_limits(1):
            if self._stopped.is_set():
                return summary
            self._store.refresh_cache()
            self._reader = Reader(self._store.cache_folder)
            self._reader.try_suspects()
            remember_likenesses(self._store)
            self._began = time.time()
            scan = Scan(self._store, self._reader, self._workers)
            steps = iter(scan)
            for passes in self._groups():
                if not self._stopped.is_set():
                    errors = self._run_passes(passes, steps)
                    name_towns(self._store.catalog)
                    summary.lacks_engine |= self._engine in errors
                    summary.model_error = summary.model_error or next(iter(errors.values()), None)
            if not self._stopped.is_set():
                self._tidy()
                self._folders = scan.folders
                summary.finished = True
            catalog = self._store.catalog
            summary.indexed, summary.skipped = len(self._indexed), scan.skipped
            summary.total = len(catalog.listing().ids)
            summary.failed = sum(photo.state == "failed" for photo in catalog.problems())
            offline = {root.id: root.path for root in catalog.roots.current() if root.offline}
            summary.offline = list(offline.values())
            copies = catalog.files.count_copies_of_offline() if offline else {}
            summary.copied_from_offline = {offline[root_id]: count for root_id, count in copies.items()}
            summary.unreadable = scan.unreadable
        self._progress = Progress(Stage.FINISHED)
        return summary

    def wait_for_change(self) -> bool:
        """After `run`: blocks until the folders may have changed, or returns False when stopped."""
        return wait_for_change(self._folders, self._began, self._stopped)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """One process indexes a library at a time. Another waits, and shows what the first one saves."""
        lock = self._store.indexing_lock()
        while not (lock.is_locked or self._stopped.is_set()):
            try:
                lock.acquire(1)
            except Timeout:
                self._progress = Progress(Stage.WAITING)
                self._saves += 1
        try:
            yield
        finally:
            lock.release()

    def _groups(self) -> list[list[Pass]]:
        """Passes that need the original run beside the engine, on its one decoding. Those that make do with
        the preview come afterwards, so that every photo can be searched sooner."""
        with_engine = [each for each in self._optional if each.picture_side]
        afterwards: list[list[Pass]] = [[each] for each in self._optional if not each.picture_side]
        return [[self._engine, *with_engine], *afterwards]

    def _run_passes(self, passes: Sequence[Pass], scan: Iterable[bool]) -> dict[Pass, str]:
        """Returns why any could not get its models."""
        fetches = {each: ModelFetch(each.models, self._model_folder, self._stopped) for each in passes}
        self._fetches = fetches
        for each in passes:
            self._store.table(each.schema).check()
        self._run_round(scan)
        for fetch in fetches.values():
            while not (fetch.finished.is_set() or self._stopped.wait(TICK_SECONDS)):
                self._progress = Progress(Stage.MODEL)
        # For photos that were previewed before a model came, or that turned out to need more.
        if not self._stopped.is_set():
            self._run_round(())
        return {each: fetch.error for each, fetch in fetches.items() if fetch.error}

    def _ready_passes(self) -> list[Pass]:
        return [each for each, fetch in self._fetches.items() if fetch.ready]

    def _run_round(self, scan: Iterable[bool]) -> None:
        self._round = this = Round(self._store, self._reader, self._ready_passes, self._workers, self._paused)
        pace, next_plan, needs_plan = Pace(), 0.0, True
        try:
            for changed in scan:
                self._saves += changed
                needs_plan |= changed
                if needs_plan and (started := time.monotonic()) > next_plan:
                    self._plan(this)
                    needs_plan = False
                    next_plan = started + 10 * (time.monotonic() - started)  # it grows with the library
                self._tick(this, Stage.SCANNING, pace)
                if self._stopped.is_set():
                    return
            self._plan(this)
            while not (this.pool.wait(TICK_SECONDS) or self._stopped.is_set()):
                self._tick(this, Stage.PHOTOS, pace)
        finally:
            this.pool.stop()
            self._saves += this.gather((), last=True)
            self._indexed |= this.described
        if not self._stopped.is_set():
            self._settle()

    def _settle(self) -> None:
        """Now that the new files have been read, finds which of them belong to known items."""
        if self._store.catalog.files.any_unsettled():
            split_separated(self._store)
            pair_raws(self._store)
            assign_sidecars(self._store)
            hand_on(self._store)
            share_with_edits_of_originals(self._store)
            self._store.catalog.files.mark_settled()
            self._saves += 1

    def _plan(self, this: Round) -> None:
        this.plan()
        this.prioritise(self._on_screen)

    def _tick(self, this: Round, stage: Stage, pace: Pace) -> None:
        this.pool.set_paused(self._paused)
        self._saves += this.gather(self._on_screen)
        left = None if stage is Stage.SCANNING else pace.seconds_left(this.done, this.total, self._paused)
        self._progress = Progress(stage, this.done, this.total, left)

    def _tidy(self) -> None:
        self._reader.forget_suspects()
        withdraw_left_out(self._store)  # of what a scan added while its folder was being removed
        tidy_cache(self._store, schema_of)
        for each in [self._engine, *self._optional]:
            self._store.table(each.schema).remove_outdated()
        self._store.back_up()
