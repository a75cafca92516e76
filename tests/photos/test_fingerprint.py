import pytest

from ssrdesk.photos.fingerprint import fingerprint


def test_it_depends_on_content_alone(write):
    first = fingerprint(write("a.jpg", bytes(200_000)))
    assert len(first) == 16
    assert first == fingerprint(write("moved/b.jpg", bytes(200_000)))
    assert first != fingerprint(write("longer.jpg", bytes(200_001)))


@pytest.mark.parametrize(("size", "at"), [(200_000, 0), (200_000, 100_000), (200_000, -1), (40_000, 20_000)])
def test_an_edit_at_the_start_middle_or_end_changes_it(write, size, at):
    edited = bytearray(size)
    edited[at] = 1
    assert fingerprint(write("a.jpg", bytes(size))) != fingerprint(write("b.jpg", edited))
