"""The ways to browse a library, each with its number of photos."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ssrdesk.store.catalog import Catalog
from ssrdesk.store.records import SHOWN_FILES, full_path


@dataclass(frozen=True)
class Facets:
    total: int
    favourites: int
    months: dict[tuple[int, int], int]  # by year and month, newest first
    folders: dict[Path, int]  # the photos directly in each
    places: dict[tuple[str, str], int]  # by country and town
    tags: dict[str, int]


def count_facets(catalog: Catalog) -> Facets:
    return catalog.database.remember(Facets, lambda: _count(catalog))


def _count(catalog: Catalog) -> Facets:
    rows, taken = catalog.database.rows, catalog.listing().taken
    months, counts = np.unique(
        taken.astype("datetime64[s]").astype("datetime64[M]").astype(int), return_counts=True
    )
    roots = {root.id: bytes(root.path) for root in catalog.roots.current()}
    files = rows(f"SELECT root_id, path FROM {SHOWN_FILES} WHERE items.state = 'ok'")
    folders = Counter((root, path.rpartition(b"/")[0]) for root, path in files if root in roots)
    places = rows("SELECT country, town, count(*) FROM items WHERE state = 'ok' AND town != '' GROUP BY 1, 2")
    tagged = rows("SELECT tags FROM items WHERE state = 'ok' AND tags != ''")
    return Facets(
        total=len(taken),
        favourites=rows("SELECT count(*) FROM items WHERE state = 'ok' AND favourite")[0][0],
        months={
            (1970 + m // 12, m % 12 + 1): n
            for m, n in zip(months[::-1].tolist(), counts[::-1].tolist(), strict=True)
        },
        folders=dict(sorted((full_path(roots[root], path), n) for (root, path), n in folders.items())),
        places={(country, town): n for country, town, n in places},
        tags=dict(Counter(tag for (tags,) in tagged for tag in tags.split("\n")).most_common()),
    )
