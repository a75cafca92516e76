"""Real photos through the real network."""

import shutil
from datetime import date

import numpy as np
import pytest
from PIL import Image, ImageDraw

from ssrdesk.errors import UserError
from ssrdesk.query.expression import parse_layout
from ssrdesk.query.model import Filters, Query, Term
from tests.helpers import matching, names, ranked

FLOWERS = {"flower", "flower-left", "flower-right"}


def test_no_query_gives_every_photo_newest_first(library):
    dates = [photo.taken for photo in library.photos(library.search(Query()).ids)]
    assert len(dates) == 11
    assert dates == sorted(dates, reverse=True)


@pytest.mark.parametrize(
    ("layout", "best"),
    [
        ("People:Face", "astronaut"),
        ("Animal:Cat", "cat"),
        ("Interior:China", "coffee"),
        ("Vehicle@centre", "motorcycle"),
        ("Sky@top-right and Building@left", "pagoda"),
        ("Foliage:Floral@left and Animal@right", "flower-left"),
        ("Foliage:Floral@right and Animal@left", "flower-right"),
    ],
)
def test_the_best_photo_for_a_layout(library, layout, best):
    assert ranked(library, layout)[0] == best


def test_not_and_or(library):
    assert matching(library, "Foliage:Floral") == FLOWERS
    assert matching(library, "Foliage:Floral and not Animal:Cat") == {"flower"}
    assert matching(library, "Foliage:Floral or People:Face") == FLOWERS | {"astronaut"}
    assert matching(library, "Water:Pool") == set()


def test_results_are_sorted_and_the_matches_end_at_a_half(library):
    results = library.search(Query(parse_layout("Animal@left")))
    assert (np.diff(results.scores) <= 0).all()
    assert results.scores[results.matches - 1] >= 0.5 > results.scores[results.matches]


def test_a_rectangle_is_not_snapped_to_thirds(library):
    def score(right):
        results = library.search(Query(parse_layout(f"Foliage:Floral@0.2,0.2,{right},0.8")))
        return results.scores[names(library, results.ids).index("flower-left")]

    assert score(0.6) > score(0.61) > score(0.62)


def test_not_people_excludes_a_small_figure(library, sample_folder, tmp_path):
    scene = Image.open(sample_folder / "pagoda.jpg")
    figure, outline = Image.open(sample_folder / "astronaut.jpg"), Image.new("L", (512, 512))
    ImageDraw.Draw(outline).ellipse((150, 15, 300, 190), 255)
    ImageDraw.Draw(outline).polygon(
        [(180, 170), (270, 170), (350, 240), (365, 511), (15, 511), (25, 250)], 255
    )
    scene.paste(figure.resize((80, 80)), (500, 347), outline.resize((80, 80)))  # a hundredth of the photo
    (tmp_path / "more").mkdir()
    scene.save(tmp_path / "more/visited.jpg")
    library.add_folder(tmp_path / "more")
    library.indexer().run()
    assert {"pagoda", "visited"} <= matching(library, "Building")
    assert {"pagoda", "visited"} & matching(library, "Building and not People") == {"pagoda"}


def test_examples_find_their_subject_and_are_left_out(library, sample_folder):
    found = ranked(library, like=(sample_folder / "cat.jpg",))
    assert set(found[:2]) == {"flower-left", "flower-right"}
    assert "cat" not in found


def test_an_example_from_outside_the_library(library, sample_folder, tmp_path):
    Image.open(sample_folder / "coffee.jpg").rotate(10).save(tmp_path / "outside.png")
    assert matching(library, like=(tmp_path / "outside.png",)) == {"coffee"}


def test_unrelated_examples_each_get_their_matches(library, sample_folder, tmp_path):
    copies = tuple(
        shutil.copy(sample_folder / f"{name}.jpg", tmp_path / name) for name in ("rocket", "coffee")
    )
    assert matching(library, like=copies) == {"rocket", "coffee"}


def test_an_unwanted_example_lowers_what_is_like_it(library, sample_folder, tmp_path):
    cat, flower = (shutil.copy(sample_folder / f"{name}.jpg", tmp_path / name) for name in ("cat", "flower"))
    like = (sample_folder / "flower-left.jpg",)
    assert ranked(library, like=like, unlike=(cat,)).index("flower") < ranked(
        library, like=like, unlike=(cat,)
    ).index("cat")
    assert "flower" not in matching(library, like=like, unlike=(flower,))
    assert "cat" not in matching(library, unlike=(cat,))


def test_similar_layout_tells_mirror_images_apart_where_similar_subject_does_not(
    library, sample_folder, tmp_path
):
    like = (shutil.copy(sample_folder / "flower-left.jpg", tmp_path / "example.jpg"),)
    assert set(ranked(library, like=like)[:2]) == {"flower-left", "flower-right"}
    by_layout = ranked(library, like=like, similar="layout")
    assert by_layout[0] == "flower-left"
    assert by_layout.index("flower-right") > by_layout.index("cat")


def test_the_parts_of_a_query_combine(library, sample_folder):
    assert matching(library, "Animal@right", keywords=("flower",)) == {"flower-left"}
    assert ranked(library, "Foliage:Floral@right", like=(sample_folder / "cat.jpg",))[0] == "flower-right"


def test_filters(library, sample_folder, tmp_path):
    [flower] = [photo for photo in library.photos() if photo.path.stem == "flower"]
    assert matching(library, "Foliage:Floral", filters=Filters(until=flower.taken.date())) == {"flower"}
    assert matching(library, filters=Filters(since=flower.taken.date())) == FLOWERS
    assert matching(library, filters=Filters(since=date.min, until=date.max, folder=sample_folder)) >= FLOWERS
    assert matching(library, filters=Filters(folder=tmp_path)) == set()
    assert matching(library, filters=Filters(rating=1)) == set()


def test_the_icon_map_says_what_is_where(library, sample_folder):
    places = {
        each.icon.name: each.anchor for each in library.icon_map(sample_folder / "flower-left.jpg").regions()
    }
    assert places["Foliage:Floral"][0] < 0.5 < places["Animal:Cat"][0]


def test_a_query_past_the_limit_is_refused(library):
    with pytest.raises(UserError, match="at most 100 terms"):
        library.search(Query(((Term("Sky"),) * 101,)))


def test_matches_can_be_sorted_by_date_with_the_weaker_ones_below(library):
    query = Query(parse_layout("Foliage:Floral"))
    newest, oldest = (
        names(library, library.search(query, order=order).ids) for order in ("newest", "oldest")
    )
    assert newest[:3] == oldest[2::-1] == ["flower-right", "flower-left", "flower"]
    assert newest[3:] == oldest[3:] == ranked(library, "Foliage:Floral")[3:]


def test_reasons_give_each_parts_truth_and_add_up_to_the_score(library, sample_folder):
    query = Query(parse_layout("Animal@left and not Sky or People"), like=(sample_folder / "flower.jpg",))
    results = library.search(query)
    reasons = library.reasons(query, results.ids[0])
    labels = [("Animal", 0), ("not Sky", 0), ("People", 1), ("Examples", None)]
    assert [(reason.label, reason.conjunct) for reason in reasons] == labels
    animal, no_sky, people, examples = (reason.truth for reason in reasons)
    assert min(max(min(animal, no_sky), people), examples) == pytest.approx(results.scores[0])


@pytest.mark.parametrize("name", ["flower-left", "pagoda", "astronaut", "coffee"])
def test_a_photos_own_layout_finds_it(library, sample_folder, name):
    results = library.search(Query((library.layout_of(sample_folder / f"{name}.jpg"),)))
    assert results.matches
    assert names(library, results.ids[:1]) == [name]
