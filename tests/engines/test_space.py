import numpy as np
import pytest
from numpy.testing import assert_allclose

from ssrdesk.arrays import unit
from ssrdesk.engines.protocol import PhotoVectors
from ssrdesk.engines.space import Space
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.records import Listing
from ssrdesk.store.rows import Column, Schema
from ssrdesk.store.table import Table

WIDTH = 64
DOG, BEACH, FRISBEE = np.eye(WIDTH, dtype=np.float32)[:3]


def vectors(count, seed=0):
    return unit(np.random.default_rng(seed).standard_normal((count, WIDTH), np.float32))


def part(folder, values, weight=1):
    keys = np.arange(len(values)) + 1
    table = Table(folder, Schema("test", (Column("vector", (WIDTH,), "<f4", "1"),)))
    table.put({key: [{"vector": value}] for key, value in zip(keys.tolist(), values, strict=True)})
    return PhotoVectors(Indexed(Listing(keys, keys, keys), table.rows()), weight, 0 * DOG, list)


@pytest.mark.parametrize("count", [1, 2, 700])
@pytest.mark.parametrize("parts", [1, 2])
def test_cosines_are_those_of_the_embedded_vectors(tmp_path, count, parts):
    values = [vectors(count, seed) for seed in range(parts)]
    space = Space([part(tmp_path / str(n), each, weight=n + 1) for n, each in enumerate(values)])
    embedded = space.embed(values)
    assert_allclose(space.photos(np.arange(count)), embedded, atol=1e-5)
    assert_allclose(space.cosines(embedded[:3]), embedded @ embedded[:3].T, atol=1e-3)


def test_what_half_the_library_shows_counts_for_less_than_what_is_rare(tmp_path):
    library = 0.3 * vectors(1000)
    library[::2] += DOG
    library[1::2] -= DOG
    example, same_dog, same_beach = unit(np.stack([DOG + BEACH / 2, DOG + FRISBEE / 2, BEACH]))
    space = Space([part(tmp_path, np.vstack([same_dog, same_beach, unit(library)]))])
    to_dog, to_beach = space.cosines(space.embed([example[None]]))[:2, 0]
    assert example @ same_dog > example @ same_beach
    assert to_beach > to_dog


@pytest.mark.parametrize(("weights", "nearest"), [((3, 1), 0), ((1, 3), 1)])
def test_the_heavier_part_decides(tmp_path, weights, nearest):
    values = [vectors(200, seed) for seed in range(2)]
    space = Space([part(tmp_path / str(n), values[n], weights[n]) for n in range(2)])
    assert space.cosines(space.embed([values[0][[0]], values[1][[1]]])).argmax() == nearest
