import numpy as np
import pytest
from PIL import Image

from ssrdesk.engines.registry import get_engine
from ssrdesk.errors import UserError
from ssrdesk.library import Library
from ssrdesk.query.model import Query
from tests.helpers import names


@pytest.fixture(scope="module", params=["cto", "histogram", "coherence", "keyblock"])
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def search(engine, sample_folder, tmp_path_factory):
    """From a query's parts to the names of the matches and of the rest."""
    with Library(tmp_path_factory.mktemp(engine)) as library:
        library.add_folder(sample_folder)
        library.indexer(engine=engine).run()

        def search(**parts):
            results = library.search(Query(**parts), engine)
            assert ((results.scores >= 0) & (results.scores <= 1)).all()
            found = names(library, results.ids)
            return found[: results.matches], found[results.matches :]

        yield search


@pytest.fixture
def copy_of(sample_folder, tmp_path):
    def copy_of(name):
        Image.open(sample_folder / f"{name}.jpg").reduce(2).save(tmp_path / f"{name}.png")
        return tmp_path / f"{name}.png"

    return copy_of


def test_each_example_finds_its_original(search, copy_of):
    matches, rest = search(like=(copy_of("coffee"), copy_of("rocket")))
    assert set(matches[:2]) == {"coffee", "rocket"}
    assert "grass" in rest


def test_a_photo_nearer_to_an_unwanted_example_falls_below_the_cut(search, copy_of):
    like = (copy_of("cat"), copy_of("flower-left").with_stem("part"))
    Image.open(copy_of("flower-left")).crop((10, 5, 350, 195)).save(like[1])
    assert "flower-left" in search(like=like)[0]
    matches, rest = search(like=like, unlike=(copy_of("flower-left"),))
    assert matches[0] == "cat"
    assert "flower-left" in rest


def test_unwanted_examples_alone_put_their_like_last(search, copy_of):
    matches, rest = search(unlike=(copy_of("coffee"),))
    assert rest[-1] == "coffee"
    assert "grass" in matches


def test_keywords_are_refused(search, engine):
    with pytest.raises(UserError, match=f"{engine} engine cannot search by keyword"):
        search(keywords=("sky",))


@pytest.mark.parametrize("size", [(1, 1), (1024, 1), (1, 1024)])
def test_any_shape_of_photo_fills_a_row(engine, size):
    row = get_engine(engine).describe(Image.new("L", size, 90))
    for column in get_engine(engine).schema.columns:
        assert row[column.name].shape == column.shape
        assert np.isfinite(row[column.name]).all()
