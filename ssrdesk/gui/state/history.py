"""The window's one history: earlier states of the query, and changes to the catalog, in the order made."""

from collections.abc import Callable
from typing import NamedTuple

from ssrdesk.query.model import Query


class Step(NamedTuple):
    query: Query
    tab: int  # the conjunct on show


Change = Callable[[bool], None]  # to the catalog: called with True to undo it, and False to redo it


class History:
    def __init__(self) -> None:
        self.past: list[Step | Change] = []
        self.future: list[Step | Change] = []

    def add(self, entry: Step | Change) -> None:
        self.past.append(entry)
        self.future.clear()

    def take_last_step(self) -> Step | None:
        if self.past and isinstance(last := self.past[-1], Step):
            self.past.pop()
            return last
        return None

    def forget(self, change: Change) -> None:
        for stack in (self.past, self.future):
            stack[:] = [entry for entry in stack if entry is not change]

    def travel(self, now: Step, back: bool) -> Step:
        """Undoes or redoes one entry, and returns the step to show."""
        source, target = (self.past, self.future) if back else (self.future, self.past)
        entry = source.pop()
        if isinstance(entry, Step):
            target.append(now)
            return entry
        target.append(entry)
        entry(back)
        return now

    def rewrite(self, rewritten: Callable[[Step], Step], now: Step) -> None:
        self.past, self.future = (_rewrite(stack, rewritten, now) for stack in (self.past, self.future))


def _rewrite(stack: list[Step | Change], rewritten: Callable[[Step], Step], now: Step) -> list[Step | Change]:
    """Without the steps that would then change nothing."""
    kept: list[Step | Change] = []
    for step in reversed(stack):
        if not isinstance(step, Step):
            kept.append(step)
        elif rewritten(step).query != now.query:
            kept.append(now := rewritten(step))
    return kept[::-1]
