"""The life of the Qt application, from the first window to the last thread."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from ssrdesk.errors import UserError
from ssrdesk.gui.crash import CrashReporter, show_error
from ssrdesk.gui.look.symbols import application_icon
from ssrdesk.gui.settings import Settings
from ssrdesk.gui.window import MainWindow
from ssrdesk.library import Library
from ssrdesk.user_folders import user_folder

EXIT_SECONDS = 1.2
COLLECT_MILLISECONDS = 600_000


def make_application() -> QApplication:
    application = QApplication(["ssrdesk"])
    application.setApplicationName("ssrdesk")
    application.setDesktopFileName("ssrdesk")
    application.setWindowIcon(application_icon())
    _share_the_interpreter(application)
    return application


def run(library_folder: Path | None, folders: list[Path]) -> int:
    application = make_application()
    try:
        library = Library(library_folder)
    except UserError as error:
        if application.platformName() != "offscreen":  # started from a launcher, nobody reads the terminal
            show_error(error)
        raise
    with library:
        for folder in folders:
            library.add_folder(folder)
        return _show_window(application, library, library_folder)


def _show_window(application: QApplication, library: Library, library_folder: Path | None) -> int:
    settings_folder = library_folder or user_folder("config")
    log_folder = library_folder or user_folder("log")

    reporter = CrashReporter(log_folder.expanduser() / "errors.log", application)
    reporter.install()
    try:
        window = MainWindow(library, Settings(settings_folder.expanduser() / "window.ini"))
    except Exception as error:
        reporter.report(error)
        return 1
    window.show()
    _quit_on_signals(application)
    status = application.exec()

    if not window.workspace.shut_down(EXIT_SECONDS):
        # A download or a slow drive is holding a thread. The store survives a kill, so do not wait.
        sys.stdout.flush()
        os._exit(status)
    return status


def _share_the_interpreter(application: QApplication) -> None:
    """Keeps work on other threads from holding up this one."""
    # Each drawing call lets go of the interpreter, and would wait 5 ms to get it back from a busy scan.
    sys.setswitchinterval(0.0003)
    # A full collection stops every thread, for longest when a scan has the most objects alive. So it
    # happens only now and then, here, and leaves out what start-up made.
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 2**30)
    QTimer.singleShot(0, gc.freeze)
    collector = QTimer(application, interval=COLLECT_MILLISECONDS)
    collector.timeout.connect(lambda: gc.collect())
    collector.start()


def _quit_on_signals(application: QApplication) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, application.quit))
    # Python handles a signal only when it next runs, which in an idle event loop is never.
    pulse = QTimer(application, interval=300)
    pulse.timeout.connect(lambda: None)
    pulse.start()
