import pytest

from ssrdesk.errors import UserError
from ssrdesk.query.definitions import KEYWORDS
from ssrdesk.query.vocabulary import BUILT_IN


def test_the_papers_26_regions_and_8_superclasses():
    paper = [icon for icon in BUILT_IN if icon.in_paper]
    assert sum(icon.parent is not None for icon in paper) == 26
    superclasses = "People Sky Ground Water Foliage Mountain Building Interior"
    assert " ".join(icon.name for icon in paper if not icon.parent) == superclasses


def test_every_icon_has_its_own_colour():
    assert len({icon.colour for icon in BUILT_IN}) == len(list(BUILT_IN))


def test_keywords_name_real_icons():
    assert all(BUILT_IN.get(name) for names in KEYWORDS.values() for name in names)


@pytest.mark.parametrize(
    ("typed", "name"), [("sKY", "Sky"), ("water:sea", "Water:Sea"), ("dog", "Animal:Dog")]
)
def test_finding(typed, name):
    assert BUILT_IN.find(typed).name == name


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("Watter", "Did you mean Water?"),
        ("Water:Sae", "Did you mean Water:Sea?"),
        ("far", "Did you mean Mountain:Far or Building:Far?"),
        ("ocean", "Did you mean Water:Sea?"),
        ("xqzj", "`ssrdesk icons` lists them."),
    ],
)
def test_a_misspelt_icon_gets_a_suggestion(typed, hint):
    with pytest.raises(UserError) as caught:
        BUILT_IN.find(typed)
    assert str(caught.value).endswith(hint)
