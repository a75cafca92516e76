"""The parts of resources/vocabulary.toml."""

import tomllib
from importlib.resources import files
from typing import Any

GROUPS: dict[str, Any] = tomllib.loads(
    files("ssrdesk.resources").joinpath("vocabulary.toml").read_text("utf-8")
)
KEYWORDS: dict[str, list[str]] = GROUPS.pop("keywords")
COLOURS: dict[str, str] = GROUPS.pop("colours")  # each name's swatch
