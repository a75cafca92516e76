"""The settings. Each takes effect as it is changed."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QFormLayout,
    QPushButton,
    QTabWidget,
    QWidget,
)

from ssrdesk.engines.registry import ENGINES
from ssrdesk.gui import dialogs
from ssrdesk.gui.controllers.lane import Job
from ssrdesk.gui.look.text import file_size, printable, tooltip
from ssrdesk.gui.look.widgets import STRETCH, ElidedLabel, Part, column, label, row
from ssrdesk.gui.preferences.folders import FoldersPage
from ssrdesk.gui.search.offer import describe_cost
from ssrdesk.gui.state.display import THEMES
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.workspace import Workspace
from ssrdesk.passes.registry import OPTIONAL_PASSES


class SettingsDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.theme, self.engine, self.workers = QComboBox(), QComboBox(), QComboBox()
        self.theme.addItems(["As the system", "Light", "Dark"])
        self.theme.activated.connect(lambda index: workspace.display.theme.set(THEMES[index]))
        self.engine.addItems([f"{name} · {entry.description}" for name, entry in ENGINES.items()])
        self.engine.activated.connect(lambda index: workspace.engine.choose(list(ENGINES)[index]))
        self.workers.addItems(["Automatic", *map(str, range(1, (os.cpu_count() or 1) + 1))])
        self.workers.activated.connect(workspace.indexing.set_workers)
        self.passes = {each.name: QCheckBox(each.purpose) for each in OPTIONAL_PASSES}
        self._costs = {name: label(role="muted", wrap=True) for name in self.passes}
        for name, box in self.passes.items():
            box.clicked.connect(lambda on, name=name: workspace.passes.switch(name, on))
        self.cache_folder, self.cache_size = ElidedLabel(), label(role="muted")
        self.cache_folder.setFixedHeight(QCheckBox("Cache").sizeHint().height())
        handlers = {"Move…": self._move, "Use the usual place": self._move_back, "Clear…": self._clear}
        self.buttons = {text: QPushButton(text, autoDefault=False) for text in handlers}
        for text, handler in handlers.items():
            self.buttons[text].clicked.connect(handler)

        general = QWidget()
        form = QFormLayout(general)
        form.setContentsMargins(4, 16, 4, 4)
        form.setHorizontalSpacing(16)
        form.setVerticalSpacing(14)
        lines: list[tuple[str, QWidget, Sequence[Part]]] = [
            ("Theme", self.theme, []),
            ("Engine", self.engine, [label("Each engine indexes the photos once, from previews.", "muted")]),
            ("Workers", self.workers, [label("How many photos are indexed at a time.", "muted")]),
            *((each.capitalize(), box, [self._costs[each]]) for each, box in self.passes.items()),
            ("Cache", self.cache_folder, [self.cache_size, row(*self.buttons.values(), STRETCH)]),
        ]
        for name, widget, note in lines:
            widget.setAccessibleName(name)
            form.addRow(label(name), column(widget, *note, spacing=4))
        self.folders, self._tabs = FoldersPage(workspace), QTabWidget(documentMode=True)
        self._tabs.tabBar().setDrawBase(False)
        self._tabs.tabBar().setExpanding(False)
        self._tabs.addTab(general, "General")
        self._tabs.addTab(self.folders, "Folders")
        close = QPushButton("Close", default=True)
        close.clicked.connect(self.accept)
        self.setLayout(column(self._tabs, row(STRETCH, close), spacing=10, margins=(18, 14, 18, 14)))
        self.setWindowTitle("Settings")
        self.resize(600, 420)
        workspace.passes.changed.connect(self._show_passes)
        workspace.requests[Request.SHOW_SETTINGS].connect(self.present)
        workspace.requests[Request.SHOW_FOLDERS].connect(partial(self.present, folders=True))

    def present(self, folders: bool = False) -> None:
        workspace = self._workspace
        self.theme.setCurrentIndex(THEMES.index(workspace.display.theme.value))
        self.engine.setCurrentIndex(list(ENGINES).index(workspace.engine.name))
        self.workers.setCurrentIndex(min(workspace.indexing.workers, self.workers.count() - 1))
        self._tabs.setCurrentIndex(folders)
        workspace.passes.reload()
        self._measure_cache()
        self.open()

    def _show_passes(self) -> None:
        for name, status in self._workspace.passes.statuses.items():
            self.passes[name].setChecked(status.on)
            self._costs[name].setText(
                "It runs as photos are indexed." if status.on else describe_cost(status)
            )

    def _measure_cache(self) -> None:
        self._workspace.errand(self._workspace.library.cache, self._show_cache)

    def _show_cache(self, cache: tuple[Path, int]) -> None:
        self.cache_folder.setText(printable(cache[0]))
        self.cache_folder.setToolTip(tooltip(cache[0]))
        self.cache_size.setText(f"{file_size(cache[1])} of previews and index, which can be made again.")

    def _move(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Choose a place for the cache"):
            self._change_cache("Moving…", partial(self._workspace.library.move_cache, Path(folder)))

    def _move_back(self) -> None:
        self._change_cache("Moving…", partial(self._workspace.library.move_cache, None))

    def _clear(self) -> None:
        question = (
            "Clear the cache?\n\nEvery photo is read and indexed again. Stars, tags and albums are kept."
        )
        clear = partial(self._change_cache, "Clearing…", self._workspace.library.clear_cache)
        dialogs.confirm(self, question, "Clear", clear)

    def _change_cache(self, doing: str, work: Callable[[], None]) -> None:
        def failed(reason: str) -> None:
            self._measure_cache()
            self._workspace.failed.emit(reason)

        self.cache_size.setText(doing)
        self._workspace.indexing.restart_after(Job(work, lambda _: self._measure_cache(), failed))
