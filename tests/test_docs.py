"""Runs the examples in the manual."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ssrdesk.query.json_form import query_from_fields

ROOT = Path(__file__).parents[1]
PAGES = [
    *ROOT.glob("*.md"),
    *(page for folder in ("docs", "packaging", "resources") for page in (ROOT / folder).rglob("*.md")),
]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


@pytest.fixture
def as_a_user(sample_folder, tmp_path):
    shutil.copytree(sample_folder, tmp_path / "Pictures")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    environment |= {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    return lambda *arguments: subprocess.check_output(
        [sys.executable, *arguments], env=environment, text=True
    )


def test_the_command_line_examples(as_a_user, tmp_path):
    [commands] = blocks("docs/command-line.md", "sh")
    for line in commands.splitlines():
        arguments = [word.replace("~", str(tmp_path)) for word in shlex.split(line)[1:]]
        output = as_a_user("-m", "ssrdesk", "--library", tmp_path / "library", *arguments)
        assert ".jpg" in output or arguments[0] not in ("search", "export"), line
    assert (tmp_path / "coffee-icons.png").exists()


def test_the_batch_example():
    [line] = blocks("docs/command-line.md", "json")
    assert query_from_fields(json.loads(line)).terms


def test_the_python_example(as_a_user, tmp_path):
    [script] = blocks("docs/python-api.md", "python")
    assert as_a_user("-c", script).startswith("flower.jpg")
    assert (tmp_path / "Small/cat.jpg").exists()


def test_ci_runs_the_readmes_test_command():
    [command] = [block for block in blocks("README.md", "sh") if "pytest" in block]
    assert command in (ROOT / ".ci/run").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
