import numpy as np
import pytest
from sklearn.svm import SVC

from ssrdesk.engines.similarity import nearest_layout
from ssrdesk.engines.ssr_svm import detection, maps, queries
from ssrdesk.engines.ssr_svm.revised import revise
from ssrdesk.query.model import WHOLE, Box
from ssrdesk.store.derived import as_plane


def test_there_are_26_ssrs_in_8_superclasses():
    assert (len(detection.SSRS), len({ssr.parent for ssr in detection.SSRS})) == (26, 8)


@pytest.mark.parametrize(
    ("outputs", "expected"),
    [
        ([0.1, -0.1, 0], [1, 0, 0]),
        ([np.log(2), -0.1, np.log(6)], [0.25, 0, 0.75]),
        ([0, -np.log(2), -np.log(2)], [0.5, 0.25, 0.25]),
    ],
    ids=["one positive", "two positive", "none positive"],
)
def test_eq_1(outputs, expected):
    assert detection.classification_vector(np.array(outputs)) == pytest.approx(expected)


def test_eq_2_and_the_kernel():
    y, z = np.zeros((2, 1, 66))
    y[0, :2], z[0, :2] = (3, 4), (4, 3)  # a colour cosine of 24/25
    y[0, 6:9], z[0, 6:9] = (1, 2, 2), (-7, 0, 0)  # a texture cosine of -1/3
    mean, deviation = np.arange(66), np.arange(1, 67)
    points = [detection.embed(each * deviation + mean, mean, deviation) for each in (y, z)]
    assert detection.kernel(*points).item() == pytest.approx(((24 / 25 - 1 / 3) / 2 + 1) ** 2)


def test_the_folded_form_agrees_with_the_svm():
    points = detection.embed(np.random.default_rng(0).normal(size=(120, 66)), 0, 1)
    known, unseen = points[:80], points[80:]
    svm = SVC(C=100, kernel="poly", degree=2, gamma=1, coef0=1).fit(known[:, :66], known[:, 0] > 0.1)
    form = detection.fold(known[svm.support_], svm.dual_coef_[0], svm.intercept_[0])
    assert detection.svm_outputs(unseen, form[None])[:, 0] == pytest.approx(
        svm.decision_function(unseen[:, :66]), abs=1e-4
    )


def test_a_window_yields_only_to_a_more_confident_one_over_it():
    small = np.array([[[0.6, 0.4], [0.9, 0.1], [0.5, 0.5]], [[0.8, 0.2], [0.5, 0.5], [0.75, 0.25]]])
    large = np.array([[[0.2, 0.8], [0.3, 0.7]]])
    expected = [[[0.2, 0.8], [0.9, 0.1], [0.3, 0.7]], [[0.8, 0.2], [0.2, 0.8], [0.75, 0.25]]]
    assert maps.reconcile([small, large]).tolist() == expected


def test_reconciliation_agrees_with_the_papers_loop():
    random = np.random.default_rng(0)
    detections = [random.dirichlet(np.ones(3), (7 - i, 9 - i)) for i in range(5)]
    plain = [each.copy() for each in detections]
    for r in (3, 2, 1, 0):
        for p, q in np.ndindex(plain[r].shape[:2]):
            over = plain[r + 1][max(p - 1, 0) : p + 1, max(q - 1, 0) : q + 1].reshape(-1, 3)
            if plain[r][p, q].max() < over.max():
                plain[r][p, q] = max(over, key=max)
    assert np.array_equal(maps.reconcile(detections), plain[0])


def test_eq_3():
    rdm = np.array([[1, 0, 0.5, 0.5], [1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 1, 1]])[..., None]
    assert maps.aggregate(rdm, 2, 2)[..., 0] == pytest.approx(np.array([[0.75, 0.25], [0, 1]]))


def test_eq_3_splits_a_node_between_two_blocks():
    assert maps.aggregate(np.array([[[0], [0.6], [0.9]]]), 1, 2).ravel() == pytest.approx([0.2, 0.8])


def test_eq_4():
    assert maps.add_detector(np.array([0.6, 0.4]), np.array([0.25])) == pytest.approx([0.45, 0.3, 0.25])


def test_eq_4_for_one_icon_after_another():
    index, found = np.array([[255], [0]], np.uint8), np.array([[85], [51]], np.uint8)
    assert revise(index, found).ravel().tolist() == [136, 0, 68, 51]


@pytest.mark.parametrize(
    ("index", "expected"), [([0.3, 0.6, 0.1], [0.6, 0.2, 0.2]), ([0, 1.0, 0], [0.4, 0.2, 0.4])]
)
def test_eq_5(index, expected):
    assert maps.replace_detector(np.array(index), 1, np.array([0.2])) == pytest.approx(expected)


class Blocks:
    """(photos, classes, blocks) bytes, offered as the store offers them."""

    def __init__(self, photos):
        self.photos = np.array(photos, np.uint8)

    def compute(self, column, function):
        return function(as_plane(self.photos)).ravel()[: len(self.photos)]


FIRST, SECOND, THIRD = [[255, 0], [0, 255]], [[204, 153], [51, 102]], [[0, 255], [255, 0]]


def test_eq_6():
    photos = Blocks([FIRST, SECOND, THIRD])
    assert nearest_layout(photos, [photos.photos[0]]) == pytest.approx([1, 1 - (0.4 + 1.2) / 4, 0])


def test_eq_6_with_block_weights():
    photos = Blocks([FIRST, SECOND, THIRD])
    assert nearest_layout(photos, [photos.photos[0]], np.array([3, 1])) == pytest.approx([1, 0.7, 0])


def test_eq_7():
    photos = Blocks([FIRST, SECOND, THIRD])
    assert nearest_layout(photos, list(photos.photos[[0, 2]])) == pytest.approx([1, 0.6, 1])


def test_an_unwanted_example_lowers_only_what_is_nearer_to_it():
    assert queries.without_unlike(np.array([0.6, 0.5, 0.2]), np.array([0.5, 0.7, 0.9])) == pytest.approx(
        [0.6, 0.3, 0]
    )


@pytest.mark.parametrize(
    ("box", "blocks"),
    [
        (WHOLE, list(range(9))),
        (Box.cell(1, 2), [5]),
        (Box(0, 0, 0.5, 1), [0, 3, 6]),
        (Box(0, 0, 0.51, 0.333), [0, 1]),
        (Box(0.3, 0.6, 0.4, 0.8), [7]),
    ],
    ids=["all", "a cell", "exactly half", "over half", "half of none"],
)
def test_the_blocks_of_eq_14(box, blocks):
    assert queries.covered_blocks(box).tolist() == blocks


@pytest.mark.parametrize(("classes", "expected"), [([0], 0.4), ([1], 0.2), ([0, 1], 0.4), ([1, 2], 0.2)])
def test_eq_8_9_and_14(classes, expected):
    index = np.full((1, 3, 9), 85, np.uint8)
    index[0, :, :3] = [[255, 51, 0], [0, 0, 153], [0, 51, 0]]
    assert queries.term_truth(as_plane(index), classes, Box(0, 0, 1, 0.4))[0, 0] == pytest.approx(expected)
