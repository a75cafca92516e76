from collections.abc import Callable, Hashable, Sequence

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.memo import Memo
from ssrdesk.store.records import Listing
from ssrdesk.store.rows import NUMBERING, Row, Rows


class Indexed:
    """The photos of a listing that have some columns of one table, or all of them, in the listing's order."""

    def __init__(self, listing: Listing, rows: Rows, columns: Sequence[str] | None = None) -> None:
        self.listing, self.rows, self.columns = listing, rows, columns
        self._usable = rows.usable(columns)
        _, positions, found = np.intersect1d(listing.frame_keys, rows.keys[self._usable], return_indices=True)
        order = np.argsort(positions)
        self.positions, self._row_numbers = (
            positions[order],
            self._usable[found[order]],
        )  # in the listing; table
        # What is worked out from these photos is dropped with them. Planes are large; truths are not.
        self.planes, self._truths = Memo(8), Memo(64)
        self.lists = Memo(32)  # of things, for an icon
        self.recent = Memo(20)  # what is worked out for a box of a sketch
        self.version = object()  # stands for this in the keys of another's memos

    def __len__(self) -> int:
        return len(self.positions)

    def truth(self, key: Hashable, compute: Callable[[], Array]) -> Array:
        """`compute`'s value for each of these photos, spread over the whole listing with NaN for the others.

        It is remembered, so that while one rectangle is dragged the other parts are not scored again.
        """

        def spread() -> Array:
            values = np.full(len(self.listing.ids), np.nan, np.float32)
            if len(self):
                values[self.positions] = compute()
            return values

        return self._truths(key, spread)

    def compute(self, column: str, function: Callable[[Array], Array]) -> Array:
        """A result for each of these photos; see `Rows.compute`."""
        return self.pick(self.rows.compute(column, function))

    def best_record(self, column: str, function: Callable[[Array], Array]) -> Array:
        """The highest result among each photo's records, or 0 if it has none."""
        records = self._usable[self.rows.take(NUMBERING.name, self._usable)[:, 1] > 0]
        keys, frames = np.unique(self.rows.keys, return_inverse=True)
        best = np.zeros(len(keys), np.float32)
        np.maximum.at(best, frames[records], self.rows.compute(column, function)[records])
        return self.pick(best[frames])

    def pick(self, by_row: Array) -> Array:
        """Values for every row of the table, cut down to these photos."""
        return by_row[self._row_numbers]

    def take(self, column: str, photos: Array) -> Array:
        """The stored values of some of these photos, given by their positions among them."""
        return self.rows.take(column, self._row_numbers[photos])

    def row_with(self, frame_key: int) -> Row | None:
        found = np.intersect1d(np.flatnonzero(self.rows.keys == frame_key), self._usable, assume_unique=True)
        return self.rows.row(found[0]) if len(found) else None
