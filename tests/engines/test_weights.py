import re
import shutil
from pathlib import Path

import pytest

from ssrdesk.engines.dino.classes import HEADS_TRAINED_FOR
from ssrdesk.engines.weights import Weights
from ssrdesk.errors import UserError
from tests.helpers import run

ROOT = Path(__file__).parents[2]


def test_heads_are_refused_once_dog_and_cat_have_changed_lines(tmp_path):
    for folder, target in (("ssrdesk", "ssrdesk"), ("resources", "ssrdesk/resources")):
        shutil.copytree(ROOT / folder, tmp_path / target)
    vocabulary = tmp_path / "ssrdesk/resources/vocabulary.toml"
    swapped = re.sub(r"(kinds\.Dog .*\n)(kinds\.Cat .*\n)", r"\2\1", vocabulary.read_text("utf-8"))
    vocabulary.write_text(swapped, "utf-8")
    ended = run(tmp_path / "library", "search", "--layout", "Dog", cwd=tmp_path)
    assert ended.returncode == 2
    assert "trained for 'Animal:Dog' where there is now 'Animal:Cat'" in ended.stderr


@pytest.mark.parametrize(
    "change",
    [
        {"backbone": "another"},
        {"grid": 16},
        {"classes": [*HEADS_TRAINED_FOR["classes"], "one more"]},
        {"prominences": HEADS_TRAINED_FOR["prominences"][:-1]},
        {"something unrecorded": 1},
    ],
    ids=lambda change: next(iter(change)),
)
def test_any_difference_is_refused_by_name(change):
    assert Weights("heads", HEADS_TRAINED_FOR).arrays
    with pytest.raises(UserError, match=f"does not fit this ssrdesk in its {next(iter(change))}"):
        Weights("heads", HEADS_TRAINED_FOR | change)
