"""Query by multiple examples: by what the photos are of, or by what is where in them."""

import numpy as np

from ssrdesk.arrays import Array, best, sigmoid, unit
from ssrdesk.engines.space import Space
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.rows import TILE

RELATED = -0.03  # the cosine above which examples are taken to be of one subject
NEIGHBOURS, NEIGHBOUR_WEIGHT = 8, 0.7
UNLIKE_WEIGHT = 0.15
SAME_PHOTO = 0.97
GOOD_MATCHES = 20  # the middle one of the best so many says how alike photos get in this library
# For each way of comparing: the least likeness of a match, the part of a good match's that it must reach,
# and the steepness with which likeness beyond that becomes truth.
WEAKEST_SUBJECT, SUBJECT_SHARE, SUBJECT_STEEPNESS = 0.25, 0.55, 8
WEAKEST_LAYOUT, LAYOUT_SHARE, LAYOUT_STEEPNESS = 0.45, 0.75, 12
FULL_NEIGHBOURHOOD = 0.3  # the sum of the neighbours' weights from which they count in full


def subject_truth(space: Space, like: Array, unlike: Array) -> Array:
    """`like` and `unlike` are (n, width) vectors in `space`; one of them may be empty."""
    if not len(like):
        return 1 - subject_truth(space, unlike, like)
    subjects = _subjects(like)
    for cosines, subject in zip(space.cosines(subjects).T, subjects, strict=True):
        subject += NEIGHBOUR_WEIGHT * _neighbourhood(space, cosines, like, unlike)
    if len(unlike):
        subjects -= UNLIKE_WEIGHT * unlike.mean(axis=0)
    cosines = space.cosines(np.vstack([unit(subjects), unlike])).T
    liked, disliked = cosines[: len(subjects)], cosines[len(subjects) :]
    margins = np.max([each - _cut(each, WEAKEST_SUBJECT, SUBJECT_SHARE) for each in liked], axis=0)
    if len(unlike):  # a photo falls by how much nearer it is to an unwanted example than to the subject
        margins -= np.maximum(disliked.max(axis=0) - liked.max(axis=0), 0)
    return sigmoid(SUBJECT_STEEPNESS * margins)


def layout_truth(photos: Indexed, like: list[Array], unlike: list[Array]) -> Array:
    """Each example is its (icons, blocks) bytes, as in the `blocks` column."""
    if not like:
        return 1 - layout_truth(photos, unlike, like)
    liked = nearest_layout(photos, like)
    margins = liked - _cut(liked, WEAKEST_LAYOUT, LAYOUT_SHARE)
    if unlike:
        margins = np.minimum(margins, liked - nearest_layout(photos, unlike))
    return sigmoid(LAYOUT_STEEPNESS * margins)


def nearest_layout(photos: Indexed, examples: list[Array], weights: Array | None = None) -> Array:
    """Eq. 7, the best of the examples, over Eq. 6. Histograms that each sum to one are as near by city
    block distance as they intersect, and an intersection need only read the bins that the example has.
    The blocks count evenly, or by their `weights`."""

    def intersection(example: Array) -> Array:
        icons, in_blocks = np.nonzero(example)

        def total(bins: Array) -> Array:
            return bins.sum(axis=-2, dtype=np.uint32) if weights is None else weights[in_blocks] @ bins

        # Spelled out, because NumPy's `minimum` is many times slower against a value that it must repeat.
        limits = example[icons, in_blocks, None].repeat(TILE, axis=1)

        def shared(blocks: Array) -> Array:
            return np.stack([total(np.minimum(tile[icons, in_blocks], limits)) for tile in blocks])

        return photos.compute("blocks", shared) / total(example[icons, in_blocks, None]).astype(np.float32)

    return np.max([intersection(example) for example in examples], axis=0)


def _subjects(examples: Array) -> Array:
    """The mean of each group of related examples, joining the two nearest groups while any are related."""
    groups = [[i] for i in range(len(examples))]
    while True:
        means = np.stack([examples[group].mean(axis=0) for group in groups])
        likeness = np.triu(means @ means.T - RELATED, 1)
        first, second = np.unravel_index(likeness.argmax(), likeness.shape)
        if likeness[first, second] <= 0:
            return unit(means)
        groups[first] += groups.pop(second)


def _neighbourhood(space: Space, cosines: Array, like: Array, unlike: Array) -> Array:
    """The best matches say more about the subject than a few examples can. Weak ones say nothing."""
    nearest = best(cosines, NEIGHBOURS + len(like))
    vectors, weights = space.photos(nearest), np.maximum(cosines[nearest] - WEAKEST_SUBJECT / 2, 0) ** 2
    weights[(vectors @ np.vstack([like, unlike]).T).max(axis=1) > SAME_PHOTO] = 0
    return unit(weights @ vectors) * min(1, weights.sum() / FULL_NEIGHBOURHOOD)


def _cut(likeness: Array, weakest: float, share: float) -> float:
    """Where matches end: at a share of what good matches reach. The very best are the examples."""
    good = np.sort(likeness[best(likeness, GOOD_MATCHES)])
    return max(weakest, share * float(good[len(good) // 2 - 1]))
