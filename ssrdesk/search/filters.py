from datetime import datetime, time

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.query.model import Filters
from ssrdesk.store.catalog import Catalog
from ssrdesk.store.records import Listing, to_seconds


def passing(filters: Filters, listing: Listing, catalog: Catalog) -> Array:
    """For each photo of the listing, whether it passes."""
    passes = np.ones(len(listing.ids), bool)
    if filters.since:
        passes &= listing.taken >= to_seconds(datetime.combine(filters.since, time.min))
    if filters.until:
        passes &= listing.taken <= to_seconds(datetime.combine(filters.until, time(23, 59, 59)))
    if filters.folder:
        passes &= np.isin(listing.ids, catalog.ids_under(filters.folder.expanduser().resolve()))
    if filters.rating:
        passes &= np.isin(listing.ids, catalog.ids_rated(filters.rating))
    return passes
