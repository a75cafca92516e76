"""Rebuilds resources/ssr_svm.safetensors and prints Table 1:  python -m training.ssr_svm DATA"""

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.ssr_svm.detection import SSRS, TRAINED_FOR, embed, svm_outputs
from ssrdesk.engines.ssr_svm.features import normalise_size
from ssrdesk.engines.weights import save_weights
from training.command import read_command
from training.labels import label_photos
from training.ssr_svm.regions import Region, candidates, choose, region_features
from training.ssr_svm.svms import fit_svms, statistics
from training.teacher import TeacherVectors
from training.views import plan_views, view_features
from training.votes import teacher_votes

BACKGROUND = 2000  # training regions that ship, as the negative examples of a taught icon


def main() -> None:
    options, photos = read_command("training.ssr_svm", __doc__)
    features = view_features(photos, plan_views(photos), options.work)
    votes = teacher_votes(photos, TeacherVectors(photos, options.work), features)
    labels, by_people = label_photos(photos, votes, features.patches)
    sizes = (normalise_size(photo.open()).size for photo in photos)
    regions = choose(
        [each for i, size in enumerate(sizes) for each in candidates(i, size, labels[i], by_people[i])]
    )
    learned = {region.ssr for region in regions if not is_for_testing(region)}
    if missing := [ssr.name for i, ssr in enumerate(SSRS) if i not in learned]:
        raise SystemExit(f"the photos have too little of {', '.join(missing)}")
    arrays = train(regions, region_features(photos, regions))
    save_weights(options.out, "ssr_svm", arrays, TRAINED_FOR)


def is_for_testing(region: Region) -> bool:
    """A third, as in the paper. No photo gives regions to both sides."""
    return region.photo % 3 == 0


def train(regions: list[Region], z: Array) -> dict[str, Array]:
    classes, test = np.array([region.ssr for region in regions]), np.array([*map(is_for_testing, regions)])
    mean, deviation = z[~test].mean(axis=0), z[~test].std(axis=0)
    points = embed(z, mean, deviation)
    forms, supports = fit_svms(points[~test], classes[~test])

    masked, photos = sum(region.masked for region in regions), len({region.photo for region in regions})
    print(f"{len(regions)} regions of {photos} photos: {masked} from masks, {test.sum()} kept for testing")
    print(
        "With model-labelled regions:", *sorted({SSRS[each.ssr].name for each in regions if not each.masked})
    )
    for name, row in statistics(forms, supports, classes[~test], points[test], classes[test]).items():
        least, most = (f"{row[i]:.1f} ({SSRS[i].name})" for i in (row.argmin(), row.argmax()))
        print(f"{name:16}min. {least:28}max. {most:28}avg. {row.mean():.1f}")
    right = svm_outputs(points[test], forms).argmax(axis=1) == classes[test]
    print(f"The highest output is the right SSR's for {right.mean():.1%} of the test regions")

    background = np.random.default_rng(0).permutation(z[~test])[:BACKGROUND]
    return {"mean": mean, "deviation": deviation, "forms": forms, "background": background.astype(np.float16)}


if __name__ == "__main__":
    main()
