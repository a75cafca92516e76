"""Rebuilds resources/sketch.toml:  python -m training.sketch DATA

Its weights are fitted so that drawings of the held-out photos find those photos among the others.
"""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from ssrdesk.arrays import Array
from ssrdesk.engines.registry import DEFAULT_ENGINE, get_engine
from ssrdesk.library import Library
from ssrdesk.query.model import Conjunct, Query
from ssrdesk.search.clues import Clues, DrawnBox, find_clues
from ssrdesk.search.scoring import Scorer
from ssrdesk.search.sketch import WEIGHTS, Sketch
from ssrdesk.search.snapshot import Snapshot
from ssrdesk.search.subjects.registry import SUBJECT_KINDS, vocabulary_of
from ssrdesk.store.store import Store
from training.boxes import box_photos
from training.command import read_command
from training.drawings import drawings_of
from training.photos import TrainingPhoto

DRAWINGS = 12  # of each photo
HOLDING = 0.7  # the share of rightly drawn boxes that are above the line
MAP_ONLY = {"typed thing": "typed or taught", "listed stuff": "mapped"}
NAMES = [(sort, clue) for sort, weights in WEIGHTS.items() for clue in weights if clue != "line"]


def main() -> None:
    options, photos = read_command("training.sketch", __doc__)
    scorer, cases = held_out_cases(photos, options.work)
    weights = fit_weights(scorer, cases)
    lines = ["# Written by `python -m training.sketch`. ssrdesk/search/clues.py says what each clue is."]
    for sort in WEIGHTS:
        lines += ["", f'["{sort}"]']
        lines += [f"{clue} = {round(weight, 2)}" for (of, clue), weight in weights.items() if of == sort]
    (options.out / "sketch.toml").write_text("\n".join(lines) + "\n", "utf-8")


def held_out_cases(photos: list[TrainingPhoto], work: Path) -> tuple[Scorer, list[tuple[int, Conjunct]]]:
    """A library of the held-out photos, and drawings, each with its photo's position in the listing."""
    folder, random = work / "held-out", np.random.default_rng(0)
    (folder / "photos").mkdir(parents=True, exist_ok=True)
    held = [pair for pair in zip(photos, box_photos(photos, work), strict=True) if pair[0].held_out]
    paths = [Path(shutil.copy2(photo.path, folder / "photos" / f"{photo.name}.jpg")) for photo, _ in held]
    with Library(folder) as library:
        library.add_folder(folder / "photos")
        library.set_words(True)
        library.indexer().run()
        ids = [library.photo_at(path).id for path in paths]
    store = Store(folder)
    scorer = Scorer(get_engine(DEFAULT_ENGINE), Snapshot(store), vocabulary_of(store), SUBJECT_KINDS)
    positions = map(scorer.snapshot.listing.ids.tolist().index, ids)
    return scorer, [
        (position, drawing)
        for position, (photo, boxes) in zip(positions, held, strict=True)
        for drawing in islice(drawings_of(photo, boxes, random), DRAWINGS)
        if len(drawing) > 1
    ]


def fit_weights(scorer: Scorer, cases: list[tuple[int, Conjunct]]) -> dict[tuple[str, str], float]:
    clues = np.zeros((len(cases), len(scorer.snapshot.listing.ids), len(NAMES)), np.float32)
    of_right_boxes: dict[str, list[Array]] = {sort: [] for sort in WEIGHTS}
    for case, (position, drawing) in enumerate(cases):
        for name, clue in Sketch(drawing, Query(fit=True), scorer).unmentioned().items():
            clues[case, :, NAMES.index(("drawing", name))] = clue
        for box, found in _clues(drawing, scorer, is_free=case % 3 == 2):
            columns = [NAMES.index((box.sort, name)) for name in found]
            clues[case][:, columns] += np.stack(list(found.values()), axis=1)
            of_right_boxes[box.sort].append(np.zeros(len(NAMES)))
            of_right_boxes[box.sort][-1][columns] = [clue[position] for clue in found.values()]
    fitted = _most_likely(clues, [position for position, _ in cases])
    lines = {
        (sort, "line"): np.quantile(rows @ fitted, 1 - HOLDING)
        for sort, rows in of_right_boxes.items()
        if rows
    }
    return {name: float(value) for name, value in [*zip(NAMES, fitted, strict=True), *lines.items()]}


def _clues(drawing: Conjunct, scorer: Scorer, is_free: bool) -> Iterator[tuple[DrawnBox, Clues]]:
    """With `is_free`, boxes do without the list, to stand in for the icons that have only a map."""
    for group in Sketch(drawing, Query(fit=True), scorer).rivals():
        boxes = list(group.values())
        if is_free and all(box.sort in MAP_ONLY for box in boxes):
            boxes = [replace(box, sort=MAP_ONLY[box.sort], things=None) for box in boxes]
        yield from zip(boxes, (found.clues for found in find_clues(boxes)), strict=True)


def _most_likely(clues: Array, right: list[int]) -> Array:
    """The weights under which a softmax over the photos gives the right ones most."""
    weights = torch.zeros(len(NAMES), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=80, line_search_fn="strong_wolfe")
    clues -= clues.mean(axis=1, keepdims=True)

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        error = torch.nn.functional.cross_entropy(torch.from_numpy(clues) @ weights, torch.tensor(right))
        total = error + 3e-4 * weights.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    logits = torch.from_numpy(clues) @ weights.detach()
    error = torch.nn.functional.cross_entropy(logits, torch.tensor(right))
    print(f"Right photo first: {np.mean(logits.argmax(1).numpy() == right):.3f}. Log loss: {error:.3f}")
    return weights.detach().numpy()


if __name__ == "__main__":
    main()
