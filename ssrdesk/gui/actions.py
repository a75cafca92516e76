"""Turns the table of commands into the QActions that menus, buttons and shortcuts share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from ssrdesk.gui.look.symbols import button_icon
from ssrdesk.gui.look.text import literal, tooltip
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.workspace import Workspace

Test = Callable[[Workspace], object]
SEPARATOR = "-"


class Dialog(NamedTuple):
    """What a command runs if it needs the window as a parent."""

    open: Callable[[QWidget, Workspace], object]


@dataclass(frozen=True)
class Command:
    text: str
    run: Callable[[Workspace], object] | Request | Dialog
    keys: tuple[str, ...] = ()
    symbol: str = ""
    tip: str = ""
    short: str = ""  # on a button
    enabled: Test = lambda _: True
    checked: Test | None = None
    group: str = ""  # one of a group is checked at a time
    local: bool = False  # its keys work only in the widgets that add it
    wording: Callable[[Workspace], str] | None = None  # for a text that follows the state
    excuse: Callable[[Workspace], str] | None = None  # why it cannot be used now, if so; that disables it


# A title, and the names of its commands or, where those follow the state, what makes them.
Submenu = tuple[str, str | Callable[[Workspace], dict[str, Command]]]


class Actions:
    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        commands: dict[str, Command],
        submenus: dict[str, Submenu],
    ) -> None:
        self._window, self._commands, self._submenus = window, dict(commands), submenus
        self._workspace = workspace
        self._is_dragging = False
        self._groups: dict[str, QActionGroup] = {}
        self._actions = {name: self._make(command) for name, command in commands.items()}
        self.recolour()

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def fill(self, menu: QMenu, names: Iterable[str]) -> None:
        for name in names:
            if name == SEPARATOR:
                menu.addSeparator()
            elif name in self._submenus:
                title, inside = self._submenus[name]
                submenu = menu.addMenu(title)
                if isinstance(inside, str):
                    self.fill(submenu, inside.split())
                else:
                    submenu.aboutToShow.connect(partial(self._refill, submenu, inside))
            else:
                menu.addAction(self[name])

    def among(self, names: Iterable[str]) -> Iterator[QAction]:
        """Those that a menu of these names would hold, at any depth."""
        for name in names:
            if name in self._submenus:
                if isinstance(inside := self._submenus[name][1], str):
                    yield from self.among(inside.split())
            elif name != SEPARATOR:
                yield self[name]

    def pop_up(self, names: Iterable[str], parent: QWidget, position: QPoint) -> None:
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fill(menu, names)
        menu.popup(position)

    def refresh(self) -> None:
        # Once for a whole drag on the canvas: at every move of the pointer, it would hold up the search.
        was_dragging, self._is_dragging = self._is_dragging, self._workspace.editor.in_gesture
        if was_dragging and self._is_dragging:
            return
        for name, command in self._commands.items():
            excuse = command.excuse(self._workspace) if command.excuse else ""
            self[name].setEnabled(bool(command.enabled(self._workspace)) and not excuse)
            if command.wording:
                self._reword(self[name], command.wording(self._workspace))
            elif command.excuse:
                self[name].setToolTip(tooltip(excuse) if excuse else _tip(self[name], command))
            if command.checked:
                self[name].setChecked(bool(command.checked(self._workspace)))

    def recolour(self) -> None:
        for name, command in self._commands.items():
            if command.symbol:
                self[name].setIcon(button_icon(command.symbol))

    def _refill(self, menu: QMenu, make: Callable[[Workspace], dict[str, Command]]) -> None:
        commands = make(self._workspace)
        for name in commands.keys() - self._actions.keys():
            self._commands[name], self._actions[name] = commands[name], self._make(commands[name])
        menu.clear()
        self.fill(menu, commands)
        if not commands:
            menu.addAction("None").setEnabled(False)
        self.refresh()

    def _reword(self, action: QAction, text: str) -> None:
        action.setText(literal(text))
        action.setToolTip(tooltip(_with_keys(text, action)))

    def _make(self, command: Command) -> QAction:
        action = QAction(command.text, self._window)
        action.setShortcuts([QKeySequence(keys) for keys in command.keys])
        action.setCheckable(command.checked is not None)
        action.setIconVisibleInMenu(False)
        action.setShortcutVisibleInContextMenu(True)
        action.setToolTip(_tip(action, command))
        if command.short:
            action.setIconText(command.short)
        if command.group:
            if command.group not in self._groups:
                self._groups[command.group] = QActionGroup(self._window)
            action.setActionGroup(self._groups[command.group])
        if command.local:
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        else:
            self._window.addAction(action)
        action.triggered.connect(lambda: self._run(command))
        return action

    def _run(self, command: Command) -> None:
        if isinstance(command.run, Request):
            self._workspace.requests[command.run].emit()
        elif isinstance(command.run, Dialog):
            command.run.open(self._window, self._workspace)
        else:
            command.run(self._workspace)
        self.refresh()


def _tip(action: QAction, command: Command) -> str:
    return _with_keys(command.tip or command.text.replace("&", "").rstrip("…"), action)


def _with_keys(text: str, action: QAction) -> str:
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    return f"{text}  ({keys})" if keys else text
