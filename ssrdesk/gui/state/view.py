from collections.abc import Callable
from dataclasses import dataclass

from ssrdesk.changes import Aspect
from ssrdesk.gui.state.sections import Sections
from ssrdesk.library import Library, Results


@dataclass(frozen=True, eq=False, kw_only=True)
class ViewModel:
    """Photos that are shown instead of a search's. Its command and widgets are in `views/`."""

    name: str  # also of the command that shows it
    title: str
    symbol: str
    find: Callable[[Library], tuple[Results, Sections | None]]  # called off the GUI thread
    depends_on: Aspect  # the changes after which `find` is called again
    when_empty: tuple[str, str]  # a title and a sentence
    section_noun: str = "group"
