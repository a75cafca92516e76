"""What has changed in a library, so that only what depends on it need be worked out again."""

from collections.abc import Sequence
from enum import Flag, auto
from typing import NamedTuple


class Aspect(Flag):
    NOTHING = 0
    RATING = auto()
    FAVOURITE = auto()
    CAPTION = auto()
    TAGS = auto()
    DATE = auto()
    PLACE = auto()
    PICTURE = auto()  # what a photo looks like
    ALBUMS = auto()
    SEARCHES = auto()  # the saved ones
    ICONS = auto()  # the user's own, or what they have learned
    INDEX = auto()  # indexing has reached more photos, and is still at work
    PHOTOS = auto()  # which there are, and anything about them
    FOLDERS = auto()


ANYTHING = ~Aspect.NOTHING


class CatalogChange(NamedTuple):
    aspects: Aspect
    ids: Sequence[int] | None = None  # the photos that it is about; None for any
