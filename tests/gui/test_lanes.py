import threading

import pytest
from PySide6.QtCore import QObject

from ssrdesk.gui.lanes.lane import Job, Lane
from ssrdesk.gui.state.byte_cache import ByteCache


@pytest.fixture
def lane(qapp):
    owner = QObject()
    lane = Lane("test", owner)
    yield lane
    lane.stop()
    assert lane.join(60)


def test_the_latest_request_wins_and_reports_on_the_gui_thread(lane, qtbot):
    begun, may_end, reports = threading.Event(), threading.Event(), []

    def report(result):
        reports.append((result, threading.current_thread()))

    def slow():
        begun.set()
        may_end.wait()
        return "first"

    lane.replace(Job(slow, report, report))
    begun.wait()
    lane.replace(Job(lambda: "stale", report, report))
    lane.replace(Job(lambda: "latest", report, report))
    may_end.set()
    qtbot.waitUntil(lambda: lane.idle, timeout=60_000)
    assert reports == [("first", threading.main_thread()), ("latest", threading.main_thread())]


def test_a_bug_in_a_job_surfaces_and_the_lane_goes_on(lane, qtbot):
    reports = []
    with qtbot.captureExceptions() as raised:
        lane.add(Job(lambda: 1 / 0, reports.append, reports.append), Job(int, reports.append, reports.append))
        qtbot.waitUntil(lambda: lane.idle, timeout=60_000)
    assert [kind for kind, _, _ in raised] == [ZeroDivisionError]
    assert reports == [0]


def test_the_cache_drops_what_was_used_longest_ago():
    cache = ByteCache(100)
    cache.put(1, "a", 40)
    cache.put(2, "b", 40)
    cache.get(1)
    cache.put(3, "c", 40)
    assert [cache.get(key) for key in (1, 2, 3)] == ["a", None, "c"]
