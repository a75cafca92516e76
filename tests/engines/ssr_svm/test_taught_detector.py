import numpy as np
import pytest
from PIL import Image
from skimage import data
from sklearn.svm import LinearSVC

from ssrdesk.engines.ssr_svm import detection, features, taught


@pytest.mark.parametrize("portrait", [False, True])
def test_windows_pooled_from_bytes_are_near_those_from_pixels(portrait):
    pixels = data.coffee().swapaxes(0, 1) if portrait else data.coffee()
    windows = features.window_features(features.normalise_size(Image.fromarray(pixels)))
    for pooled, exact in zip(taught.unpack(taught.pack(windows[0])), windows[::2], strict=True):
        exact = exact[::2, ::2].swapaxes(0, 1) if portrait else exact[::2, ::2]
        assert (np.abs(pooled - exact).mean(axis=(0, 1)) < 0.05 * exact.std(axis=(0, 1))).all()


def test_the_solver_agrees_with_liblinear():
    random = np.random.default_rng(0)
    points = np.c_[random.normal(size=(60, 2)), np.ones(60)]
    labels = np.sign(points[:, 0] * points[:, 1] + 0.3 * random.normal(size=60))
    products = np.einsum("ni,nj->nij", points, points).reshape(60, -1)
    reference = LinearSVC(C=taught.C, fit_intercept=False, dual=False, tol=1e-10).fit(products, labels)
    gram = detection.kernel(points, points)
    assert gram @ taught.fit_svm(gram, labels) == pytest.approx(
        reference.decision_function(products), abs=1e-3
    )
