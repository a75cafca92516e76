"""Which engine the window uses, and what it can be asked."""

from collections.abc import Mapping
from functools import partial

from ssrdesk.engines.registry import DEFAULT_ENGINE, get_engine
from ssrdesk.gui.controllers.lane import Job, Lane, OnFailure
from ssrdesk.gui.state.event import Event
from ssrdesk.query.vocabulary import BUILT_IN

OFFLINE_ENGINE = "ssr-svm"

Abilities = tuple[set[str], Mapping[str, str], bool]


class EngineChoice:
    def __init__(self, lane: Lane, failed: OnFailure) -> None:
        self.chosen: Event[[]] = Event()  # `name`
        self.changed: Event[[]] = Event()  # what it can be asked, once the engine has been loaded
        self.name = DEFAULT_ENGINE
        self.icons = {icon.name for icon in BUILT_IN}  # the built-in ones that it can find
        self.keywords: Mapping[str, str] = {}  # each with its label
        self.finds_things = True
        self._lane, self._failed = lane, failed

    def choose(self, name: str) -> None:
        if name != self.name:
            self.name = name
            self.load()
            self.chosen.emit()

    def load(self) -> None:
        self._lane.add(Job(partial(_abilities, self.name), self._set_abilities, self._failed))

    def _set_abilities(self, abilities: Abilities) -> None:
        self.icons, self.keywords, self.finds_things = abilities
        self.changed.emit()


def _abilities(name: str) -> Abilities:
    engine = get_engine(name)
    return {icon.name for icon in BUILT_IN if engine.knows(icon)}, engine.keywords, engine.finds_things
