"""Search by words and typed icons, with the real towers."""

import shutil

import pytest
from PIL import Image

from ssrdesk.errors import UserError
from ssrdesk.query.model import Query
from tests.helpers import matching, ranked, run, stems, write_photo

FLOWERS = {"flower", "flower-left", "flower-right"}


@pytest.mark.parametrize(
    ("words", "best"),
    [
        ("an espresso on a red saucer", "coffee"),
        ("A WOMAN IN A SPACE SUIT", "astronaut"),
        ("ein rotes Motorrad in der Garage", "motorcycle"),
        ("cohete en la plataforma de lanzamiento", "rocket"),
        ("中国的宝塔", "pagoda"),
    ],
)
def test_words_in_many_languages(words_library, words, best):
    assert matching(words_library, words=words) == {best}


@pytest.mark.parametrize("words", ["a giraffe in the savanna", "qwxzv", "'; DROP TABLE photos; -- \"%"])
def test_words_that_nothing_matches(words_library, words):
    assert matching(words_library, words=words) == set()
    assert len(ranked(words_library, words=words)) == 11


def test_a_typed_icon_has_a_place_and_mixes_with_the_others(words_library):
    assert ranked(words_library, '"kitten"@right and Foliage:Floral')[0] == "flower-left"
    assert matching(words_library, '"orange flower"@right and "cat"@left') == {"flower-right"}
    assert matching(words_library, 'Foliage:Floral and not "cat"') == {"flower"}
    assert matching(words_library, '"espresso" or People:Face') == {"coffee", "astronaut"}


def test_words_layout_and_examples_in_one_query(words_library, sample_folder):
    found = matching(
        words_library, "Animal@left", words="a flower", like=(sample_folder / "flower-left.jpg",)
    )
    assert found == {"flower-right"}


def test_a_typed_icon_says_when_words_are_off(library):
    with pytest.raises(UserError, match="index --words"):
        ranked(library, '"red car"@left')


def test_only_photos_that_the_words_pass_has_reached_count_as_searched(library):
    library.set_words(True)
    assert library.passes()["words"].seconds > 0
    results = library.search(Query(words="an espresso"))
    assert (results.searched, results.total) == (0, 11)
    assert matching(library, words="pagoda") == {"pagoda"}  # by its name
    library.indexer().run()
    assert (library.passes()["words"].seconds, library.search(Query(words="an espresso")).searched) == (0, 11)


@pytest.fixture
def annotated(library, tmp_path):
    xmp = """<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">
    <dc:description><rdf:Alt><rdf:li xml:lang="x-default">Zoë’s birthday in 東京都</rdf:li>
    </rdf:Alt></dc:description>
    <dc:subject><rdf:Bag><rdf:li>Grandma</rdf:li></rdf:Bag></dc:subject></rdf:Description></rdf:RDF></x:xmpmeta>"""
    plain = write_photo(tmp_path / "more/Italy 2019/IMG_0042.jpg", 1)
    Image.open(plain).save(tmp_path / "more/party.jpg", xmp=xmp.encode())
    shutil.copy(plain, tmp_path / "more/cathedral.jpg")
    library.add_folder(tmp_path / "more")
    library.indexer().run()
    return library


def test_without_words_the_box_matches_icon_names_captions_tags_and_file_names(annotated):
    assert matching(annotated, words="ZOE birthday") == {"party"}
    assert matching(annotated, words="grandma 東京") == {"party"}
    assert matching(annotated, words="img_0042") == matching(annotated, words="italy") == {"IMG_0042"}
    assert matching(annotated, words="face") == {"astronaut"}
    assert matching(annotated, words="a cat with flowers") == FLOWERS - {"flower"}
    assert "cathedral" not in matching(annotated, words="cat")
    assert matching(annotated, words="004") == matching(annotated, words="*") == set()


def test_index_words_says_what_it_will_take(library_folder):
    assert "for every 1,000 photos" in run(library_folder, "index", "--words").stderr
    assert stems(run(library_folder, "search", "--words", "an espresso", "--json").stdout) == ["coffee"]


def test_examples_still_end_where_the_matches_end_with_words_on(words_library, sample_folder):
    assert matching(words_library, like=(sample_folder / "cat.jpg",)) <= FLOWERS
    assert matching(words_library, like=(sample_folder / "rocket.jpg",)) <= {"astronaut"}
