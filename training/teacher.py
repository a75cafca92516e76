"""SigLIP 2's vectors for the training photos, kept on disk because they take the longest."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import ImageOps
from tqdm import tqdm

from ssrdesk.arrays import Array, softmax
from ssrdesk.models import hub, siglip
from ssrdesk.passes.words import PROMPT
from training.photos import TrainingPhoto

SCALE = 100  # from cosines to log odds


class TeacherVectors:
    def __init__(self, photos: list[TrainingPhoto], folder: Path) -> None:
        self._folder = folder / hub.SIGLIP.build
        self._folder.mkdir(parents=True, exist_ok=True)
        if missing := [photo for photo in photos if not self._path(photo).exists()]:
            tower = siglip.VisionTower(hub.ensure_built(hub.SIGLIP))
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                done = pool.map(lambda photo: tower.vectors(photo.open()), missing)
                for photo, vectors in zip(tqdm(missing, "SigLIP 2"), done, strict=True):
                    np.save(self._path(photo), np.vstack(vectors).astype(np.float16))

    def __getitem__(self, photo: TrainingPhoto) -> tuple[Array, Array]:
        """The photo's vector and its patches' vectors."""
        vectors = np.load(self._path(photo)).astype(np.float32)
        return vectors[0], vectors[1:]

    def of_crops(self, crops: list[tuple[TrainingPhoto, Array]]) -> Array:
        """A vector for each box of a photo."""
        recipe = repr([(photo.name, edges.round(3).tolist()) for photo, edges in crops])
        path = self._folder / f"crops-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}.npy"
        if not path.exists():
            tower = siglip.VisionTower(hub.ensure_built(hub.SIGLIP))

            def vector(crop: tuple[TrainingPhoto, Array]) -> Array:
                picture = crop[0].open()
                left, top, right, bottom = crop[1] * np.tile(picture.size, 2)
                part = picture.crop((left - 2, top - 2, right + 2, bottom + 2))
                return tower.vectors(ImageOps.pad(part, (224, 224), color="grey"))[0]

            with ThreadPoolExecutor(os.cpu_count()) as pool:
                np.save(path, np.stack(list(tqdm(pool.map(vector, crops), "Crops", len(crops)))))
        return np.load(path)

    def text_vectors(self, prompts: list[str]) -> Array:
        path = self._folder / f"texts-{hashlib.sha256(repr(prompts).encode()).hexdigest()[:12]}.npy"
        if not path.exists():
            tower = siglip.TextTower(hub.ensure_built(hub.SIGLIP))
            np.save(path, np.stack([tower.vector(PROMPT.format(prompt)) for prompt in prompts]))
        return np.load(path)

    def chance_of_yes(self, question: dict[str, list[str]], vectors: Array) -> Array:
        """`question` has the prompts that mean `yes` and those that mean `no`."""
        answers = self.text_vectors(question["yes"] + question["no"])
        return softmax(SCALE * vectors @ answers.T)[..., : len(question["yes"])].sum(axis=-1)

    def _path(self, photo: TrainingPhoto) -> Path:
        return self._folder / f"{photo.name}.npy"
