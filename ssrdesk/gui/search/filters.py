"""The filters: a form that drops from its button, and a chip for each one that is active."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QFrame, QPushButton, QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.drawing import name_of
from ssrdesk.gui.look.text import literal, printable, tooltip
from ssrdesk.gui.look.widgets import STRETCH, label, push_button, row
from ssrdesk.gui.search.date_field import DateField
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.filters.annotations import MOST_STARS, describe_stars
from ssrdesk.query.filters.definition import Chip, ChipContext
from ssrdesk.query.model import FILTERS

MOST_CHIP_WIDTH = 170
KEYWORDS = "keywords"  # not a filter, but it has a chip too


class FilterForm(QFrame):
    def __init__(self, workspace: Workspace, actions: Actions, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._workspace, self._editor = workspace, workspace.editor
        self._folders: list[Path | None] = []
        self._filling = False
        self.since, self.until = DateField("From", is_end=False), DateField("Until", is_end=True)
        self.problem = label("Write a date as 2019, 2019-07 or 2019-07-31.", "warning")
        self.folder, self.stars = QComboBox(), QComboBox()
        self.folder.setFixedWidth(240)
        self.stars.addItems(["Any", *map(describe_stars, range(1, MOST_STARS + 1))])
        form = QFormLayout(self)
        form.setContentsMargins(14, 14, 14, 14)
        form.setSpacing(8)
        for each in (self.since, self.until):
            form.addRow(label(each.accessibleName()), each)
            each.entered.connect(self._apply)
        form.addRow(self.problem)
        for name, choice in (("Folder", self.folder), ("Stars", self.stars)):
            form.addRow(label(name), choice)
            choice.setAccessibleName(name)
            choice.currentIndexChanged.connect(self._apply)
        self.favourites, self.collapse = QCheckBox("Favourites only"), QCheckBox("Collapse copies and bursts")
        for box in (self.favourites, self.collapse):
            form.addRow(box)
            box.toggled.connect(self._apply)
        self.other_folder = push_button("Another folder…", actions["filter_folder"])
        form.addRow(row(self.other_folder, STRETCH, push_button("Clear", actions["clear_filters"])))
        actions["filter_folder"].triggered.connect(self.hide)
        self.setProperty("role", "popup")
        self._editor.changed.connect(self._fill)

    def drop_from(self, button: QWidget) -> None:
        self._fill()
        self.move(button.mapToGlobal(QPoint(button.width() - self.width(), button.height() + 4)))
        self.show()
        self.since.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        """A click outside closes the form, and must not lose a date that was just typed."""
        self.since.read()
        self.until.read()

    def _fill(self) -> None:
        filters = self._editor.query.filters
        self._filling = True
        self.since.set_value(filters.since)
        self.until.set_value(filters.until)
        folders = list(dict.fromkeys([None, *self._workspace.folders.paths, filters.folder]))
        if folders != self._folders:
            self._folders = folders
            self.folder.clear()
            for index, folder in enumerate(folders):
                self.folder.addItem(printable(folder.name or folder) if folder else "All folders")
                self.folder.setItemData(index, tooltip(folder or "All folders"), Qt.ItemDataRole.ToolTipRole)
        self.folder.setCurrentIndex(folders.index(filters.folder))
        self.stars.setCurrentIndex(filters.rating or 0)
        self.favourites.setChecked(filters.favourites)
        self.collapse.setChecked(filters.collapse)
        self._filling = False
        self.problem.setVisible(not (self.since.understood and self.until.understood))
        self.adjustSize()

    def _apply(self) -> None:
        if not self._filling:
            self._editor.set_filters(
                replace(
                    self._editor.query.filters,
                    since=self.since.value,
                    until=self.until.value,
                    folder=self._folders[self.folder.currentIndex()],
                    rating=self.stars.currentIndex() or None,
                    favourites=self.favourites.isChecked(),
                    collapse=self.collapse.isChecked(),
                )
            )


class FilterChips(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._editor, self._icons, self._engine = workspace.editor, workspace.icons, workspace.engine
        self.chips = {name: self._new_chip(name) for name in (*FILTERS, KEYWORDS)}
        self.setLayout(row(label("Only", "muted"), *self.chips.values(), STRETCH, margins=(16, 8, 16, 0)))
        for event in (self._editor.changed, self._icons.changed, self._engine.changed):
            event.connect(self._refresh)
        self.hide()

    def _new_chip(self, name: str) -> QPushButton:
        chip = QPushButton()
        chip.setProperty("role", "chip")
        chip.setMinimumWidth(40)
        chip.clicked.connect(lambda: self._remove(name))
        return chip

    def _remove(self, name: str) -> None:
        query = self._editor.query
        if name == KEYWORDS:
            self._editor.set_query(replace(query, keywords=()))
        else:
            self._editor.set_filters(query.filters.without(name, *self._active()[name].also_clears))

    def _active(self) -> dict[str, Chip]:
        query = self._editor.query
        context = ChipContext(vars(query.filters), lambda subject: name_of(self._icons.of(subject)))
        chips = {name: definition.chip(value, context) for name, definition, value in query.filters.active()}
        if query.keywords:
            chips[KEYWORDS] = Chip(
                ", ".join(self._engine.keywords.get(each, each) for each in query.keywords)
            )
        return {name: chip for name, chip in chips.items() if chip}

    def _refresh(self) -> None:
        active = self._active()
        for name, button in self.chips.items():
            if name in active:
                text = printable(active[name].text)
                shown = button.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, MOST_CHIP_WIDTH)
                button.setText(f"{literal(shown)}  ×")
                button.setToolTip(tooltip(text, "Click to remove this filter"))
            button.setVisible(name in active)
        self.setVisible(bool(active))
