import numpy as np
import pytest
from PIL import Image

from ssrdesk.engines.dino import colours
from ssrdesk.query.definitions import COLOURS

EVERYDAY = {"navy": "blue", "skyblue": "blue", "darkred": "red", "gold": "yellow", "olivedrab": "green"}
EVERYDAY |= {"hotpink": "pink", "indigo": "purple", "tan": "brown", "ivory": "white", "dimgray": "grey"}


@pytest.mark.parametrize(
    ("paint", "name"), [*((swatch, name) for name, swatch in COLOURS.items()), *EVERYDAY.items()]
)
def test_a_paint_gets_its_name(paint, name):
    shares = colours.pixel_colours(Image.new("RGB", (60, 60), paint)).mean(axis=(0, 1))
    assert list(COLOURS)[shares.argmax()] == name
    assert shares.sum() == pytest.approx(1, abs=1e-3)


def test_packing_keeps_each_share_to_a_step():
    shares = np.random.default_rng(0).dirichlet(np.full(len(COLOURS), 0.2), 50).T
    for name, wanted in zip(COLOURS, shares, strict=True):
        assert colours.unpack(colours.pack(shares), name) == pytest.approx(wanted, abs=0.07)
