"""The user's own icons at the top of the palette: taught, recently typed, and the one being typed."""

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.symbols import draw_badge
from ssrdesk.gui.look.text import printable, tooltip
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.subject import TYPED
from ssrdesk.query.vocabulary import TAUGHT, Icon

HEIGHT = 34
GAP = 5
MOST_WIDTH = 240
# By kind of subject.
_MENUS = {TYPED: "forget_typed", TAUGHT: "find_taught taught_examples - rename_icon delete_icon"}
_NOTES = {TYPED: "Draw these words like any icon", TAUGHT: "Right-click for its examples and name"}


class OwnIconChips(QWidget):
    picked = Signal()

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._actions = workspace, actions
        self._filter = ""
        self.chips: list[IconChip] = []
        workspace.icons.changed.connect(self._rebuild)
        workspace.editor.changed.connect(self._show_brush)
        self._rebuild()

    def set_filter(self, text: str) -> None:
        self._filter = " ".join(text.split())
        self._rebuild()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        chip = self.childAt(event.pos())
        if not isinstance(chip, IconChip):
            return
        self._workspace.editor.pick(chip.entry.subject)
        if names := _MENUS.get(chip.entry.kind):
            self._actions.pop_up(names.split(), self, event.globalPos())

    def _wanted(self) -> list[Icon]:
        icons, typed = self._workspace.icons, self._filter
        texts = dict.fromkeys([typed, *icons.typed] if typed else icons.typed)
        own = [*icons.own, *map(Icon.typed, texts)]
        return [icon for icon in own if typed.casefold() in icon.name.casefold()]

    def _rebuild(self) -> None:
        for chip in self.chips:
            chip.hide()
            chip.deleteLater()
        self.chips = [self._new_chip(icon) for icon in self._wanted()]
        self._flow()
        self._show_brush()

    def _new_chip(self, icon: Icon) -> "IconChip":
        chip = IconChip(icon, self)
        chip.clicked.connect(lambda: self._pick(icon))
        chip.clicked.connect(self.picked)
        chip.show()
        return chip

    def _pick(self, icon: Icon) -> None:
        workspace = self._workspace
        workspace.editor.pick(icon.subject)
        if icon.kind == TYPED:
            workspace.icons.remember_typed(icon.name)
        if icon.needs and not workspace.passes.is_on(icon.needs):
            workspace.passes.offer(icon.needs)

    def _flow(self) -> None:
        left = 4
        at = QPoint(left, 0)
        for chip in self.chips:
            if at.x() > left and at.x() + chip.width() > self.width():
                at = QPoint(left, at.y() + HEIGHT + GAP)
            chip.move(at)
            at += QPoint(chip.width() + GAP, 0)
        self.setFixedHeight(at.y() + HEIGHT + GAP if self.chips else 0)

    def _show_brush(self) -> None:
        brush = self._workspace.editor.brush
        for chip in self.chips:
            chip.setChecked(brush is not None and brush.subject == chip.entry.subject)


class IconChip(QAbstractButton):
    def __init__(self, icon: Icon, parent: QWidget) -> None:
        super().__init__(parent)
        self.entry = icon
        self._label = printable(icon.label)
        self.setCheckable(True)
        self.setAccessibleName(self._label)
        self.setToolTip(tooltip(self._label, _NOTES.get(icon.kind, "")))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        width = self.fontMetrics().horizontalAdvance(self._label) + HEIGHT + 14
        self.setFixedSize(QSize(min(width, MOST_WIDTH), HEIGHT))

    def nextCheckState(self) -> None:
        """The editor's brush decides, not the click."""

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, rect = theme.colours(), QRectF(self.rect())
        fill = (
            colours.accent_wash if self.isChecked() else colours.hover if self.underMouse() else colours.field
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(
                QPen(QColor(colours.accent if self.isChecked() or self.hasFocus() else colours.line))
            )
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 9, 9)
            draw_badge(painter, self.entry, QRectF(3, 3, HEIGHT - 6, HEIGHT - 6))
            room = rect.adjusted(HEIGHT + 3, 0, -6, 0)
            text = self.fontMetrics().elidedText(self._label, Qt.TextElideMode.ElideRight, int(room.width()))
            painter.setPen(QColor(colours.text))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
