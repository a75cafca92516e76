"""Results go to standard output; progress and messages go to standard error."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

# Control characters could drive the terminal, and surrogates are the bytes of names that are not UTF-8.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def plain(text: object) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], str(text))


def show(*fields: object) -> None:
    line = "\t".join(map(plain, fields))
    print(line.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))


def tell(message: str) -> None:
    print(plain(message), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def report_failures(doing: str, failures: Sequence[tuple[Path, str]]) -> int:
    """Returns the exit status."""
    for path, reason in failures:
        tell(f"ssrdesk: Cannot {doing} {path}: {reason}.")
    return 1 if failures else 0
