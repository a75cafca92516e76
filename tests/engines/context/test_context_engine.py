import numpy as np
import pytest
from PIL import Image

from ssrdesk.engines.registry import get_engine
from ssrdesk.errors import UserError
from ssrdesk.library import Library
from ssrdesk.query.model import Query
from tests.helpers import names, run

SKY, GRASS, DARK, MAGENTA = (105, 155, 225), (85, 140, 40), (8, 8, 8), (250, 0, 250)
SCENES = {
    "meadow": (SKY, GRASS),
    "field": (SKY, GRASS, GRASS),
    "lawn": (GRASS,),
    "cave": (DARK,),
    "card": (MAGENTA,),
}


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    """Level bands of colour. The grass is rough."""
    folder, random = tmp_path_factory.mktemp("scenes"), np.random.default_rng(0)
    for name, bands in SCENES.items():
        shape = (132 // len(bands), 192, 1)
        rows = [np.add(band, random.normal(0, 30 * (band == GRASS), shape)) for band in bands]
        Image.fromarray(np.vstack(rows).clip(0, 255).astype(np.uint8)).save(folder / f"{name}.png")
    return folder


@pytest.fixture(scope="module")
def library(scenes, tmp_path_factory):
    with Library(tmp_path_factory.mktemp("context")) as library:
        library.add_folder(scenes)
        library.indexer(engine="context").run()
        yield library


def matches(library, **parts):
    results = library.search(Query(**parts), "context")
    assert results.searched == len(SCENES)
    assert ((results.scores >= 0) & (results.scores <= 1)).all()
    return set(names(library, results.ids[: results.matches]))


def test_a_match_has_all_the_keywords(library):
    assert matches(library, keywords=("tree_grass",)) == {"meadow", "field", "lawn"}
    assert matches(library, keywords=("Sky", "tree_grass")) == {"meadow", "field"}
    assert matches(library, keywords=("shading",)) == {"cave"}


def test_an_example_stands_for_its_content(library, scenes):
    assert matches(library, like=(scenes / "meadow.png",)) == {"field"}
    assert matches(library, like=(scenes / "lawn.png", scenes / "card.png")) == {"meadow", "field"}
    assert matches(library, like=(scenes / "meadow.png", scenes / "cave.png")) == {"field"}


def test_what_only_unwanted_examples_have_must_be_absent(library, scenes):
    assert matches(library, like=(scenes / "lawn.png",), unlike=(scenes / "meadow.png",)) == set()
    assert matches(library, unlike=(scenes / "lawn.png",)) == {"cave", "card"}


def test_what_it_cannot_answer_it_refuses(library, scenes):
    with pytest.raises(UserError, match=r"no keyword 'dog'.*shading"):
        matches(library, keywords=("dog",))
    with pytest.raises(UserError, match="none of its categories"):
        matches(library, like=(scenes / "card.png",))
    with pytest.raises(UserError, match="cannot compare layouts"):
        matches(library, like=(scenes / "lawn.png",), similar="layout")


def test_the_map_shows_where_the_regions_are(library, scenes):
    icon_map = library.icon_map(scenes / "meadow.png", "context")
    assert [icon_map.icons[i].name for i in icon_map.labels(64, 64)[[8, 56], 32]] == ["sky", "tree_grass"]


def test_explain_draws_an_unknown_region(scenes, tmp_path):
    out = tmp_path / "card.png"
    done = run(tmp_path / "library", "explain", scenes / "card.png", "--engine", "context", "--out", out)
    assert done.stdout.split() == ["UNKNOWN", "100%"]
    assert Image.open(out).width == 1000


@pytest.mark.parametrize("size", [(1, 1), (1024, 1), (1, 1024), (384, 256)])
def test_any_shape_of_noise_fills_a_row(size):
    engine = get_engine("context")
    row = engine.describe(Image.fromarray(np.random.default_rng(0).integers(0, 256, size, np.uint8)))
    for column in engine.schema.columns:
        assert row[column.name].shape == column.shape
        assert np.isfinite(row[column.name]).all()
