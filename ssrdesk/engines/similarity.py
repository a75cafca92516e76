from ssrdesk.arrays import sigmoid, unit
import numpy as np


def subject_truth(photos, like, unlike):
    q = unit(np.mean([r["vector"] for r in like], axis=0))
    return sigmoid(10 * (photos.compute("vector", lambda v: v @ q) - 0.4))
