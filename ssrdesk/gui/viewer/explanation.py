"""Why a photo matched, in a form that can be shown."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtGui import QColor

from ssrdesk.gui.look import theme
from ssrdesk.gui.look.drawing import describe_term
from ssrdesk.gui.look.text import printable, sentence
from ssrdesk.gui.state.icons import Icons
from ssrdesk.library import Reason
from ssrdesk.query.vocabulary import Icon


@dataclass(frozen=True)
class Part:
    reason: Reason
    icon: Icon | None

    @property
    def name(self) -> str:
        term = self.reason.term
        return printable(describe_term(term, self.icon) if term and self.icon else self.reason.label)

    @property
    def text(self) -> str:
        return sentence(printable(self.reason.text))

    @property
    def holds(self) -> bool:
        return self.reason.holds

    @property
    def value(self) -> str:
        return percent(self.reason.truth)

    @property
    def colour(self) -> QColor:
        return QColor(theme.colours().good if self.holds else theme.colours().bad)


def percent(truth: float) -> str:
    """Rounded down, so that a part which just fails never reads as the threshold."""
    return "not indexed" if math.isnan(truth) else f"{math.floor(truth * 100 + 1e-4)}%"


def parts_of(reasons: Sequence[Reason], icons: Icons) -> list[Part]:
    return [Part(each, icons.of(each.term.subject) if each.term else None) for each in reasons]


def drawings_of(parts: Sequence[Part]) -> dict[int, list[Part]]:
    drawings: dict[int, list[Part]] = {}
    for part in parts:
        if part.reason.conjunct is not None:
            drawings.setdefault(part.reason.conjunct, []).append(part)
    return drawings


def truth_of(drawing: Sequence[Part]) -> float:
    whole = drawing[0].reason.drawing_truth
    return min(part.reason.truth for part in drawing) if math.isnan(whole) else whole


def best_drawing(parts: Sequence[Part]) -> list[Part]:
    """Of drawings joined by OR, the one that the photo comes closest to."""
    return max(drawings_of(parts).values(), key=truth_of, default=[])


def matches(parts: Sequence[Part]) -> bool:
    """A drawing is judged whole: a sketch can match though one of its boxes does not."""
    wholes = [part.reason for part in parts if part.reason.conjunct is None]
    if drawing := best_drawing(parts):
        wholes.append(replace(drawing[0].reason, truth=truth_of(drawing)))
    return all(reason.holds for reason in wholes)
