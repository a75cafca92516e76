import numpy as np
import onnxruntime
import pytest
from PIL import Image

from ssrdesk.arrays import unit
from ssrdesk.errors import UserError
from ssrdesk.models import dino, hub, runtime, siglip


@pytest.fixture
def photo(sample_folder):
    return Image.open(sample_folder / "coffee.jpg")


def test_the_graphs_for_a_gpu_agree_with_the_int8_ones(photo, monkeypatch):
    def vectors():
        patches = dino.Dino(hub.ensure_built(hub.DINO)).features(photo).patches
        return unit(patches), siglip.TextTower(hub.ensure_built(hub.SIGLIP)).vector("a cup")

    on_cpu = vectors()
    monkeypatch.setattr(runtime, "GPUS", (runtime.CPU,))  # the processor stands in for one
    for ours, theirs in zip(vectors(), on_cpu, strict=True):
        assert (ours * theirs).sum(axis=-1).mean() > 0.98
        assert not np.array_equal(ours, theirs)


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_gpu_that_is_offered_but_does_not_work_leaves_the_cpu(photo, monkeypatch):
    expected = dino.Dino(hub.ensure_built(hub.DINO)).features(photo).whole
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["DmlExecutionProvider", runtime.CPU])
    assert np.array_equal(dino.Dino(hub.DINO.folder).features(photo).whole, expected)


def test_a_damaged_model_gets_a_message(tmp_path):
    (tmp_path / dino.GRAPH).write_text("cut")
    with pytest.raises(UserError, match="Delete that folder"):
        dino.Dino(tmp_path)
