"""Which engine the window uses, and what it can be asked."""

from collections.abc import Callable
from functools import partial

from ssrdesk.engines.registry import DEFAULT_ENGINE, get_engine
from ssrdesk.gui.lanes.lane import Job, Lane
from ssrdesk.gui.state.event import Event
from ssrdesk.query.vocabulary import BUILT_IN

OFFLINE_ENGINE = "ssr-svm"
KEYWORD_ENGINE = "context"
KEYWORD_LABELS = {
    "sky": "Sky",
    "water": "Water",
    "tree_grass": "Trees and grass",
    "falls_river": "Falls and rivers",
    "flower": "Flowers",
    "earth_rock_mountain": "Earth and rock",
    "ice_snow_mountain": "Ice and snow",
    "sunset": "Sunset",
    "night": "Night",
    "shading": "Shade",
}


class EngineChoice:
    def __init__(self, lane: Lane, refused: Callable[[str], object]) -> None:
        self.changed: Event[[]] = Event()
        self.name = DEFAULT_ENGINE
        self.icons = {icon.name for icon in BUILT_IN}  # the built-in ones that it can find
        self._lane, self._refused = lane, refused

    def choose(self, name: str) -> None:
        self.name = name
        self._lane.add(Job(partial(_known_icons, name), self._set_icons, self._refused))

    def _set_icons(self, icons: set[str]) -> None:
        self.icons = icons
        self.changed.emit()


def _known_icons(name: str) -> set[str]:
    return {icon.name for icon in BUILT_IN if get_engine(name).knows(icon)}
