"""Drives the real window in a process of its own, and prints what it timed as JSON.

python -m benchmarks.window STARTED LIBRARY [--new FOLDER | --busy FOLDER]
"""

import argparse
import json
import os
import random
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from ssrdesk.gui.application import make_application
from ssrdesk.gui.settings import Settings
from ssrdesk.gui.window import MainWindow
from ssrdesk.library import Library
from ssrdesk.query.expression import parse_layout
from ssrdesk.query.subject import Subject

Figures = Iterator[tuple[str, float]]


class Driver:
    def __init__(self, library: Library, settings: Path) -> None:
        self.application = make_application()
        self.window = MainWindow(library, Settings(settings))
        self.workspace, self.grid = self.window.workspace, self.window.results.grid
        self.window.resize(1440, 920)
        self.window.show()
        self.longest_stall, self._last_beat = 0.0, time.perf_counter()
        self._pulse = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._pulse.timeout.connect(self._beat)
        self._pulse.start()

    def until(self, condition: Callable[[], object]) -> float:
        """Runs the event loop, paints included. Returns the seconds that took."""
        started = time.perf_counter()
        self.application.processEvents()
        while not condition():
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.application.processEvents()
        return time.perf_counter() - started

    def rest(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        self.until(lambda: time.perf_counter() > end)

    def screen_is_full(self) -> bool:
        thumbnails = self.workspace.thumbnails
        shown = [thumbnails.get(photo_id) for photo_id in thumbnails.visible]
        return bool(shown) and all(each and each.image for each in shown)

    def answered(self, ask: Callable[[], object]) -> float:
        """From the user's action until its results are painted in the grid."""
        started = time.perf_counter()
        ask()
        self.until(lambda: self.workspace.photos.query == self.workspace.search.question)
        seconds = time.perf_counter() - started
        self.rest(0.03)
        return seconds

    def _beat(self) -> None:
        now = time.perf_counter()
        self.longest_stall, self._last_beat = max(self.longest_stall, now - self._last_beat), now


def searching(driver: Driver) -> Figures:
    editor, canvas = driver.workspace.editor, driver.window.panel.canvas
    driver.until(lambda: driver.workspace.idle and not driver.workspace.indexing.running)

    def spot(x: float, y: float) -> QPoint:
        paper = canvas.paper
        return QPoint(round(paper.x() + x * paper.width()), round(paper.y() + y * paper.height()))

    def drag(icon: str, beside: str, fit: bool) -> float:
        [terms] = parse_layout(beside)
        editor.start_over(terms=terms)
        driver.answered(partial(editor.set_fit, fit))
        editor.pick(Subject.of(icon))
        QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=spot(0.1, 0.25))
        points = [spot(0.25 + step / 100, 0.8) for step in range(50)]
        moves = [driver.answered(partial(QTest.mouseMove, canvas, point)) for point in points]
        QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=points[-1])
        assert (len(editor.terms), driver.workspace.search.question.fit) == (len(terms) + 1, fit)
        return median(moves)

    yield (
        "Window: pointer move to results painted",
        drag("Foliage", "Sky@top and not People@0,0.9,1,1", False),
    )
    yield (
        "Window: the same as drawn, a second person",
        drag("People", "Sky@top and People@0.7,0.5,0.9,1", True),
    )
    ids = driver.workspace.photos.results.ids[:30].tolist()
    examples = [photo.path for photo in driver.workspace.library.photos(ids)]
    triples = [examples[first : first + 3] for first in range(0, len(examples), 3)]
    answers = [driver.answered(partial(editor.start_over, triple)) for triple in triples]
    yield "Window: examples to results painted", median(answers)
    driver.answered(editor.start_over)


def browsing(driver: Driver) -> Figures:
    """Scrolls, jumps and selects all, while indexing runs, for up to fifteen seconds."""
    bar, chance, jumps = driver.grid.verticalScrollBar(), random.Random(0), []
    driver.longest_stall, end = 0.0, time.perf_counter() + 15
    while driver.workspace.indexing.running and time.perf_counter() < end:
        bar.setValue(chance.randrange(bar.maximum() // 4, bar.maximum()))  # past the photos being added
        jumps.append(driver.until(driver.screen_is_full))
        for _ in range(15):
            bar.setValue(bar.value() + 60)
            driver.rest(0.016)
        driver.window.commands["select_all"].trigger()
        driver.rest(0.05)
    yield "Window, indexing: longest stall", driver.longest_stall
    yield "Window, indexing: jump to a full screen, median", median(jumps)
    yield "Window, indexing: jump to a full screen, worst", max(jumps)


def peak_megabytes() -> float:
    """From Linux itself: `getrusage` would report the peak of the process that launched this one."""
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) / 1e3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("started", type=float, help="when this process was launched, in seconds since 1970")
    parser.add_argument("library", type=Path)
    parser.add_argument("--new", type=Path, help="a folder to add to an empty library")
    parser.add_argument("--busy", type=Path, help="a folder to index while browsing; it is removed again")
    options = parser.parse_args()

    library = Library(options.library)
    if options.new:
        library.add_folder(options.new)
    driver = Driver(library, Path(tempfile.gettempdir(), f"ssrdesk-{os.getpid()}.ini"))
    driver.until(driver.screen_is_full)
    what = "a new folder's first screen" if options.new else "a full screen of thumbnails"
    figures = {f"Window: launch to {what}": time.time() - options.started}
    if options.busy:
        driver.until(lambda: driver.workspace.idle and not driver.workspace.indexing.running)
        figures["megabytes"] = peak_megabytes()
        figures |= searching(driver)
        driver.workspace.folders.add(options.busy)
        driver.rest(0.5)
        figures |= browsing(driver)
        driver.workspace.shut_down(60)
        library.remove_folder(options.busy)
    print(json.dumps(figures), flush=True)
    os._exit(0)


if __name__ == "__main__":
    main()
