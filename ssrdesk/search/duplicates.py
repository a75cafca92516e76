"""Copies and bursts, found without comparing all pairs."""

import filecmp
import os
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from ssrdesk.arrays import Array, unit
from ssrdesk.engines.registry import DEFAULT_ENGINE, get_engine
from ssrdesk.engines.sources import Sources
from ssrdesk.store.catalog import Catalog
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.records import Photo

BITS, SORTINGS, WINDOW = 256, 24, 4
MOST_DIFFERING_BITS = 46  # of a candidate's 256: a cosine of about 0.85
COPY_VECTORS, COPY_PATCHES = 0.85, 0.86  # the least cosines of a near copy: as a whole, and patch by patch
BURST_SECONDS, BURST_VECTORS = 3, 0.7
PAIRS_AT_ONCE = 500


class Group(NamedTuple):
    kind: Literal["copies", "burst"]
    ids: tuple[int, ...]  # newest first


def find_groups(catalog: Catalog, sources: Sources) -> list[Group]:
    group_of, copy_of = duplicate_labels(catalog, sources)
    members: dict[int, list[int]] = {}
    for place in np.flatnonzero(np.bincount(group_of)[group_of] > 1).tolist():
        members.setdefault(group_of[place], []).append(place)
    return [
        Group(
            "copies" if len(set(copy_of[places])) == 1 else "burst",
            tuple(sources.listing.ids[places].tolist()),
        )
        for places in members.values()
    ]


def duplicate_labels(catalog: Catalog, sources: Sources) -> tuple[Array, Array]:
    """For each photo of the listing, a number that it shares with its group, and one with its copies.

    Photos that the default engine has not reached are grouped by fingerprint alone.
    """
    photos, ids = sources.indexed(get_engine(DEFAULT_ENGINE)), sources.listing.ids

    def label() -> tuple[Array, Array]:
        copies, bursts = _same_fingerprint(catalog, ids), np.empty((0, 2), np.int64)
        if len(photos):
            candidates = _alike(photos, "vector", _candidates(photos), COPY_VECTORS)
            copies = np.vstack([copies, photos.places[_alike(photos, "codes", candidates, COPY_PATCHES)]])
            bursts = photos.places[_alike(photos, "vector", _moments_apart(catalog, photos), BURST_VECTORS)]
        return _components(len(ids), np.vstack([copies, bursts])), _components(len(ids), copies)

    return photos.truths(Group, label)


def identical(photos: Iterable[Photo]) -> list[list[int]]:
    """The sets among these photos whose files are the same byte for byte. Reads the files."""
    sets: list[list[Photo]] = []
    for photo in photos:
        if os.access(photo.path, os.R_OK):
            for twins in sets:
                if filecmp.cmp(twins[0].path, photo.path, shallow=False):
                    twins.append(photo)
                    break
            else:
                sets.append([photo])
    filecmp.clear_cache()
    return [[photo.id for photo in twins] for twins in sets if len(twins) > 1]


def _candidates(photos: Indexed) -> Array:
    """Pairs whose vectors fall on the same side of most of some random planes. Sorting by a few of those
    bits brings such pairs together, so each sorting compares a photo with only its next few."""
    random = np.random.default_rng(0)
    planes = random.standard_normal((photos.take("vector", np.arange(0)).shape[1], BITS), np.float32)
    signs = photos.compute("vector", lambda vectors: np.packbits(vectors @ planes > 0, axis=1))
    pairs = [np.empty((0, 2), np.int64)]
    for _ in range(SORTINGS):
        some_bits = signs[:, random.permutation(BITS // 8)[:8]].copy().view(np.uint64).ravel()
        order = np.argsort(some_bits, kind="stable")
        ordered = signs[order].view(np.uint64)
        for gap in range(1, WINDOW + 1):
            differing = np.bitwise_count(ordered[gap:] ^ ordered[:-gap]).sum(axis=1)
            near = np.flatnonzero(differing <= MOST_DIFFERING_BITS)
            pairs.append(np.sort([order[near], order[near + gap]], axis=0).T)
    keys = np.unique(np.vstack(pairs) @ [len(photos), 1])
    return np.stack(np.divmod(keys, len(photos)), axis=1)


def _alike(photos: Indexed, column: str, pairs: Array, least: float) -> Array:
    """The pairs whose values in a column have at least this mean cosine."""

    def kept() -> Iterator[Array]:
        yield pairs[:0]
        for start in range(0, len(pairs), PAIRS_AT_ONCE):
            some = pairs[start : start + PAIRS_AT_ONCE]
            first, second = (
                unit(photos.take(column, side).reshape(len(some), -1).astype(np.float32)) for side in some.T
            )
            yield some[np.einsum("ij,ij->i", first, second) >= least]

    return np.vstack(list(kept()))


def _moments_apart(catalog: Catalog, photos: Indexed) -> Array:
    """File times say only when a folder was copied."""
    [dated] = catalog.database.integers(
        ["id"], "photos WHERE taken_source IN ('metadata', 'sidecar', 'file name')"
    )
    timed = np.flatnonzero(np.isin(photos.listing.ids[photos.places], dated))
    taken = photos.listing.taken[photos.places[timed]]
    close = (taken[:-1] - taken[1:] <= BURST_SECONDS) & (taken[1:] % 86400 > 0)  # midnight means a day alone
    return np.stack([timed[:-1][close], timed[1:][close]], axis=1)


def _same_fingerprint(catalog: Catalog, ids: Array) -> Array:
    sql = """SELECT first, id FROM (SELECT id, min(id) OVER (PARTITION BY fingerprint) AS first FROM photos
        WHERE state = 'ok' AND fingerprint IS NOT NULL) WHERE first != id"""
    pairs = np.array(catalog.database.rows(sql), np.int64).reshape(-1, 2)
    order = np.argsort(ids)
    return order[np.searchsorted(ids, pairs[np.isin(pairs, ids).all(axis=1)], sorter=order)]


def _components(count: int, pairs: Array) -> Array:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(len(pairs), bool), tuple(pairs.T)), shape=(count, count))
    return connected_components(links, directed=False)[1]
