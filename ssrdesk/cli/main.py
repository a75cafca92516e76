import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from ssrdesk.cli.arguments import parse_arguments
from ssrdesk.cli.terminal import tell
from ssrdesk.errors import DamagedFile, UserError


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        options = parse_arguments(arguments)
        if options.samples:
            _use_samples(options)
        if options.command is None:
            from ssrdesk.gui.launch import open_window

            return open_window(options.library, options.folders)
        status = _run(options)
        sys.stdout.flush()
        return status or 0
    except UserError as error:
        for line in f"ssrdesk: {error}".split("\n"):
            tell(line)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `ssrdesk list | head`
        _drop_output()
        return 0
    except OSError as error:  # as when the output goes to a full disk
        _drop_output()
        tell(f"ssrdesk: {error}")
        return 2


def _drop_output() -> None:
    """What cannot be written, or Python would complain again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _use_samples(options: Namespace) -> None:
    from ssrdesk.photos.samples import copy_samples
    from ssrdesk.store.store import usual_folders

    options.library = options.library or usual_folders(None)[1].with_name("samples")
    if options.command in (None, "index"):
        options.folders = [*options.folders, copy_samples(usual_folders(options.library)[0] / "photos")]


def _run(options: Namespace) -> int | None:
    # Each command is the module of its name, and only it is imported: start-up time counts.
    command = import_module(f"ssrdesk.cli.{options.command}")
    if options.command == "doctor":
        return command.report(options)
    from ssrdesk.library import Library

    try:
        with Library(options.library) as library:
            for notice in library.notices:
                tell(notice)
            return command.run(library, options)
    except DamagedFile:
        with Library(options.library) as library:  # opening it again restores it
            if not library.notices:
                raise
            raise UserError(f"{library.notices[0]} Run the command again.") from None
