"""Rebuilds resources/keyblocks.safetensors:  python -m training.keyblocks DATA"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans

from ssrdesk.arrays import Array
from ssrdesk.engines.baselines.keyblock import KEYBLOCKS, TRAINED_FOR, blocks
from ssrdesk.engines.context.pixels import working_pixels
from ssrdesk.engines.weights import save_weights
from training.photos import TrainingPhoto, find_photos

BLOCKS_FROM_A_PHOTO = 25


def fit_keyblocks(photos: list[TrainingPhoto]) -> Array:
    """The generalised Lloyd algorithm, which is k-means."""
    random = np.random.default_rng(0)
    sample = [random.choice(blocks(working_pixels(photo.open())), BLOCKS_FROM_A_PHOTO) for photo in photos]
    return KMeans(KEYBLOCKS, max_iter=40, random_state=0).fit(np.concatenate(sample)).cluster_centers_


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.keyblocks", description=__doc__)
    parser.add_argument("data", type=Path, help="holds SET/images")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "resources")
    options = parser.parse_args()
    if not (photos := find_photos(options.data, [])):
        parser.error(f"{options.data} has no SET/images")
    arrays = {"keyblocks": fit_keyblocks(photos).astype(np.float16)}
    save_weights(options.out, "keyblocks", arrays, TRAINED_FOR)


if __name__ == "__main__":
    main()
