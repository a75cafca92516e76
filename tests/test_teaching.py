import shutil

import pytest

from ssrdesk.errors import UserError
from ssrdesk.library import Library, Mark
from ssrdesk.query.expression import parse_layout
from ssrdesk.query.model import Box, Filters, Query
from tests.helpers import matching, names, ranked, run, stems

CATS = {"cat", "flower-left", "flower-right"}


@pytest.fixture
def taught(library, sample_folder):
    library.teach("Our Chelsea", [Mark(sample_folder / "flower-left.jpg", Box(0.5, 0, 1, 1))])
    return library


def test_a_taught_icon_reaches_the_library_without_indexing(taught):
    assert taught.vocabulary().find("our chelsea").taught
    assert matching(taught, "our chelsea") == CATS
    assert matching(taught, "Our Chelsea@left and Foliage:Floral@right") == {"flower-right"}
    assert matching(taught, "Foliage:Floral and not Our Chelsea") == {"flower"}
    assert matching(taught, words="chelsea") == set()


def test_it_reaches_photos_that_come_later(taught, sample_folder, tmp_path):
    matching(taught, "Our Chelsea")
    (tmp_path / "more").mkdir()
    shutil.copy(sample_folder / "cat.jpg", tmp_path / "more/later.jpg")
    taught.add_folder(tmp_path / "more")
    taught.indexer().run()
    assert matching(taught, "Our Chelsea") == CATS | {"later"}


def test_a_wrong_result_refines_it(library, sample_folder):
    library.teach("Chelsea", [Mark(sample_folder / "flower-left.jpg", Box(0, 0.1, 0.75, 0.9))])
    assert "flower" in matching(library, "Chelsea")
    library.teach(
        "chelsea", [Mark(sample_folder / "flower.jpg", right=False), Mark(sample_folder / "cat.jpg")]
    )
    assert matching(library, "Chelsea") == CATS
    assert [example.right for example in library.taught_examples("Chelsea")] == [True, False, True]


def test_it_survives_a_deleted_cache_and_deleted_examples(library, library_folder, sample_folder, tmp_path):
    example = shutil.copy(sample_folder / "cat.jpg", tmp_path / "example.jpg")
    library.teach("Chelsea", [Mark(example, Box(0.1, 0.1, 0.8, 0.9))])
    before = ranked(library, "Chelsea")
    library.close()
    example.unlink()
    shutil.rmtree(library_folder / "cache")
    with Library(library_folder) as reopened:
        reopened.indexer().run()
        assert ranked(reopened, "Chelsea") == before


def test_a_damaged_plane_is_made_again(taught, library_folder):
    before = ranked(taught, "Our Chelsea")
    [plane] = library_folder.glob("cache/index/*/derived-*/*.npz")
    plane.write_bytes(plane.read_bytes()[:200])
    with Library(library_folder) as other:
        assert ranked(other, "Our Chelsea") == before


def test_rename_and_delete(taught, library_folder):
    taught.rename_icon("our chelsea", "Mieze")
    assert matching(taught, "Mieze") == CATS
    taught.delete_icon("MIEZE")
    assert not list(library_folder.glob("cache/index/*/derived-*"))
    with pytest.raises(UserError, match="no icon named"):
        ranked(taught, "Mieze")


def test_the_last_right_example_stays(taught):
    [example] = taught.taught_examples("Our Chelsea")
    with pytest.raises(UserError, match="last right example"):
        taught.forget_example(example.id)


@pytest.mark.parametrize("name", ["", "sky", "Tom and Jerry", "a@b", "Water:Sea", "x" * 41])
def test_a_name_that_could_not_be_searched_for_is_refused(library, sample_folder, name):
    with pytest.raises(UserError):
        library.teach(name, [Mark(sample_folder / "cat.jpg")])
    assert not any(icon.taught for icon in library.vocabulary())


def test_one_unreadable_example_teaches_nothing(library, sample_folder, tmp_path):
    with pytest.raises(UserError, match="Cannot read"):
        library.teach("Chelsea", [Mark(sample_folder / "cat.jpg"), Mark(tmp_path / "nowhere.jpg")])
    assert library.vocabulary().get("Chelsea") is None


def test_teach_on_the_command_line(library_folder, sample_folder, tmp_path):
    example = shutil.copy(sample_folder / "motorcycle.jpg", tmp_path / "me@home.jpg")
    assert (
        run(library_folder, "teach", "Bike", "--engine", "dino", f"{example}@0.1,0.2,0.95,0.9").returncode
        == 0
    )
    assert stems(run(library_folder, "search", "--layout", "bike@all", "--json").stdout) == ["motorcycle"]
    assert run(library_folder, "icons").stdout.splitlines()[-1] == "Bike"
    assert run(library_folder, "teach", "Bike", "--delete").returncode == 0
    assert "Bike" not in run(library_folder, "icons").stdout


def test_saved_searches_and_category_filters_outlast_a_rename(taught, sample_folder):
    query = Query(parse_layout("Our Chelsea@left"), filters=Filters(category="our chelsea"))
    active, before = taught.vocabulary().by_ids(query), taught.search(query)
    taught.searches.save("Hers", query)
    taught.rename_icon("Our Chelsea", "Mieze")
    taught.teach("Our Chelsea", [Mark(sample_folder / "motorcycle.jpg")])  # another takes the name
    saved = dict(taught.searches.all())["Hers"]
    assert saved == Query(parse_layout("Mieze@left"), filters=Filters(category="Mieze"))
    assert taught.vocabulary().by_names(active) == saved
    assert set(names(taught, before.ids)) == CATS
    assert taught.search(active).ids.tolist() == taught.search(saved).ids.tolist() == before.ids.tolist()
