"""A pass needs nothing but its line in the registry."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from ssrdesk.cli.main import main
from ssrdesk.errors import UserError
from ssrdesk.models import hub
from ssrdesk.passes.protocol import OptionalPass
from ssrdesk.passes.registry import OPTIONAL_PASSES
from ssrdesk.photos import reading
from ssrdesk.search.snapshot import Snapshot
from ssrdesk.store.rows import Column, Schema
from tests.helpers import names
from tests.identity.pictures import save

SIZE = 1500, 1000


class Stripes(OptionalPass):
    """A record for each white stripe, with how far across it lies."""

    purpose, offer, cost = "Find stripes", "Turn on stripes.", 2

    def __init__(self, name, picture_side):
        self.name, self.picture_side, self.sides_seen = name, picture_side, []
        self.columns = (Column("across", (1,), "<f4", "1"),)

    @property
    def schema(self):
        return Schema(self.name, self.columns, any_number=True)

    def records(self, picture):
        self.sides_seen.append(min(picture.size))
        white = np.asarray(picture.convert("L").resize((10, 1), Image.Resampling.BOX))[0] > 128
        return [{column.name: [tenth / 10] for column in self.columns} for tenth in np.flatnonzero(white)]


@pytest.fixture
def register():
    before = list(OPTIONAL_PASSES)

    def add(name="stripes", picture_side=None):
        OPTIONAL_PASSES.append(Stripes(name, picture_side))
        return OPTIONAL_PASSES[-1]

    yield add
    OPTIONAL_PASSES[:] = before


@pytest.fixture
def striped(shelf):
    for name, tenths in {"none": [], "one": [3], "three": [1, 5, 8]}.items():
        picture = Image.new("RGB", SIZE)
        for tenth in tenths:
            picture.paste("white", (150 * tenth, 0, 150 * tenth + 150, SIZE[1]))
        save(shelf / f"{name}.jpg", picture)
    return shelf


@pytest.fixture
def decoded(monkeypatch):
    paths, make_preview = [], reading.make_preview
    monkeypatch.setattr(
        reading, "make_preview", lambda path, *side: paths.append(path.stem) or make_preview(path, *side)
    )
    return paths


def last_stripes(library, stripes, columns=None):
    photos = Snapshot(library._store).indexed(stripes, columns)
    values = photos.best_record("across", lambda across: across[:, 0]) if len(photos) else []
    found = names(library, photos.listing.ids[photos.positions])
    return {name: round(float(value), 1) for name, value in zip(found, values, strict=True)}


@pytest.mark.parametrize("picture_side", [None, 900])
def test_a_frame_has_none_or_many_records_and_is_reached_once(striped, register, picture_side):
    stripes = register(picture_side=picture_side)
    striped.index()
    assert stripes.sides_seen == []
    striped.library.set_pass("stripes", True)
    assert (striped.index().indexed, striped.index().indexed, len(stripes.sides_seen)) == (3, 0, 3)
    assert last_stripes(striped.library, stripes) == {"none": 0, "one": 0.3, "three": 0.8}


def test_one_decoding_serves_the_engine_and_every_pass(striped, register, decoded):
    small, medium, large = register("small"), register("medium", 600), register("large", 900)
    for each in (small, medium, large):
        striped.library.set_pass(each.name, True)
    assert striped.index().indexed == 3
    assert sorted(decoded) == ["none", "one", "three"]
    assert max(small.sides_seen) < 600 <= min(medium.sides_seen) and min(large.sides_seen) >= 900


def test_a_new_column_leaves_the_old_one_searchable_until_it_is_filled_in(striped, register):
    stripes = register()
    striped.library.set_pass("stripes", True)
    striped.index()
    before = last_stripes(striped.library, stripes)
    stripes.columns += (Column("again", (1,), "<f4", "1"),)
    assert last_stripes(striped.library, stripes) == {}
    assert last_stripes(striped.library, stripes, ["across"]) == before
    assert (striped.index().indexed, last_stripes(striped.library, stripes)) == (3, before)


def test_its_status_and_its_switch_come_from_the_registry(striped, register, tmp_path, capsys):
    stripes, library = register(), striped.library
    index = ["--library", str(tmp_path / "library"), "index", "--engine", "histogram"]
    striped.index()
    status = library.passes()["stripes"]
    assert (status.on, status.megabytes, status.seconds) == (False, 0, pytest.approx(3 * status.seconds_each))
    assert main([*index, "--stripes"]) == 0
    assert "--no-stripes turns it off" in capsys.readouterr().err
    status = library.passes()["stripes"]
    assert (status.on, status.seconds, len(stripes.sides_seen)) == (True, 0, 3)
    assert (main([*index, "--no-stripes"]), library.passes()["stripes"].on) == (0, False)
    with pytest.raises(UserError, match="words, stripes"):
        library.set_pass("spots", True)


def test_its_models_are_reported_and_counted(shelf, register, capsys):
    register().models = (replace(hub.DINO, title="Stripe finder", build="stripes-1", megabytes=7),)
    assert main(["doctor"]) == 0
    assert "Stripe finder\tnot fetched yet (7 MB)" in capsys.readouterr().out
    assert shelf.library.passes()["stripes"].megabytes == 7
