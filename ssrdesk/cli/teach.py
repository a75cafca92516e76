import os
from argparse import Namespace
from pathlib import Path

from ssrdesk.cli.terminal import counted, tell
from ssrdesk.errors import UserError
from ssrdesk.library import Library, Mark
from ssrdesk.query.expression import parse_box


def run(library: Library, options: Namespace) -> None:
    marks = [_mark(text, True) for text in options.boxes] + [_mark(text, False) for text in options.wrong]
    if sum(map(bool, [marks, options.rename is not None, options.delete])) != 1:
        raise UserError("Give boxes (PHOTO@X0,Y0,X1,Y1), or --rename NEW, or --delete.")
    if options.delete:
        library.delete_icon(options.name)
        tell(f"Deleted {options.name}.")
    elif marks:
        icon = library.teach(options.name, marks, options.engine)
        tell(f"{icon.name} has {counted(len(library.taught_examples(icon.name)), 'example')}.")
    else:
        library.rename_icon(options.name, options.rename)
        tell(f"{options.name} is now {options.rename}.")


def _mark(text: str, right: bool) -> Mark:
    """A file's own name may have an @ in it."""
    if "@" not in text or os.path.isfile(text):
        return Mark(Path(text), right=right)
    path, _, box = text.rpartition("@")
    return Mark(Path(path), parse_box(box), right)
