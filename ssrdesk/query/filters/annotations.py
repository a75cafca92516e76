"""Filters by what has been said of a photo."""

from typing import Any

from ssrdesk.changes import Aspect
from ssrdesk.errors import UserError
from ssrdesk.query.filters.definition import Chip, Filter, parse_name, parse_switch

MOST_STARS = 5


def describe_stars(least: int) -> str:
    return "★" * least + (" or more" if least < MOST_STARS else "")


def _parse_stars(key: str, value: Any) -> int:
    if str(value).strip() not in map(str, range(MOST_STARS + 1)):
        raise UserError(f"{key!r} must be a whole number from 0 to {MOST_STARS}.")
    return int(value)


RATING = Filter(
    help="with at least N stars",
    metavar="N",
    parse=_parse_stars,
    passes=lambda least, photos: photos.have_at_least("rating", least),
    chip=lambda least, _: Chip(describe_stars(least)),
    depends_on=Aspect.RATING,
)
FAVOURITES = Filter(
    help="only favourites",
    metavar=None,
    parse=parse_switch,
    passes=lambda _, photos: photos.have_flag("favourite"),
    chip=lambda *_: Chip("Favourites"),
    depends_on=Aspect.FAVOURITE,
)
ALBUM = Filter(
    help="only those of this album",
    metavar="NAME",
    parse=parse_name,
    passes=lambda name, photos: photos.are_in_album(name),
    chip=lambda name, _: Chip(name),
    depends_on=Aspect.ALBUMS,
)
TAG = Filter(
    help="only those with this tag",
    metavar="NAME",
    parse=parse_name,
    passes=lambda tag, photos: photos.have_tag(tag),
    chip=lambda tag, _: Chip(f"Tagged {tag}"),
    depends_on=Aspect.TAGS,
)
