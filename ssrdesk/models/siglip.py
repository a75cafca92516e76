"""SigLIP 2: photos, their patches and texts as unit vectors in one space."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ssrdesk.arrays import Array, unit
from ssrdesk.models.runtime import Network, cut_patches

if TYPE_CHECKING:
    from PIL import Image

GRID, PATCH, WIDTH = 14, 16, 768
TEXT_LENGTH = 64
VISION_GRAPH, TEXT_GRAPH = "vision.onnx", "text.onnx"
TOKEN_TABLE, TOKENIZER = "tokens.f16", "tokenizer.model"


class VisionTower:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder / VISION_GRAPH)

    def vectors(self, photo: "Image.Image") -> tuple[Array, Array]:
        """The photo's vector (WIDTH,) and its patches' (GRID², WIDTH)."""
        patches = cut_patches(photo, GRID, PATCH, "BILINEAR") * 2 - 1
        vectors = unit(self._network(patches.reshape(GRID**2, -1))[0])
        return vectors[0], vectors[1:]


class TextTower:
    def __init__(self, folder: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        self._network = Network(folder / TEXT_GRAPH, threads=min(4, os.cpu_count() or 1))
        self._tokenizer = SentencePieceProcessor(model_proto=(folder / TOKENIZER).read_bytes())
        # Mapped, so that only the rows of a text's own tokens are ever read.
        self._table = np.memmap(folder / TOKEN_TABLE, np.float16, "r").reshape(-1, WIDTH)

    def tokens(self, text: str) -> list[int]:
        """The model was trained on lower-case texts, padded to one length."""
        tokens = [*self._tokenizer.encode(text.lower())[: TEXT_LENGTH - 1], self._tokenizer.eos_id()]
        return tokens + [self._tokenizer.pad_id()] * (TEXT_LENGTH - len(tokens))

    def vector(self, text: str) -> Array:
        return unit(self._network(self._table[self.tokens(text)].astype(np.float32))[0])
