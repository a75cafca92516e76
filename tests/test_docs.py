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
from PIL import Image
from PIL.ExifTags import Base

from ssrdesk.query.json_form import query_from_fields
from tests.helpers import run, stems
from tests.identity.pictures import save
from tests.photos.samples import exif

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


def test_the_pass_the_kind_of_term_and_the_filter_of_the_architecture_page(tmp_path):
    """Each is added to a copy of the package, as that page says."""
    for folder, target in (("ssrdesk", "ssrdesk"), ("resources", "ssrdesk/resources")):
        shutil.copytree(ROOT / folder, tmp_path / target)
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    steps = r"`(\S+)\.py`[^`]*```python\n(.*?)```\s+Import it in `(\S+)`, and add `(.+?)` to `(\w+)`"
    for module, code, registry, line, listing in re.findall(steps, page, re.S):
        (tmp_path / f"{module}.py").write_text(code)
        text = (tmp_path / registry).read_text("utf-8")
        text = text.replace("\nfrom ", f"\nfrom {module.replace('/', '.')} import *\nfrom ", 1)
        text = re.sub(rf"^((class )?{listing}:.*\n)", rf"\1    {line}\n", text, flags=re.M)
        (tmp_path / registry).write_text(text, "utf-8")
    for name, corner, camera in (
        ("high", (100, 10), "One"),
        ("low", (100, 110), "Two"),
        ("dark", None, "Two"),
    ):
        picture = Image.new("RGB", (240, 160))
        if corner:
            picture.paste(Image.new("RGB", (50, 40), "white"), corner)
        save(tmp_path / f"photos/{name}.jpg", picture, exif=exif({Base.Model: camera}))

    def found(*arguments):
        printed = run(tmp_path / "library", "search", "--json", *arguments, cwd=tmp_path, check=True)
        return set(stems(printed.stdout))

    run(tmp_path / "library", "index", tmp_path / "photos", "--lamps", cwd=tmp_path, check=True)
    assert found("--layout", "Lamp@top") == {"high"}
    assert found("--layout", "not Lamp") == {"dark"}
    assert found("--camera", "two", "--category", "Lamp") == {"low"}
