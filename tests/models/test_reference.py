"""Holds the graphs that ssrdesk builds against the publishers' own implementations."""

import numpy as np
import pytest
from PIL import Image

from ssrdesk.arrays import unit
from ssrdesk.models import dino, hub, siglip

torch = pytest.importorskip("torch", reason="the reference needs the torch extra")
transformers = pytest.importorskip("transformers", reason="the reference needs the torch extra")


def reference(model):
    return transformers.AutoModel.from_pretrained(model.repository, revision=model.revision).eval()


def pixels(photo, side, resample, mean, deviation):
    values = (np.asarray(photo.resize((side, side), resample)) / 255 - mean) / deviation
    return torch.tensor(values, dtype=torch.float32).permute(2, 0, 1)[None]


def cosines(ours, theirs):
    return (unit(ours) * unit(theirs.detach().numpy())).sum(axis=-1)


@pytest.fixture
def photos(sample_folder):
    return [Image.open(sample_folder / f"{name}.jpg") for name in ("astronaut", "pagoda", "coffee")]


def test_dino(photos):
    ours, theirs = dino.Dino(hub.ensure_built(hub.DINO)), reference(hub.DINO)
    for photo in photos:
        given = pixels(photo, 168, Image.Resampling.BICUBIC, [0.485, 0.456, 0.406], [0.229, 0.224, 0.225])
        expected, features = theirs(given, output_hidden_states=True), ours.features(photo)
        assert cosines(features.whole, expected.last_hidden_state[0, 0]) > 0.98
        assert cosines(features.patches, expected.last_hidden_state[0, 1:]).mean() > 0.98
        middle = theirs.layernorm(expected.hidden_states[dino.MIDDLE_BLOCK])[0, 1:]
        assert cosines(features.middle, middle).mean() > 0.98


@pytest.fixture(scope="module")
def siglip_reference():
    return reference(hub.SIGLIP)


def test_siglip_vision_tower(photos, siglip_reference):
    ours, theirs = siglip.VisionTower(hub.ensure_built(hub.SIGLIP)), siglip_reference.vision_model
    for photo in photos:
        with torch.no_grad():
            expected = theirs(pixels(photo, 224, Image.Resampling.BILINEAR, 0.5, 0.5))
            each_patch_alone = theirs.head(expected.last_hidden_state[0, :, None])
        whole, patches = ours.vectors(photo)
        assert cosines(whole, expected.pooler_output[0]) > 0.99
        assert cosines(patches, each_patch_alone).mean() > 0.95


@pytest.mark.parametrize("text", ["a Red car", "Geburtstagskuchen mit Kerzen", "海辺の犬 🐕", "word " * 200])
def test_siglip_text_tower(text, siglip_reference, siglip_tokenizer):
    ours = siglip.TextTower(hub.ensure_built(hub.SIGLIP))
    tokens = siglip_tokenizer(text.lower(), padding="max_length", max_length=64, truncation=True)["input_ids"]
    assert ours.tokens(text) == tokens
    assert (
        cosines(ours.vector(text), siglip_reference.text_model(torch.tensor([tokens])).pooler_output[0])
        > 0.999
    )


@pytest.fixture(scope="module")
def siglip_tokenizer():
    return transformers.AutoTokenizer.from_pretrained(hub.SIGLIP.repository, revision=hub.SIGLIP.revision)
