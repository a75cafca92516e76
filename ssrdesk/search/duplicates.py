"""Copies and bursts, found without comparing all pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from ssrdesk.arrays import Array, unit
from ssrdesk.engines.registry import DEFAULT_ENGINE, get_engine
from ssrdesk.memo import Memo
from ssrdesk.photos.unreadable import UnreadablePhoto
from ssrdesk.search.snapshot import Snapshot
from ssrdesk.store.catalog import Catalog
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.previews import Previews
from ssrdesk.store.records import Listing
from ssrdesk.store.store import Store

BITS, SORTINGS, WINDOW = 256, 24, 4
MOST_DIFFERING_BITS = 46  # of a candidate's 256: a cosine of about 0.85
COPY_VECTORS, COPY_PATCHES = 0.85, 0.86  # the least cosines of a near copy: as a whole, and patch by patch
BURST_SECONDS, BURST_VECTORS = 3, 0.7
PAIRS_AT_ONCE = 500
MOST_DISAPPOINTMENTS = 4  # for each photo: to the network, every page of text is like every other
_LOOKED_AT = Memo(200_000)  # by two frame keys, which no other pictures will ever have


class Group(NamedTuple):
    kind: Literal["copies", "burst"]
    ids: tuple[int, ...]  # newest first


def find_groups(snapshot: Snapshot) -> list[Group]:
    group_of, copy_of = duplicate_labels(snapshot)
    members: dict[int, list[int]] = {}
    for position in np.flatnonzero(np.bincount(group_of)[group_of] > 1).tolist():
        members.setdefault(group_of[position], []).append(position)
    return [
        Group(
            "copies" if len(set(copy_of[positions])) == 1 else "burst",
            tuple(snapshot.listing.ids[positions].tolist()),
        )
        for positions in members.values()
    ]


def duplicate_labels(snapshot: Snapshot) -> tuple[Array, Array]:
    """For each photo of the listing, a number that it shares with its group, and one with its copies.

    Photos that the default engine has not reached are grouped only with files that are the same.
    """
    store, listing = snapshot.store, snapshot.listing
    photos = snapshot.indexed(get_engine(DEFAULT_ENGINE), ["vector", "codes"])

    def label() -> tuple[Array, Array]:
        copies, bursts = _same_files(store, listing), np.empty((0, 2), np.int64)
        if len(photos):
            candidates = _alike(photos, "vector", _candidates(photos), COPY_VECTORS)
            likely = photos.positions[_alike(photos, "codes", candidates, COPY_PATCHES)]
            copies = np.vstack([copies, _confirmed(store.previews, listing, likely, copies)])
            moments = _moments_apart(store.catalog, photos)
            bursts = photos.positions[_alike(photos, "vector", moments, BURST_VECTORS)]
        count = len(listing.ids)
        return _components(count, np.vstack([copies, bursts])), _components(count, copies)

    # Reading a file tells more of it, and need change neither the listing nor the table.
    read_so_far = hash(store.catalog.selections.unread().tobytes()), store.previews.version()
    return photos.planes((Group, read_so_far), label)


def _confirmed(previews: Previews, listing: Listing, likely: Array, known: Array) -> Array:
    """Those of the likely pairs whose previews show one picture, as far as it takes to link each group."""
    from scipy.cluster.hierarchy import DisjointSet

    from ssrdesk.photos import likeness
    from ssrdesk.photos.decode import PREVIEW_SIDE, open_preview

    def is_copy(first_key: int, second_key: int) -> bool:
        first, second = (previews.get(key) or b"" for key in (first_key, second_key))
        if first == second:  # as when only their metadata differs
            return not likeness.is_plain(open_preview(first, grey_within=likeness.COMPARING_SIZE[0]))
        return likeness.is_copy(*(open_preview(each, grey_within=PREVIEW_SIDE) for each in (first, second)))

    groups, confirmed = DisjointSet(np.unique(np.vstack([likely, known])).tolist()), []
    for first, second in known.tolist():
        groups.merge(first, second)
    disappointments: Counter[int] = Counter()
    for first, second in likely.tolist():
        if (
            groups.connected(first, second)
            or min(disappointments[first], disappointments[second]) >= MOST_DISAPPOINTMENTS
        ):
            continue
        one, other = listing.frame_keys[[first, second]].tolist()
        with suppress(UnreadablePhoto):  # no preview yet
            if _LOOKED_AT((one, other), partial(is_copy, one, other)):
                groups.merge(first, second)
                confirmed.append((first, second))
            else:
                disappointments.update([first, second])
    return np.array(confirmed, np.int64).reshape(-1, 2)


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
    """The pairs whose values in a column have at least this mean cosine, the most alike first."""

    def cosines() -> Iterator[Array]:
        yield np.empty(0)
        for start in range(0, len(pairs), PAIRS_AT_ONCE):
            some = pairs[start : start + PAIRS_AT_ONCE]
            first, second = (
                unit(photos.take(column, side).reshape(len(some), -1).astype(np.float32)) for side in some.T
            )
            yield np.einsum("ij,ij->i", first, second)

    found = np.concatenate(list(cosines()))
    return pairs[np.argsort(-found, kind="stable")[: np.count_nonzero(found >= least)]]


def _moments_apart(catalog: Catalog, photos: Indexed) -> Array:
    """File times say only when a folder was copied."""
    dated = catalog.selections.dated_by_their_files()
    timed = np.flatnonzero(np.isin(photos.listing.ids[photos.positions], dated))
    taken = photos.listing.taken[photos.positions[timed]]
    close = (taken[:-1] - taken[1:] <= BURST_SECONDS) & (taken[1:] % 86400 > 0)  # midnight means a day alone
    return np.stack([timed[:-1][close], timed[1:][close]], axis=1)


def _same_files(store: Store, listing: Listing) -> Array:
    alike, ids = store.catalog.files.sharing_fingerprints(), listing.ids
    undigested = {file.fingerprint for file in alike if not file.digest}  # from catalog format 1
    sets: dict[object, list[int]] = defaultdict(list)
    for file in alike:
        if file.fingerprint not in undigested:
            sets[file.digest].append(file.item_id)
        elif preview := store.previews.get(file.frame_key):
            sets[file.fingerprint, hash(preview)].append(file.item_id)
    pairs = np.array([(same[0], other) for same in sets.values() for other in same[1:]], np.int64).reshape(
        -1, 2
    )
    order = np.argsort(ids)
    return order[np.searchsorted(ids, pairs[np.isin(pairs, ids).all(axis=1)], sorter=order)]


def _components(count: int, pairs: Array) -> Array:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(len(pairs), bool), tuple(pairs.T)), shape=(count, count))
    return connected_components(links, directed=False)[1]
