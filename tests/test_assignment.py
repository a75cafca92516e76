import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ssrdesk.search.assignment import Offers, assign, favourites

PHOTOS, THINGS_IN_A_PHOTO = 3, 4
offers = st.dictionaries(
    st.integers(0, PHOTOS * THINGS_IN_A_PHOTO - 1), st.sampled_from([0.1, 0.2, 0.5, 0.9])
)


@given(st.lists(offers, min_size=1, max_size=5))
def test_the_best_pair_is_made_first_and_no_thing_is_taken_twice(boxes):
    arrays = [(np.array(list(gains), int), np.array(list(gains.values()), np.float32)) for gains in boxes]
    each_box = [Offers(things // THINGS_IN_A_PHOTO, things, gains) for things, gains in arrays]
    chosen = assign(each_box, [favourites(each, PHOTOS) for each in each_box], PHOTOS)

    expected, taken = [{} for _ in boxes], set()
    pairs = [
        (gain, box, position, thing)
        for box, gains in enumerate(boxes)
        for position, (thing, gain) in enumerate(gains.items())
    ]
    for _, box, _, thing in sorted(pairs, reverse=True):
        if thing not in taken and thing // THINGS_IN_A_PHOTO not in expected[box]:
            expected[box][thing // THINGS_IN_A_PHOTO] = thing
            taken.add(thing)
    assert [sorted(each.things) for each in chosen] == [sorted(each.values()) for each in expected]
