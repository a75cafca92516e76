"""Filters by what a photo shows."""

from ssrdesk.changes import Aspect
from ssrdesk.query.filters.definition import Chip, Filter, parse_name, parse_switch
from ssrdesk.query.subject import Subject

CATEGORY = Filter(
    help="only those with this icon somewhere",
    metavar="ICON",
    parse=parse_name,
    passes=lambda icon, photos: photos.show(Subject.of(icon)),
    chip=lambda icon, context: Chip(context.name_of(Subject.of(icon))),
    depends_on=Aspect.ICONS,
)
COLLAPSE = Filter(
    help="one photo for each set of copies or burst",
    metavar=None,
    parse=parse_switch,
    passes=None,
    chip=lambda *_: Chip("One of each copy"),
)
