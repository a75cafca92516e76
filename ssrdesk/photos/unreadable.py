"""Why a file could not be shown, in words for the user."""

from collections.abc import Iterator
from contextlib import contextmanager

from ssrdesk.errors import UserError


class UnreadablePhoto(UserError):
    """The message is a short reason, without the path."""


@contextmanager
def failures_explained() -> Iterator[None]:
    try:
        yield
    except UnreadablePhoto:
        raise
    except MemoryError as error:
        raise UnreadablePhoto("not enough memory to open it") from error
    except Exception as error:  # Decoders raise nearly every type on bad input.
        system_reason = error.strerror if isinstance(error, OSError) else None
        raise UnreadablePhoto(system_reason.lower() if system_reason else "the file is damaged") from error
