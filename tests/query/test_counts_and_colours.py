from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ssrdesk.errors import UserError
from ssrdesk.query.definitions import COLOURS
from ssrdesk.query.expression import format_layout, parse_layout
from ssrdesk.query.json_form import query_from_fields, query_to_fields
from ssrdesk.query.model import Count, Query
from ssrdesk.query.things import THING_KINDS, is_countable, kinds_of
from ssrdesk.query.vocabulary import BUILT_IN, MAPPED, TAUGHT, Icon, Vocabulary
from tests.query.strategies import terms

TAUGHT_NAMES = ["Red barn", "barn", "2 Fast", "Ball", "Furniture", "Yellow", "Rex", "Großmutter's van", "犬"]
VOCABULARY = Vocabulary(
    [*BUILT_IN, *(Icon(name, "", True, kind=TAUGHT, id=str(i)) for i, name in enumerate(TAUGHT_NAMES))]
)


def read(text):
    [term] = VOCABULARY.spelled_out(Query(parse_layout(text))).terms
    return str(term.count or ""), term.colour, VOCABULARY.icon_of(term.subject).name


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("3 People@bottom", ("3", "", "People")),
        ("5+ People", ("5+", "", "People")),
        ("5 + people", ("5+", "", "People")),
        ("0 People", ("0", "", "People")),
        ("3 dogs", ("3", "", "Animal:Dog")),
        ("red Vehicle:Car@left", ("", "red", "Vehicle:Car")),
        ("not 2  BLACK dog", ("2", "black", "Animal:Dog")),
        ("gray Cat", ("", "grey", "Animal:Cat")),
        ("blue Sky", ("", "blue", "Sky")),
        ("Colour:Blue Vehicle:Car", ("", "blue", "Vehicle:Car")),
        ('2 red "kite"@top', ("2", "red", "kite")),
        ("purple@top", ("", "", "Colour:Purple")),
        ("color:gray", ("", "", "Colour:Grey")),
        ("Colour:Blue", ("", "", "Colour:Blue")),
        ("Dishes", ("", "", "Interior:China")),
        ("black barn", ("", "black", "barn")),
        ("Colour:Red barn", ("", "red", "barn")),
        ("Play:Ball", ("", "", "Play:Ball")),
    ],
)
def test_a_count_and_a_colour_stand_before_the_icon(text, meaning):
    assert read(text) == meaning


@pytest.mark.parametrize(
    ("text", "name"),
    [("Blue", "Sky:Blue"), ("green", "Foliage:Green"), ("China", "Interior:China")]
    + [(name.lower(), name) for name in TAUGHT_NAMES],
)
def test_a_name_that_meant_an_icon_still_does(text, name):
    assert read(text) == ("", "", name)


def test_no_new_icon_takes_a_mapped_ones_label():
    for icon in MAPPED:
        assert BUILT_IN.get(icon.label) == MAPPED.get(icon.label)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 red Dgo", "'Dgo'. Did you mean Animal:Dog"),
        ("3", "'3'"),
        ('big "car"', "Only a count and a colour"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(UserError, match=message):
        read(text)


@given(
    terms,
    st.sampled_from(["", *COLOURS]),
    st.one_of(st.none(), st.builds(Count, st.integers(0, 12), st.booleans())),
)
def test_text_keeps_every_count_and_colour(term, colour, count):
    layout = ((replace(term, colour=colour, count=count),),)
    assert VOCABULARY.spelled_out(Query(parse_layout(format_layout(layout)))).layout == layout


def test_json_keeps_fit_and_shape():
    query = Query(parse_layout("Sky@top"), fit=True, shape="portrait")
    assert query_from_fields(query_to_fields(query)) == query
    for wrong in ({"fit": "yes"}, {"shape": "round"}):
        with pytest.raises(UserError, match=next(iter(wrong))):
            query_from_fields(wrong)


def test_at_least_forty_things_can_be_found_without_a_map():
    listed = [icon for icon in BUILT_IN if not icon.mapped and not icon.is_colour]
    assert len([icon for icon in listed if icon.parent]) >= 40
    assert all(map(is_countable, listed))
    assert all(BUILT_IN.get(name) for kind in THING_KINDS for name in kind.icons)


@pytest.mark.parametrize(
    ("words", "kinds"),
    [
        ("Couch", ["sofa"]),
        ("a teddy", ["teddy bear"]),
        ("buses", ["bus"]),
        ("person", ["adult", "child"]),
        ("sky", []),
        ("red car", []),
        ("tractor", []),
    ],
)
def test_typed_words_can_name_a_listed_thing(words, kinds):
    assert [THING_KINDS[i].name for i in kinds_of(Icon.typed(words))] == kinds
