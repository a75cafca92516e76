import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from ssrdesk.engines.ssr_svm.engine import FACE, SsrSvmEngine
from ssrdesk.errors import UserError
from ssrdesk.library import Library, Mark
from ssrdesk.query.expression import parse_layout
from ssrdesk.query.model import Box, Query
from tests.helpers import names, run

ENGINE = "ssr-svm"
FLOWER = Box(0.3, 0.25, 0.65, 0.8)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, sample_folder):
    """The samples, and a portrait with the flower above the cat."""
    folder = shutil.copytree(sample_folder, tmp_path_factory.mktemp("ssr-svm") / "photos")
    Image.open(folder / "flower-left.jpg").transpose(Image.Transpose.TRANSPOSE).save(
        folder / "flower-top.jpg"
    )
    with Library(folder.parent / "library") as library:
        library.add_folder(folder)
        library.indexer(engine=ENGINE).run()
    return folder


@pytest.fixture
def library(tmp_path, folder):
    with Library(shutil.copytree(folder.parent / "library", tmp_path / "library")) as library:
        yield library


def scores(library, layout="", **parts):
    results = library.search(Query(parse_layout(layout) if layout else (), **parts), ENGINE)
    return dict(zip(names(library, results.ids), results.scores.tolist(), strict=True))


def first(library, layout="", **parts):
    return next(iter(scores(library, layout, **parts)))


@pytest.mark.parametrize("size", [(1, 1), (1024, 3), (256, 384), (384, 256)])
def test_every_block_sums_to_one_whatever_the_photo(size):
    engine = SsrSvmEngine()
    row = engine.describe(Image.new("RGB", size))
    assert {name: each.shape for name, each in row.items()} == {
        c.name: c.shape for c in engine.schema.columns
    }
    for column in ("blocks", "ninths", "map"):
        assert row[column].sum(axis=0, dtype=int) == pytest.approx(255, abs=13)


def test_the_cascade_decides_where_faces_are(folder):
    engine = SsrSvmEngine()
    faces = engine.describe(Image.open(folder / "astronaut.jpg"))["ninths"][FACE]
    assert faces.argmax() == 1 and faces[1] > 50
    assert not engine.describe(Image.open(folder / "flower.jpg"))["ninths"][FACE].any()


def test_drawn_queries(library):
    assert first(library, "People:Face@top") == "astronaut"
    assert first(library, "Sky@top-right and not Sky@bottom") == "pagoda"


def test_a_superclass_is_the_maximum_of_its_children(library):
    assert scores(library, "Sky@top") == scores(library, "Sky:Clear@top or Sky:Cloudy@top or Sky:Blue@top")


def test_icons_that_are_not_the_papers_are_refused(library):
    with pytest.raises(UserError, match="ssr-svm engine cannot find the icon Water:Sea"):
        scores(library, "Water:Sea@all")


def test_examples(library, folder, tmp_path):
    copy = tmp_path / "copy.png"
    Image.open(folder / "coffee.jpg").resize((500, 333)).save(copy)
    assert first(library, like=(copy,)) == first(library, like=(copy,), similar="layout") == "coffee"
    assert list(scores(library, unlike=(copy,)))[-1] == "coffee"
    cat = (folder / "cat.jpg",)
    assert scores(library, like=cat, unlike=(copy,))["coffee"] < scores(library, like=cat)["coffee"]


def test_a_taught_icon_is_found_in_its_place_either_way_up(library, folder):
    library.teach("dahlia", [Mark(folder / "flower.jpg", FLOWER)], ENGINE)
    left, right = scores(library, "dahlia@0,0.34,0.33,0.66"), scores(library, "dahlia@0.67,0.34,1,0.66")
    above = scores(library, "dahlia@0.34,0,0.66,0.33")
    assert left["flower-left"] > 0.5 > left["flower-right"]
    assert right["flower-right"] > 0.5 > right["flower-left"]
    assert above["flower-top"] > 0.5 > scores(library, "dahlia@bottom")["flower-top"]
    assert scores(library, "dahlia@all")["grass"] == 0


def test_a_wrong_example_is_ruled_out(library, folder):
    library.teach("dahlia", [Mark(folder / "flower.jpg", FLOWER)], ENGINE)
    before = scores(library, "dahlia@all")["coffee"]
    library.teach("dahlia", [Mark(folder / "coffee.jpg", right=False)], ENGINE)
    assert scores(library, "dahlia@all")["coffee"] < before / 2


def test_teaching_revises_the_index_by_eq_4_and_deleting_restores_it(library, folder):
    before = scores(library, "Foliage@centre")
    library.teach("dahlia", [Mark(folder / "flower.jpg", FLOWER)], ENGINE)
    found, during = scores(library, "dahlia@centre"), scores(library, "Foliage@centre")
    assert during == pytest.approx({name: before[name] * (1 - found[name]) for name in before}, abs=0.005)
    assert during["flower"] < before["flower"]
    library.delete_icon("dahlia")
    assert scores(library, "Foliage@centre") == before


def test_an_example_is_revised_as_the_library_is(library, folder, tmp_path):
    library.teach("dahlia", [Mark(folder / "flower.jpg", FLOWER)], ENGINE)
    copy = shutil.copy(folder / "flower-top.jpg", tmp_path / "copy.jpg")
    assert scores(library, like=(copy,))["flower-top"] == pytest.approx(1, abs=0.01)


def test_explain(library, folder, tmp_path):
    regions = {
        each.icon.name: each.anchor for each in library.icon_map(folder / "pagoda.jpg", ENGINE).regions()
    }
    assert regions["Sky:Clear"][1] < 0.5 < regions["Foliage:Green"][1]
    done = run(
        tmp_path / "library",
        "explain",
        folder / "pagoda.jpg",
        "--engine",
        ENGINE,
        "--out",
        tmp_path / "map.png",
    )
    assert done.returncode == 0 and np.asarray(Image.open(tmp_path / "map.png")).any()


def test_indexing_does_not_import_scikit_learn():
    script = """
import sys
from PIL import Image
from ssrdesk.engines.registry import get_engine
get_engine("ssr-svm").describe(Image.new("RGB", (90, 60)))
sys.exit("sklearn" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
