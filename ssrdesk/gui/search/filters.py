"""The filters: a form that drops from its button, and a chip for each one that is active."""

from dataclasses import replace
from datetime import date
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QFrame, QPushButton, QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.lanes.engine import KEYWORD_LABELS
from ssrdesk.gui.look.text import literal, printable, tooltip
from ssrdesk.gui.look.widgets import STRETCH, label, push_button, row
from ssrdesk.gui.search.date_field import DateField
from ssrdesk.gui.search.painting import name_of
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.dates import parse_date
from ssrdesk.query.model import Filters, Query
from ssrdesk.query.vocabulary import BUILT_IN

MOST_STARS = 5
MOST_CHIP_WIDTH = 170
_FIELDS = {"period": ("since", "until"), "place": ("country", "town")}  # of the chips that stand for two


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
        self.stars.addItems(["Any", *(_stars(number) for number in range(1, MOST_STARS + 1))])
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
        folders = list(dict.fromkeys([None, *self._workspace.folders, filters.folder]))
        if folders != self._folders:
            self._folders = folders
            self.folder.clear()
            for place, folder in enumerate(folders):
                self.folder.addItem(printable(folder.name or folder) if folder else "All folders")
                self.folder.setItemData(place, tooltip(folder or "All folders"), Qt.ItemDataRole.ToolTipRole)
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
        self._editor = workspace.editor
        self.chips = {name: self._new_chip(name) for name in _describe(Query())}
        self.setLayout(row(label("Only", "muted"), *self.chips.values(), STRETCH, margins=(16, 8, 16, 0)))
        self._editor.changed.connect(self._refresh)
        self.hide()

    def _new_chip(self, name: str) -> QPushButton:
        chip = QPushButton()
        chip.setProperty("role", "chip")
        chip.setMinimumWidth(40)
        chip.clicked.connect(lambda: self._remove(name))
        return chip

    def _remove(self, name: str) -> None:
        query = self._editor.query
        if name == "keywords":
            self._editor.set_query(replace(query, keywords=()))
        else:
            cleared = {each: getattr(Filters(), each) for each in _FIELDS.get(name, (name,))}
            self._editor.set_filters(replace(query.filters, **cleared))

    def _refresh(self) -> None:
        texts = _describe(self._editor.query)
        for name, chip in self.chips.items():
            shown = chip.fontMetrics().elidedText(texts[name], Qt.TextElideMode.ElideMiddle, MOST_CHIP_WIDTH)
            chip.setText(f"{literal(shown)}  ×")
            chip.setToolTip(tooltip(texts[name], "Click to remove this filter"))
            chip.setVisible(bool(texts[name]))
        self.setVisible(any(texts.values()))


def _describe(query: Query) -> dict[str, str]:
    filters = query.filters
    since, until, folder = filters.since, filters.until, filters.folder
    period, category = _period(since, until), BUILT_IN.get(filters.category or "")
    return {
        "favourites": "Favourites" * filters.favourites,
        "album": filters.album or "",
        "period": period,
        "since": f"From {since.day} {since:%b %Y}" if since and not period else "",
        "until": f"Until {until.day} {until:%b %Y}" if until and not period else "",
        "place": filters.town or filters.country or "",
        "category": name_of(category) if category else filters.category or "",
        "tag": f"Tagged {filters.tag}" if filters.tag else "",
        "folder": f"In {printable(folder.name or folder)}" if folder else "",
        "rating": _stars(filters.rating) if filters.rating else "",
        "keywords": ", ".join(KEYWORD_LABELS.get(each, each) for each in query.keywords),
        "collapse": "One of each copy" * filters.collapse,
    }


def _period(since: date | None, until: date | None) -> str:
    """The name of a whole year or month."""
    if not (since and until and since.day == 1 and since.year == until.year):
        return ""
    if (since.month, until.month, until.day) == (1, 12, 31):
        return str(since.year)
    return f"{since:%B %Y}" if until == parse_date(f"{since.year:04}-{since.month}", is_end=True) else ""


def _stars(number: int) -> str:
    return "★" * number + (" or more" if number < MOST_STARS else "")
