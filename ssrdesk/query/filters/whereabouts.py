"""Filters by where a photo was taken, and where its file lies."""

from ssrdesk.changes import Aspect
from ssrdesk.query.filters.definition import Chip, Filter, parse_name, parse_path

FOLDER = Filter(
    help="under this folder",
    metavar="DIR",
    parse=parse_path,
    passes=lambda folder, photos: photos.lie_under(folder),
    chip=lambda folder, _: Chip(f"In {folder.name or folder}"),
)
COUNTRY = Filter(
    help="only those of this country",
    metavar="NAME",
    parse=parse_name,
    passes=lambda name, photos: photos.have_name("country", name),
    chip=lambda name, context: None if context.filters["town"] else Chip(name),
    depends_on=Aspect.PLACE,
)
TOWN = Filter(
    help="only those of this town",
    metavar="NAME",
    parse=parse_name,
    passes=lambda name, photos: photos.have_name("town", name),
    chip=lambda name, _: Chip(name, also_clears=("country",)),
    depends_on=Aspect.PLACE,
)
