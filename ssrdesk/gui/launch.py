"""The way in from the command line. No Qt is imported until it is known to be able to start."""

from pathlib import Path

from ssrdesk.gui.system_check import check_system


def open_window(library_folder: Path | None, folders: list[Path]) -> int:
    """Adds the folders to the library, shows the window, and returns the exit status once it closes."""
    check_system()

    from ssrdesk.gui.application import run

    return run(library_folder, folders)
