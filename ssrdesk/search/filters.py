import os
from collections.abc import Iterator
from datetime import datetime, time
from functools import partial

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.errors import UserError
from ssrdesk.organise.albums import Albums
from ssrdesk.query.model import Filters
from ssrdesk.store.catalog import Catalog
from ssrdesk.store.records import Listing, to_seconds
from ssrdesk.text import fold


def passing(filters: Filters, listing: Listing, catalog: Catalog) -> Array:
    """For each photo of the listing, whether it passes the filters that the catalog can answer."""
    passes = np.ones(len(listing.ids), bool)
    if filters.since:
        passes &= listing.taken >= to_seconds(datetime.combine(filters.since, time.min))
    if filters.until:
        passes &= listing.taken <= to_seconds(datetime.combine(filters.until, time(23, 59, 59)))
    for ids in _id_sets(filters, catalog):
        passes &= np.isin(listing.ids, ids)
    return passes


def _id_sets(filters: Filters, catalog: Catalog) -> Iterator[Array]:
    if filters.folder:
        under = catalog.ids_under(filters.folder)
        if not len(under) and not os.path.isdir(os.path.expanduser(filters.folder)):
            raise UserError(f"There is no folder {filters.folder}.")
        yield under
    if filters.rating:
        yield catalog.ids_where("rating >= ?", filters.rating)
    if filters.favourites:
        yield catalog.ids_where("favourite")
    if album := filters.album:
        yield catalog.database.remember((Albums, album), partial(Albums(catalog.database).photo_ids, album))
    if filters.tag:
        has_line = "tags != '' AND instr(char(10) || fold(tags) || char(10), ?)"
        yield catalog.ids_where(has_line, f"\n{fold(filters.tag)}\n")
    for column, name in (("country", filters.country), ("town", filters.town)):
        if name:
            yield catalog.ids_where(f"town != '' AND fold({column}) = ?", fold(name))
