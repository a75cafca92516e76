import ctypes
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from ssrdesk.errors import UserError
from ssrdesk.gui import system_check
from ssrdesk.gui.crash import CrashReporter
from ssrdesk.gui.launch import open_window

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked")


def run_python(code, *arguments):
    return subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, text=True, timeout=120
    )


@on_linux
def test_no_display_is_a_message(monkeypatch, tmp_path):
    for variable in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(variable, raising=False)
    with pytest.raises(UserError, match="no display"):
        open_window(tmp_path, [])


@on_linux
def test_missing_libraries_are_named_with_their_packages(monkeypatch, tmp_path):
    def fail_to_load(_):
        raise OSError("libEGL.so.1: cannot open shared object file")

    listing = "\tlibEGL.so.1 => not found\n\tlibz.so.1 => /lib/libz.so.1\n\tlibxcb-cursor.so.0 => not found\n"
    monkeypatch.setattr(ctypes, "CDLL", fail_to_load)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess([], 0, listing))
    with pytest.raises(UserError) as raised:
        system_check.check_system()
    assert "apt install libegl1 libxcb-cursor0\n" in str(raised.value)
    assert "dnf install libglvnd-egl xcb-util-cursor\n" in str(raised.value)
    assert "pacman -S libglvnd xcb-util-cursor" in str(raised.value)


def test_the_check_comes_before_qt():
    code = "import sys, ssrdesk.gui.launch as l; l.check_system(); print('PySide6' in sys.modules)"
    assert run_python(code).stdout.strip() == "False"


def test_closing_does_not_wait_for_a_stuck_thread(tmp_path):
    code = """
import sys, threading
from pathlib import Path
from PySide6.QtCore import QMetaObject, Qt
from PySide6.QtWidgets import QApplication
from ssrdesk.gui.launch import open_window
from ssrdesk.indexing.indexer import Indexer

def stuck(self):
    QMetaObject.invokeMethod(QApplication.instance(), "quit", Qt.ConnectionType.QueuedConnection)
    threading.Event().wait()

Indexer.run = stuck
sys.exit(open_window(Path(sys.argv[1], "library"), [Path(sys.argv[1])]))
"""
    assert run_python(code, tmp_path).returncode == 0
    assert (tmp_path / "library" / "window.ini").exists()


def test_an_unexpected_error_is_logged_and_shown_once(qapp, tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: shown.append(box.text()))
    reporter = CrashReporter(log := tmp_path / "logs" / "errors.log")
    for _ in range(2):
        try:
            raise ValueError("a bug")
        except ValueError as error:
            reporter.report(error)
    assert log.read_text().count("ValueError: a bug") == 1
    assert len(shown) == 1 and str(log) in shown[0]


def test_a_damaged_file_is_a_message_and_not_a_crash(qapp, tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: shown.append(box.text()))
    CrashReporter(log := tmp_path / "errors.log").report(UserError("The catalog is damaged."))
    assert shown == ["The catalog is damaged."] and not log.exists()
