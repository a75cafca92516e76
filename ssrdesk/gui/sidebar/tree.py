"""The sidebar: a click narrows the search, and photos can be dropped on an album."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QCursor,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from ssrdesk.gui import drops
from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.text import printable, tooltip
from ssrdesk.gui.organise import dialogs
from ssrdesk.gui.search.sketch import ENTER_KEYS
from ssrdesk.gui.sidebar.painting import ARROW, INDENT, draw_background, draw_entry
from ssrdesk.gui.state.entries import NO_ENTRY, Entry
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Edit
from ssrdesk.query.model import Filters, Query

WIDTH = 210
_MENUS = {
    "album": "rename_entry delete_entry - new_album",
    "search": "rename_entry delete_entry - save_search",
    "root": "relocate_folder remove_folder - add_folder folders",
    "folder": "exclude_folder - folders",
}
_TAKE_PHOTOS = ("album", "new_album", "favourites", "tag")


class Row(QTreeWidgetItem):
    entry: Entry
    trail: tuple[str, ...]  # the names from the top down


class Sidebar(QTreeWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._actions = workspace, actions
        self._display, self._navigation = workspace.display, workspace.navigation
        self._drop_target: Row | None = None
        self._keyboard_in_use = False
        self.setProperty("role", "sidebar")
        self.setAccessibleName("Library")
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self.setMinimumWidth(170)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.addActions([actions["rename_entry"], actions["delete_entry"]])
        self.itemExpanded.connect(self._opened)
        self.itemCollapsed.connect(lambda row: self._display.opened.discard(row.trail))
        workspace.collections.changed.connect(self._refresh)
        for event in (workspace.search.changed, workspace.navigation.view.changed, workspace.icons.changed):
            event.connect(self._repaint_unless_dragging)
        self.currentItemChanged.connect(self._report_entry)
        workspace.requests[Request.FOCUS_SIDEBAR].connect(self._take_focus)

    def sizeHint(self) -> QSize:
        return QSize(WIDTH, 400)

    def _repaint_unless_dragging(self) -> None:
        """That would hold up the search at every move of the pointer. The drag's end brings a change too."""
        if not self._workspace.editor.in_gesture:
            self.viewport().update()

    def drawRow(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        row = self.itemFromIndex(index)
        assert isinstance(row, Row)
        rect = QRectF(self.visualRect(index))
        hovered = self.underMouse() and rect.contains(self.viewport().mapFromGlobal(QCursor.pos()))
        has_cursor = self._keyboard_in_use and self.hasFocus() and row is self.currentItem()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_background(
            painter, rect, self._is_active(row.entry), hovered, has_cursor or row is self._drop_target
        )
        draw_entry(painter, row.entry, rect, len(row.trail) - 1, row.isExpanded(), self._workspace.icons)
        painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._keyboard_in_use = False
        if row := self._row_at(event.position().toPoint()):
            self.setCurrentItem(row)
            on_arrow = event.position().x() < 4 + (len(row.trail) - 1) * INDENT + ARROW
            if event.button() != Qt.MouseButton.LeftButton:
                return
            if on_arrow and row.entry.children:
                row.setExpanded(not row.isExpanded())
            else:
                self._choose(row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has chosen the row, and a second would take that back."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._keyboard_in_use = True
        if event.key() in ENTER_KEYS and isinstance(row := self.currentItem(), Row):
            self._choose(row)
        else:
            super().keyPressEvent(event)
        self.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse and (row := self._row_at(event.pos())):
            self.setCurrentItem(row)
        names = _MENUS.get(self._navigation.entry.value.kind, "new_album save_search - add_folder folders")
        self._actions.pop_up(names.split(), self, event.globalPos())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if drops.has_photo_ids(event.mimeData()):
            drops.accept(event)
        else:
            event.ignore()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        row = self._row_at(event.position().toPoint())
        if row and row.trail == ("Albums",):
            row.setExpanded(True)
        self._aim_at(row if row and row.entry.kind in _TAKE_PHOTOS else None)
        drops.accept(event) if self._drop_target else event.ignore()

    def dragLeaveEvent(self, event: QEvent) -> None:
        self._aim_at(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._aim_at(None)
        row, organiser = self._row_at(event.position().toPoint()), self._workspace.organiser
        if row is None or row.entry.kind not in _TAKE_PHOTOS:
            return
        ids, entry = drops.photo_ids(event.mimeData()), row.entry
        if entry.kind == "album":
            organiser.add_to_album(ids, entry.name)
        elif entry.kind == "new_album":
            dialogs.add_to_album(self.window(), self._workspace, ids)
        elif entry.kind == "tag":
            organiser.edit(ids, Edit(add_tags=(entry.name,)), "Tagged")
        else:
            organiser.edit(ids, Edit(favourite=True), "Made a favourite of")
        drops.accept(event)

    def _take_focus(self) -> None:
        self._keyboard_in_use = True
        self._display.sidebar.set(True)
        self.setFocus()

    def _report_entry(self) -> None:
        row = self.currentItem()
        self._navigation.entry.set(row.entry if isinstance(row, Row) else NO_ENTRY)

    def _aim_at(self, row: Row | None) -> None:
        self._drop_target = row
        self.viewport().update()

    def _row_at(self, position: QPoint) -> Row | None:
        row = self.itemAt(position)
        return row if isinstance(row, Row) else None

    def _is_active(self, entry: Entry) -> bool:
        question = self._workspace.search.question
        if view := self._navigation.view.value:
            return entry.view is view
        if entry.kind == "all":
            return question == Query()
        if entry.query:
            return entry.query in (question, replace(question, filters=Filters()))
        return entry.is_in(question.filters)

    def _choose(self, row: Row) -> None:
        entry, editor = row.entry, self._workspace.editor
        if entry.query:
            self._workspace.search.open_saved(entry.query)
        elif entry.narrows:
            editor.set_filters(entry.toggled(editor.query.filters))
            row.setExpanded(row.isExpanded() or entry.is_in(editor.query.filters))
        elif entry.view:
            self._actions[entry.view.name].trigger()
        elif entry.kind == "section":
            row.setExpanded(not row.isExpanded())
        elif entry.kind != "note":
            self._actions["all_photos" if entry.kind == "all" else entry.kind].trigger()

    def _refresh(self) -> None:
        self._fill(self.invisibleRootItem(), (), self._workspace.collections.entries)
        self._report_entry()  # its row may hold another now
        self.viewport().update()

    def _opened(self, row: Row) -> None:
        self._display.opened.add(row.trail)
        self._fill(row, row.trail, row.entry.children)

    def _fill(self, parent: QTreeWidgetItem, trail: tuple[str, ...], entries: Sequence[Entry]) -> None:
        """Rows are made only when their parent is opened, and reused, so that nothing jumps."""
        while parent.childCount() > len(entries):
            parent.takeChild(parent.childCount() - 1)
        policy = QTreeWidgetItem.ChildIndicatorPolicy
        for index, entry in enumerate(entries):
            row = parent.child(index) if index < parent.childCount() else Row(parent)
            assert isinstance(row, Row)
            row.entry, row.trail = entry, (*trail, printable(entry.name))
            row.setText(0, printable(entry.name))
            row.setToolTip(0, tooltip(entry.narrows.get("folder", entry.name)) if trail else "")
            row.setSizeHint(0, QSize(0, self.fontMetrics().height() + (15 if entry.query else 10)))
            row.setChildIndicatorPolicy(policy.ShowIndicator if entry.children else policy.DontShowIndicator)
            if row.isExpanded() and row.trail in self._display.opened:
                self._fill(row, row.trail, entry.children)
            row.setExpanded(row.trail in self._display.opened)
