import os
import shutil
import signal
import sys
import time
from argparse import Namespace
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from threading import Thread

from ssrdesk.cli.terminal import counted, tell
from ssrdesk.engines.registry import get_engine
from ssrdesk.errors import UserError
from ssrdesk.indexing.indexer import Indexer, Summary
from ssrdesk.indexing.progress import Progress, describe_duration
from ssrdesk.library import Library
from ssrdesk.passes.registry import OPTIONAL_PASSES

MOST_PROBLEMS_SHOWN = 20
LOG_SECONDS = 10
BAR_WIDTH = 20


def run(library: Library, options: Namespace) -> int:
    get_engine(options.engine)  # a misspelt name must change nothing
    for folder in options.folders:
        library.add_folder(folder)
    if not library.folders():
        raise UserError("The library has no folders yet. Name one: ssrdesk index FOLDER")
    if options.retry_failed:
        library.retry_failed()
    for each in OPTIONAL_PASSES:
        if (on := getattr(options, each.name)) is not None:
            _switch(library, each.name, on)
    indexer = library.indexer(options.model_folder, options.engine, options.workers)
    started = time.monotonic()
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(indexer.run)
        try:
            (_watch if sys.stderr.isatty() else _log)(indexer, running)
        except KeyboardInterrupt:
            indexer.stop()
    summary = running.result()
    _report(library, summary, time.monotonic() - started)
    if not summary.finished:
        tell("Stopped. Run `ssrdesk index` to carry on from here.")
        return 130
    if summary.model_error:
        raise UserError(f"{summary.model_error} To retry: ssrdesk index [--model-folder DIR]")
    return 0


def _switch(library: Library, name: str, on: bool) -> None:
    status = library.passes()[name]
    if on and not status.on:
        download = f"a download of {status.megabytes:,} MB and " * bool(status.megabytes)
        known = f" ({describe_duration(status.seconds)} for those in the library)" * bool(status.seconds)
        pace = describe_duration(1000 * status.seconds_each)
        tell(
            f"--{name} takes {download}about {pace} for every 1,000 photos{known}. --no-{name} turns it off."
        )
    library.set_pass(name, on)


def _watch(indexer: Indexer, running: Future[Summary]) -> None:
    hint = ""
    if sys.stdin.isatty():
        hint = " · Enter to {}"
        if sys.platform != "win32":  # or reading the keyboard would suspend a run in the background
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        Thread(target=_pause_on_enter, args=(indexer,), daemon=True).start()
    try:
        while not wait([running], 0.2).done:
            progress = indexer.progress
            action = "resume" if progress.paused else "pause"
            _overwrite(_bar(progress) + progress.describe() + hint.format(action))
    finally:
        _overwrite("")


def _log(indexer: Indexer, running: Future[Summary]) -> None:
    while not wait([running], LOG_SECONDS).done:
        tell(indexer.progress.describe())


def _pause_on_enter(indexer: Indexer) -> None:
    with suppress(OSError):
        while os.read(sys.stdin.fileno(), 1024):
            (indexer.resume if indexer.progress.paused else indexer.pause)()


def _bar(progress: Progress) -> str:
    done, total = progress.download or (progress.done, progress.total)
    return f"[{'#' * (BAR_WIDTH * min(done, total) // total):.<{BAR_WIDTH}}] " if total else ""


def _overwrite(line: str) -> None:
    width = shutil.get_terminal_size().columns - 1
    print(f"\r{line[:width]:{width}}\r", end="", file=sys.stderr, flush=True)


def _report(library: Library, summary: Summary, seconds: float) -> None:
    problems = library.problems()
    for photo in problems[:MOST_PROBLEMS_SHOWN]:
        tell(f"{'Cannot read' if photo.state == 'failed' else 'Damaged:'} {photo.path}: {photo.error}")
    if len(problems) > MOST_PROBLEMS_SHOWN:
        tell(f"`ssrdesk list` shows the other {len(problems) - MOST_PROBLEMS_SHOWN:,}.")
    for path in summary.unreadable[:MOST_PROBLEMS_SHOWN]:
        tell(f"Cannot look into {path}")
    for folder in summary.offline:
        tell(f"Offline: {folder}. Its photos stay in the library.")
        if copies := summary.copied_from_offline.get(folder):
            tell(
                f"{counted(copies, 'photo')} that you annotated there also lie elsewhere. If the folder has "
                "moved for good, `ssrdesk folders --remove` passes the annotations on to those copies."
            )
    tell(
        f"Indexed {counted(summary.indexed, 'photo')} in {seconds:.1f} s; {summary.total:,} in the library, "
        f"{summary.failed:,} failed, {counted(summary.skipped, 'other file')} skipped, "
        f"{counted(len(summary.offline), 'folder')} offline."
    )
