import threading

import pytest
from PySide6.QtCore import QObject

from ssrdesk.gui.controllers.lane import UNEXPECTED, Job, Lane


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
    assert reports == [UNEXPECTED, 0]


def test_only_the_latest_result_is_delivered_and_other_jobs_are_left_alone(lane, qtbot):
    begun, may_end, reports = threading.Event(), threading.Event(), []
    lane.latest(Job(lambda: begun.set() or may_end.wait(60), reports.append, reports.append))
    begun.wait(60)
    lane.add(Job(lambda: "added", reports.append, reports.append))
    for name in ("stale", "latest"):
        lane.latest(Job(name.upper, reports.append, reports.append))
    may_end.set()
    qtbot.waitUntil(lambda: lane.idle, timeout=60_000)
    assert reports == ["added", "LATEST"]

    lane.latest(Job(lambda: "cancelled", reports.append, reports.append))
    lane.cancel()
    qtbot.waitUntil(lambda: lane.idle, timeout=60_000)
    assert len(reports) == 2
