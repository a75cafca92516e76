import pytest
from hypothesis import given
from hypothesis import strategies as st

from ssrdesk.errors import UserError
from ssrdesk.query.expression import ExpressionError, format_layout, parse_box, parse_layout
from ssrdesk.query.model import WHOLE, Box, Term
from tests.query.strategies import layouts


@given(layouts)
def test_a_layout_survives_its_text(layout):
    assert parse_layout(format_layout(layout)) == layout


@given(
    st.lists(st.sampled_from([*'@,:"“”() \\.-', "Sky", "top", "and", "or", "not", "0.5", "1", "1e99", "²"]))
)
def test_any_text_parses_or_gets_a_message_that_points_into_it(pieces):
    text = "".join(pieces)
    try:
        layout = parse_layout(text)
    except ExpressionError as error:
        assert 0 <= error.position <= len(text)
    else:
        assert parse_layout(format_layout(layout)) == layout


def test_not_binds_tightest_then_and():
    assert parse_layout("Sky@top and not Water@bottom or Building:Old@0,0,0.5,1") == (
        (Term("Sky", Box(0, 0, 1, 0.333)), Term("Water", Box(0, 0.667, 1, 1), negated=True)),
        (Term("Building:Old", Box(0, 0, 0.5, 1)),),
    )


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  Sky @ TOP   AND\tNot Water : Sea@0 , .5,1.0, 1\r\n", "Sky@top and not Water:Sea@0,0.5,1,1"),
        ("“red  car”@Top Left", '"red car"@top-left'),
        ("„rotes Auto“@center", '"rotes Auto"@centre'),
        ("Sky\u00a0and\u00a0not not Water@bottom_middle", "Sky@all and Water@bottom-centre"),
    ],
)
def test_text_as_people_type_it(typed, clean):
    assert format_layout(parse_layout(typed)) == clean


def test_places():
    assert parse_box("all") == WHOLE
    assert parse_box("middle") == Box(0, 0.333, 1, 0.667)
    assert parse_box("right") == Box(0.667, 0, 1, 1)
    assert parse_box("centre") == Box.cell(1, 1)
    assert parse_box("bottom-left") == Box.cell(2, 0)


@pytest.mark.parametrize(
    ("text", "position", "problem"),
    [
        ("", 0, "Expected an icon"),
        ("Sky@top and", 11, "Expected an icon"),
        ("Sky@", 4, "Expected a box"),
        ("Sky@tpo", 4, "did you mean top"),
        ("Sky@top Water@bottom", 8, "Expected 'and' or 'or'"),
        ("Sky@0,0,1", 9, "four numbers"),
        ("Sky@0,0,0,5,1", 11, "decimal points"),
        ("Sky@0.5,0,0.2,1", 4, "x0 below x1"),
        ("Sky@0,0,100,50", 4, "between 0 and 1"),
        ("Sky@0,0,nan,1", 8, "Expected a number"),
        ('Sky and "red car@left', 8, "never closed"),
        ("(Sky or Water)", 0, "Brackets"),
    ],
)
def test_a_mistake_is_shown_where_it_is(text, position, problem):
    with pytest.raises(ExpressionError, match=problem) as caught:
        parse_layout(text)
    *_, shown, pointer = str(caught.value).split("\n")
    assert (shown, pointer) == (f"  {text}", f"  {' ' * position}^")


def test_a_huge_expression_is_refused():
    with pytest.raises(UserError, match="at most"):
        parse_layout("Sky and " * 10_000)
