"""Drawings read with fit, colours and counts, on pictures put together from the sample photos."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from ssrdesk.errors import UserError
from ssrdesk.library import Library, Mark
from ssrdesk.query.expression import parse_layout
from ssrdesk.query.model import Box, Count, Filters, Query
from tests.helpers import by_name, matching, names, ranked, run, stems

TALL_LEFT, SMALL_RIGHT = "0.04,0.3,0.36,1", "0.7,0.62,0.88,1"
TALL_RIGHT, SMALL_LEFT, TALL_MIDDLE = "0.64,0.3,0.96,1", "0.12,0.62,0.3,1", "0.36,0.3,0.68,1"
FIGURES = {
    "tall-small": [TALL_LEFT, SMALL_RIGHT],
    "small-tall": [SMALL_LEFT, TALL_RIGHT],
    "three": [TALL_LEFT, TALL_MIDDLE, SMALL_RIGHT],
    "one": [TALL_LEFT],
}
TWO_PEOPLE = f"People@{TALL_LEFT} and People@{SMALL_RIGHT}"


def with_figures(folder, boxes, swap_colours=False):
    scene, figure = Image.open(folder / "pagoda.jpg"), Image.open(folder / "astronaut.jpg")
    outline = Image.new("L", figure.size)
    ImageDraw.Draw(outline).ellipse((150, 15, 300, 190), 255)
    ImageDraw.Draw(outline).polygon(
        [(180, 170), (270, 170), (350, 240), (365, 511), (15, 511), (25, 250)], 255
    )
    if swap_colours:  # her suit, from orange to blue
        figure.paste(Image.merge("RGB", figure.split()[::-1]).crop((0, 200, 512, 512)), (0, 200))
    for box in boxes:
        x0, y0, x1, y1 = (np.array(box.split(","), float) * np.tile(scene.size, 2)).astype(int).tolist()
        part, mask = (each.resize((x1 - x0, y1 - y0), box=(15, 10, 365, 512)) for each in (figure, outline))
        scene.paste(part, (x0, y0), mask)
    return scene


@pytest.fixture(scope="module")
def album_folder(tmp_path_factory, samples_with_words, sample_folder):
    folder = tmp_path_factory.mktemp("sketches")
    (folder / "photos").mkdir()
    for name, boxes in FIGURES.items():
        with_figures(sample_folder, boxes).save(folder / f"photos/{name}.jpg")
    with_figures(sample_folder, [TALL_RIGHT], swap_colours=True).save(folder / "photos/in-blue.jpg")
    Image.open(sample_folder / "cat.jpg").resize((300, 400)).save(folder / "photos/upright-cat.jpg")
    with Library(shutil.copytree(samples_with_words, folder / "library")) as library:
        library.add_folder(folder / "photos")
        library.indexer().run()
    return folder / "library"


@pytest.fixture
def album(tmp_path, album_folder):
    with Library(shutil.copytree(album_folder, tmp_path / "album")) as library:
        yield library


def texts(library, layout, name, **parts):
    return [
        each.text for each in library.reasons(Query(parse_layout(layout), **parts), by_name(library)[name].id)
    ]


@pytest.mark.parametrize("name", FIGURES)
def test_place_size_and_number_pick_out_one_photo(album, name):
    layout = " and ".join(f"People@{box}" for box in FIGURES[name])
    assert ranked(album, layout, fit=True)[0] == name
    assert name in matching(album, layout, fit=True)


def test_a_close_up_has_people_in_both_boxes_but_does_not_fit_them(album):
    assert "astronaut" in matching(album, f"People@{TALL_LEFT} and People@{TALL_MIDDLE}")
    assert not {"astronaut", "pagoda", "cat"} & matching(album, TWO_PEOPLE, fit=True)


def test_two_boxes_are_two_things(album):
    query = Query(parse_layout(f"People@{TALL_LEFT} and Adult@{TALL_LEFT}"), fit=True)
    first, second = sorted(album.reasons(query, by_name(album)["one"].id), key=lambda each: -each.truth)
    assert (first.holds, second.holds) == (True, False)
    assert first.found.x0 == pytest.approx(0.04, abs=0.08)
    assert second.found != first.found


def test_every_box_adds_evidence_even_when_one_is_misremembered(album):
    assert ranked(album, f"{TWO_PEOPLE} and Dog@0.4,0.7,0.6,1", fit=True)[0] == "tall-small"


def test_fit_works_with_not_and_or(album):
    crossed = f"People@{TALL_LEFT} and not People@{SMALL_RIGHT}"
    assert matching(album, crossed, fit=True) & set(FIGURES) == {"one"}
    either = f"{TWO_PEOPLE} or Motorcycle@0.15,0.15,0.95,0.9"
    assert set(ranked(album, either, fit=True)[:2]) == {"tall-small", "motorcycle"}


def test_fit_works_with_typed_and_taught_icons(album, sample_folder):
    album.teach("Bloom", [Mark(sample_folder / "flower.jpg", Box(0.27, 0.2, 0.7, 0.85))])
    for icon in ("Bloom", '"dahlia"'):
        assert ranked(album, f"{icon}@0.02,0.15,0.45,0.85", fit=True)[0] == "flower-left"
        assert ranked(album, f"{icon}@0.55,0.15,0.98,0.85", fit=True)[0] == "flower-right"
        assert ranked(album, f"orange {icon}@0.27,0.2,0.7,0.85", fit=True)[0] == "flower"
        assert "flower" in matching(album, f"orange {icon}") - matching(album, f"blue {icon}")
    assert ranked(album, '"mug"@0.28,0.05,0.7,0.75', fit=True)[0] == "coffee"


def test_the_frames_shape_counts(album):
    for shape, best in (("portrait", "upright-cat"), ("landscape", "cat")):
        assert ranked(album, "Cat@0.02,0.02,0.95,1", fit=True, shape=shape)[0] == best


def test_a_drawing_with_no_box_keeps_its_plain_meaning(album):
    plain = Query(parse_layout("Cat and not People"))
    assert (album.search(plain).scores == album.search(replace(plain, fit=True)).scores).all()


def test_a_photos_own_layout_finds_it(album):
    photos = by_name(album)
    for name in [*FIGURES, "astronaut", "coffee", "motorcycle", "pagoda", "flower-left"]:
        results = album.search(Query((album.layout_of(photos[name].path),), fit=True))
        assert (names(album, results.ids)[0], results.matches > 0) == (name, True)


def test_counts(album):
    assert matching(album, "2 People") == {"tall-small", "small-tall"}
    assert matching(album, "3+ People") == {"three"}
    assert matching(album, "1 People") & {*FIGURES, "astronaut", "cat"} == {"one", "astronaut"}
    assert matching(album, "2 People@0,0,0.66,1") == {"three"}
    assert matching(album, "0 People") == matching(album, "not People") >= {"pagoda", "cat"}
    assert not matching(album, "5+ People")


@pytest.mark.parametrize(
    ("layout", "message"),
    [("2 Sky", "Sky cannot be counted"), ('2 "idea"', "cannot be counted"), ("99 People", "at most 12")],
)
def test_what_cannot_be_counted_is_refused(album, layout, message):
    with pytest.raises(UserError, match=message):
        ranked(album, layout)


def test_colours(album):
    assert matching(album, "blue People") == {"in-blue"}
    assert "in-blue" not in matching(album, "orange People")
    assert ranked(album, f"blue People@{TALL_RIGHT}", fit=True)[0] == "in-blue"
    assert ranked(album, "orange@0.55,0.3,0.95,0.7")[0] == "flower-right"
    assert ranked(album, "Colour:Blue@top")[0] == "rocket"
    assert not matching(album, "purple Foliage:Floral")


@pytest.mark.parametrize(("icon", "best"), [("Cup", "coffee"), ("Motorcycle", "motorcycle")])
def test_everyday_things_need_no_words(library, icon, best):
    assert matching(library, icon) == {best}


def test_why_is_in_plain_words(album):
    assert texts(album, "Dog@left and People@right and People@left", "one") == [
        "no dog here",
        "no people here, only elsewhere",
        "people here",
    ]
    assert texts(album, "not People and 2 People and green People", "one") == [
        "people in the photo, which is not wanted",
        "people: fewer than 2 in the photo",
        "people in the photo, but not in green",
    ]
    assert texts(album, "People@0.14,0.7,0.24,0.9", "one", fit=True) == ["people here, but larger"]


def test_a_category_is_its_icon_over_the_whole_photo(album):
    drawn, listed = Query(parse_layout("People")), Query(filters=Filters(category="People"))
    results = album.search(drawn)
    assert album.search(listed).ids.tolist() == results.ids[: results.matches].tolist()


def test_a_saved_search_keeps_fit_count_and_colour_through_a_rename(album, sample_folder):
    album.teach("Bloom", [Mark(sample_folder / "flower.jpg")])
    album.searches.save("Mine", Query(parse_layout("0 red Bloom@left"), fit=True, shape="portrait"))
    album.rename_icon("Bloom", "Dahlia")
    saved = dict(album.searches.all())["Mine"]
    [term] = saved.terms
    assert (saved.fit, saved.shape, term.icon, term.colour, term.count) == (
        True,
        "portrait",
        "Dahlia",
        "red",
        Count(0),
    )


def test_the_papers_engine_ignores_fit_and_refuses_the_rest(library):
    library.indexer(engine="ssr-svm").run()
    plain = Query(parse_layout("Sky@top and Building@left"))
    fitted = library.search(replace(plain, fit=True), "ssr-svm")
    assert (library.search(plain, "ssr-svm").scores == fitted.scores).all()
    for layout in ("2 People", "red People", "yellow", "Sofa"):
        with pytest.raises(UserError, match="The ssr-svm engine cannot"):
            library.search(Query(parse_layout(layout)), "ssr-svm")


def test_the_command_line_fits_only_when_asked(album_folder):
    lines = "".join(json.dumps({"layout": TWO_PEOPLE} | more) + "\n" for more in ({}, {"fit": True}))
    plain, fitted = run(album_folder, "search", "--batch", "-", input=lines).stdout.splitlines()
    assert (
        fitted
        == run(album_folder, "search", "--layout", TWO_PEOPLE, "--fit", "--json").stdout.strip()
        != plain
    )
    assert stems(fitted)[0] == "tall-small"


def test_a_batch_line_has_its_own_top_and_sort(album_folder):
    lines = [{"top": 1}, {"sort": "newest"}, {"sort": "oldest"}, {"top": True}, {"sort": "up"}]
    feed = "".join(json.dumps({"layout": "People"} | line) + "\n" for line in lines)
    one, newest, oldest, *wrong = run(album_folder, "search", "--batch", "-", input=feed).stdout.splitlines()
    assert len(stems(one)) == 1 < len(stems(newest))
    assert stems(newest) == stems(oldest)[::-1]
    assert [json.loads(line)["error"][:14] for line in wrong] == ["Line 4: 'top' ", "Line 5: 'sort'"]


@pytest.mark.parametrize("fit", [False, True])
def test_photos_await_indexing_where_only_their_words_are_known(tmp_path, photos, fit):
    with Library(tmp_path / "library") as library:
        library.add_folder(photos)
        library.set_words(True)
        library.indexer(engine="histogram").run()
        for layout in ('red "blob"@left', '"sofa"@left and 2 People and Sky@top', "yellow@top and Ball@left"):
            results = library.search(Query(parse_layout(layout), fit=fit))
            assert (results.searched, results.total) == (0, 3)
