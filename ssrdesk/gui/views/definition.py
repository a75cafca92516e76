"""All that a view declares. The sidebar, the Library menu and the results pane go by it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from PySide6.QtWidgets import QWidget

from ssrdesk.gui.actions import Actions, Command
from ssrdesk.gui.conditions import editing
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.state.view import ViewModel
from ssrdesk.gui.workspace import Workspace


@dataclass(frozen=True, eq=False, kw_only=True)
class View(ViewModel):
    menu_text: str
    keys: tuple[str, ...] = ()
    commands: Mapping[str, Command] = field(default_factory=dict)  # besides the one that shows it
    bar: Callable[[Workspace, Actions], QWidget] | None = None  # makes a strip that is shown above its photos

    def all_commands(self) -> dict[str, Command]:
        return {self.name: Command(self.menu_text, self._show, self.keys, enabled=editing), **self.commands}

    def _show(self, workspace: Workspace) -> None:
        workspace.requests[Request.FOCUS_PHOTOS].emit()
        workspace.searcher.show(self)
