"""Section 3.1: one SVM for each SSR against the rest, and the statistics of Table 1."""

import numpy as np
from sklearn.svm import SVC

from ssrdesk.arrays import Array
from ssrdesk.engines.ssr_svm.detection import fold, kernel, svm_outputs

C = 100


def fit_svms(points: Array, classes: Array) -> tuple[Array, Array]:
    """The (classes, 67, 67) folded SVMs, and how many support vectors each has."""
    points = points.astype(np.float64)
    gram = kernel(points, points)
    svms = [SVC(C=C, kernel="precomputed").fit(gram, classes == each) for each in np.unique(classes)]
    forms = [fold(points[svm.support_], svm.dual_coef_[0], svm.intercept_[0]) for svm in svms]
    return np.stack(forms), np.array([len(svm.support_) for svm in svms])


def statistics(
    forms: Array, supports: Array, trained_on: Array, points: Array, classes: Array
) -> dict[str, Array]:
    """The rows of Table 1, with a value for each SSR. `points` and `classes` are the test regions'."""
    positive = classes[:, None] == np.arange(len(forms))
    errors = ((svm_outputs(points, forms) > 0) != positive).sum(axis=0)
    return {
        "Num. pos. trg.": np.bincount(trained_on),
        "Num. sup. vec.": supports,
        "Num. pos. test": positive.sum(axis=0),
        "Num. errors": errors,
        "Error (%)": 100 * errors / len(points),
    }
