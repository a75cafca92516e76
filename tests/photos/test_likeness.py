import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from ssrdesk.photos import likeness
from ssrdesk.photos.identity import EDIT
from tests.identity.pictures import scene

sides = st.sampled_from([1, 2, 3, 7, 40, 256, 1024])
pictures = st.builds(
    lambda seed, width, height: (
        scene(seed).resize((width, height)) if seed else Image.new("RGB", (width, height))
    ),
    st.integers(0, 3),
    sides,
    sides,
)


@pytest.mark.filterwarnings("error")
@settings(max_examples=60)
@given(pictures, pictures)
def test_pictures_of_any_shape_can_be_compared(first, second):
    assert -1 <= likeness.resemblance(first, second).score <= 1.001
    assert not (likeness.is_copy(first, second) and likeness.is_plain(first))
    assert likeness.is_indistinguishable(first, first) and likeness.is_mostly_blank(first) in (False, True)


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_crop_is_found_in_either_direction_with_its_turn(turn):
    whole, part = scene(1), scene(1).crop((70, 20, 200, 130)).rotate(-turn, expand=True)
    there, back = likeness.resemblance(whole, part), likeness.resemblance(part, whole)
    assert (there.turn, back.turn, min(there.score, back.score) > EDIT) == (turn, -turn % 360, True)


def test_no_two_of_the_sample_photos_resemble_each_other(sample_folder):
    photos = [
        Image.open(path).reduce(2) for path in sorted(sample_folder.glob("*.jpg")) if "-" not in path.name
    ]
    assert max(likeness.resemblance(photos[i - 1], photos[i]).score for i in range(len(photos))) < EDIT / 2
