from collections.abc import Callable

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.memo import Memo
from ssrdesk.store.records import Listing
from ssrdesk.store.rows import Rows


class Indexed:
    """The photos of a listing that have a row in one table, in the listing's order."""

    def __init__(self, listing: Listing, rows: Rows) -> None:
        self.listing, self.rows = listing, rows
        _, places, found = np.intersect1d(listing.frame_keys, rows.keys, return_indices=True)
        order = np.argsort(places)
        self.places, self._row_numbers = places[order], found[order]
        # What is worked out from these photos is dropped with them. Planes are large; truths are not.
        self.planes, self.truths = Memo(8), Memo(48)

    def __len__(self) -> int:
        return len(self.places)

    def compute(self, column: str, function: Callable[[Array], Array]) -> Array:
        """A result for each of these photos; see `Rows.compute`."""
        return self.pick(self.rows.compute(column, function))

    def pick(self, by_row: Array) -> Array:
        """Values for every row of the table, cut down to these photos."""
        return by_row[self._row_numbers]

    def take(self, column: str, photos: Array) -> Array:
        """The stored values of some of these photos, given by their positions among them."""
        return self.rows.take(column, self._row_numbers[photos])

    def spread(self, values: Array) -> Array:
        """One value for each photo of the whole listing: NaN where the table has not reached it."""
        spread = np.full(len(self.listing.ids), np.nan, np.float32)
        spread[self.places] = values
        return spread
