"""The command line's grammar."""

import argparse
import difflib
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ssrdesk import __version__
from ssrdesk.errors import UserError
from ssrdesk.passes.registry import OPTIONAL_PASSES
from ssrdesk.query.model import FILTERS

_LAYOUT_HELP = """what is where, such as 'Sky@top and not People@all or Building:Old@0,0,0.5,1'. A box is
x0,y0,x1,y1 in fractions of the photo, or all, top, middle, bottom, left, right, centre, top-left..."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See `{self.prog} --help`.")


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    """`command` is None, with `folders`, when the window is to be opened."""
    shared = _Parser(prog="ssrdesk", add_help=False, allow_abbrev=False)
    shared.add_argument("--library", type=Path, metavar="DIR", help="keep the catalog and cache under DIR")
    shared.add_argument("--samples", action="store_true", help="try it on a few photos, in a library apart")
    options, rest = shared.parse_known_args(arguments)

    usage = "%(prog)s [--library DIR] [FOLDER...]\n       %(prog)s [--library DIR] COMMAND ..."
    description = "Find photos by what is where. With no command, opens the window and adds the folders."
    parser = _Parser(prog="ssrdesk", usage=usage, description=description, parents=[shared])
    parser.add_argument("--version", action="version", version=f"ssrdesk {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="ssrdesk")
    _add_commands(commands)
    if rest and (rest[0] in commands.choices or rest[0].startswith("-")):
        if rest[0] not in commands.choices:
            return parser.parse_args(rest, options)
        options.command = rest[0]
        return commands.choices[rest[0]].parse_intermixed_args(_with_places_joined(rest[1:]), options)
    close = rest and not os.path.exists(rest[0]) and difflib.get_close_matches(rest[0], commands.choices)
    if close:
        raise UserError(f"{rest[0]!r} is neither a folder nor a command. Did you mean {close[0]}?")
    window = _Parser(prog="ssrdesk")
    window.add_argument("folders", nargs="*", type=Path)
    window.set_defaults(command=None)
    return window.parse_args(rest, options)


def _add_commands(commands: "argparse._SubParsersAction[_Parser]") -> None:
    def command(name: str, purpose: str, engine: bool = False) -> _Parser:
        parser = commands.add_parser(name, help=purpose, description=purpose)
        if engine:
            parser.add_argument("--engine", default="dino", metavar="NAME", help="default: dino")
        return parser

    index = command("index", "add folders and bring the index up to date", engine=True)
    index.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    for each in OPTIONAL_PASSES:
        purpose = f"{each.purpose.lower()}: turn that on, or off; it stays so"
        index.add_argument(f"--{each.name}", action=argparse.BooleanOptionalAction, help=purpose)
    index.add_argument("--model-folder", type=Path, metavar="DIR", help="take a model's files from DIR")
    index.add_argument("--retry-failed", action="store_true", help="read the files that failed again")
    index.add_argument("--workers", type=_count, metavar="N", help="default: one for each core")

    folders = command("folders", "list the library's folders, or remove, relocate or forget one")
    change = folders.add_mutually_exclusive_group()
    change.add_argument("--remove", type=Path, metavar="DIR", help="take it out, remembering its annotations")
    change.add_argument("--relocate", type=Path, nargs=2, metavar=("OLD", "NEW"), help="it has moved")
    change.add_argument("--forget", type=Path, metavar="DIR", help="erase all that is known of a removed one")

    search = command("search", "print the photos that match, best first", engine=True)
    search.add_argument("--layout", metavar="EXPR", help=_LAYOUT_HELP)
    search.add_argument("--fit", action="store_true", help="read the boxes as a sketch of places and sizes")
    search.add_argument("--shape", choices=["landscape", "portrait"], help="of the frame that was sketched")
    search.add_argument("--like", action="append", metavar="PHOTO", help="an example; any image file")
    search.add_argument("--unlike", action="append", metavar="PHOTO", help="an example of what to avoid")
    search.add_argument("--similar", choices=["subject", "layout"], help="how to be like the examples")
    search.add_argument("--words", metavar="TEXT", help="what the photo shows, or its caption, tags or name")
    search.add_argument("--keyword", action="append", dest="keywords", metavar="NAME", help="such as sunset")
    for name, definition in FILTERS.items():
        if definition.metavar:
            search.add_argument(f"--{name}", metavar=definition.metavar, help=definition.help)
        else:
            search.add_argument(f"--{name}", action="store_true", help=definition.help)
    search.add_argument("--sort", choices=["best", "newest", "oldest"], default="best", help="the matches")
    search.add_argument("--top", type=_count, metavar="N", help="the best N, however weak")
    search.add_argument("--json", action="store_true", help='print {"results": [{"path", "score"}, ...]}')
    search.add_argument("--batch", metavar="FILE", help="one JSON query a line; - for standard input")

    teach = command("teach", "make an icon from boxes, or refine, rename or delete one", engine=True)
    teach.add_argument("name", metavar="NAME")
    teach.add_argument("boxes", nargs="*", metavar="PHOTO@X0,Y0,X1,Y1")
    teach.add_argument("--wrong", action="append", default=[], metavar="PHOTO[@BOX]", help="it is not there")
    teach.add_argument("--rename", metavar="NEW")
    teach.add_argument("--delete", action="store_true")

    command("icons", "list the icons")

    explain = command("explain", "draw which icons were found where in a photo", engine=True)
    explain.add_argument("photo", type=Path, metavar="PHOTO")
    explain.add_argument("--out", type=Path, required=True, metavar="PNG")

    command("list", "list every photo").add_argument("--json", action="store_true", help="one object a line")

    edit = command("set", "annotate or correct photos in the catalog")
    edit.add_argument("photos", nargs="+", type=Path, metavar="PHOTO")
    edit.add_argument("--rating", type=int, metavar="N", help="1 to 5 stars, or 0 for none")
    edit.add_argument("--favourite", action=argparse.BooleanOptionalAction)
    edit.add_argument("--caption", metavar="TEXT")
    lists = {"tag": "add a tag", "untag": "take one away", "album": "add them to an album"}
    for name, purpose in lists.items():
        edit.add_argument(f"--{name}", action="append", default=[], metavar="NAME", help=purpose)
    edit.add_argument("--date", metavar="DATE", help="2024-08-31 or 2024-08-31T13:18")
    edit.add_argument("--place", metavar="PLACE", help="a town, or latitude,longitude")
    edit.add_argument("--rotate", type=int, default=0, metavar="DEGREES", help="clockwise")
    edit.add_argument("--write-xmp", action="store_true", help="also write what is set to XMP sidecars")

    export = command("export", "copy photos to a folder, never overwriting")
    export.add_argument("photos", nargs="+", type=Path, metavar="PHOTO")
    export.add_argument("--to", type=Path, required=True, metavar="DIR")
    export.add_argument("--size", type=_count, metavar="PIXELS", help="upright sRGB JPEGs, this long at most")

    doctor = command("doctor", "report versions, folders, models and decoders, or how one file reads")
    doctor.add_argument("photo", nargs="?", type=Path, metavar="PHOTO")


def _with_places_joined(arguments: Sequence[str]) -> list[str]:
    """Before Python 3.14, argparse takes a southern place such as -33.87,151.21 for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined[-1:] == ["--place"] and re.match(r"-\.?\d", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
