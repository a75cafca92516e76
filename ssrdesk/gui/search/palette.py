"""The icons to draw with, under a filter box: the user's own, then a row for each superclass."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QFrame, QLineEdit, QScrollArea, QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.images import square_at
from ssrdesk.gui.look.symbols import draw_badge
from ssrdesk.gui.look.text import tooltip
from ssrdesk.gui.look.widgets import STRETCH, column, frame, label, row
from ssrdesk.gui.search.chips import IconChip, OwnIconChips
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.subject import TYPED
from ssrdesk.query.vocabulary import BUILT_IN, Icon

BADGE = 30
MOST_TYPED_CHARACTERS = 200


class IconPalette(QWidget):
    entered = Signal()  # an icon was chosen from the filter box, so drawing comes next

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._editor, vocabulary = workspace.editor, BUILT_IN
        self.filter = QLineEdit(
            placeholderText="Find an icon, or type your own: red car…", clearButtonEnabled=True
        )
        self.filter.setMaxLength(MOST_TYPED_CHARACTERS)
        self.own = OwnIconChips(workspace, actions)
        self.own.picked.connect(self.filter.clear)  # or words that name no icon would leave the palette empty
        self.filter.setAccessibleName("Filter icons")
        self.filter.textChanged.connect(self._apply_filter)
        self.filter.returnPressed.connect(self._pick_best)

        self.buttons = {icon.name: IconButton(icon) for icon in vocabulary}
        self._group = group = QButtonGroup(self)  # which also lets the arrow keys move between them
        for button in self.buttons.values():
            group.addButton(button)
        group.buttonClicked.connect(lambda button: self._editor.pick(button.entry.subject))
        self._rows: dict[QFrame, list[IconButton]] = {}
        for head in (icon for icon in vocabulary if icon.parent is None):
            members = [self.buttons[icon.name] for icon in (head, *vocabulary.children(head))]
            self._rows[frame(row(*members, STRETCH, spacing=0))] = members
        self._nothing = label(
            "No built-in icon has that name.\nPress Enter to draw with the one above.", "muted"
        )
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._nothing.setMargin(16)

        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(
            frame(column(self.own, *self._rows, self._nothing, STRETCH, margins=(10, 0, 0, 4)))
        )
        self._nothing.hide()
        self.setLayout(column(row(self.filter, margins=(14, 0, 14, 0)), self._scroller, spacing=6))
        self._editor.changed.connect(self._show_brush)
        workspace.engine.changed.connect(lambda: self._allow(workspace.engine.icons))

    def _allow(self, names: set[str]) -> None:
        for name, button in self.buttons.items():
            button.setEnabled(name in names)

    def focus_filter(self) -> None:
        self.filter.setFocus()
        self.filter.selectAll()

    def _show_brush(self) -> None:
        brush, checked = self._editor.brush, self._group.checkedButton()
        if isinstance(checked, IconButton) and (brush is None or brush.subject != checked.entry.subject):
            self._group.setExclusive(False)  # an exclusive group keeps one checked
            checked.setChecked(False)
            self._group.setExclusive(True)

    def _apply_filter(self) -> None:
        self.own.set_filter(self.filter.text())
        for line, members in self._rows.items():
            for button in members:
                button.setVisible(self._matches(button.entry))
            line.setVisible(not all(button.isHidden() for button in members))
        self._nothing.setVisible(all(line.isHidden() for line in self._rows))

    def _matches(self, icon: Icon) -> bool:
        known = f"{icon.name.replace(':', ' ')} {icon.also}".casefold().split()
        typed = self.filter.text().replace(":", " ").casefold().split()
        return all(any(word.startswith(part) or part == f"{word}s" for word in known) for part in typed)

    def _pick_best(self) -> None:
        typed = self.filter.text().strip().casefold()
        found: list[IconButton | IconChip] = [chip for chip in self.own.chips if chip.entry.kind != TYPED]
        found += [
            button for button in self.buttons.values() if button.isEnabled() and self._matches(button.entry)
        ]
        found += [chip for chip in self.own.chips if chip.entry.kind == TYPED]
        if typed:
            min(found, key=lambda button: not button.entry.label.casefold().startswith(typed)).click()
            self.entered.emit()


class IconButton(QAbstractButton):
    def __init__(self, icon: Icon) -> None:
        super().__init__()
        self.entry = icon
        name = icon.name.replace(":", ": ") if icon.parent else f"{icon.name} of any kind"
        self.setCheckable(True)
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name, icon.also.replace(" ", ", ")))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        font.setWeight(QFont.Weight.Normal if icon.parent else QFont.Weight.DemiBold)
        self.setFont(font)

    def sizeHint(self) -> QSize:
        return QSize(55 if self.entry.parent else 72, BADGE + self.fontMetrics().height() + 9)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, rect = theme.colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.25)
            if self.entry.parent is None:  # a rule between a superclass and its kinds
                rect.adjust(0, 0, -6, 0)
                painter.fillRect(QRectF(rect.right() + 2, 0, 1, rect.height()), QColor(colours.line))
            if self.isChecked() or self.underMouse() or self.hasFocus():
                outlined = self.isChecked() or self.hasFocus()
                painter.setPen(QPen(QColor(colours.accent if outlined else colours.hover), 1))
                painter.setBrush(QColor(colours.accent_wash if self.isChecked() else colours.hover))
                painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            draw_badge(painter, self.entry, square_at(QPointF(rect.center().x(), 5 + BADGE / 2), BADGE))
            painter.setPen(
                QColor(colours.muted if self.entry.parent and not self.isChecked() else colours.text)
            )
            text = self.fontMetrics().elidedText(
                self.entry.label, Qt.TextElideMode.ElideRight, int(rect.width())
            )
            painter.drawText(rect.adjusted(0, BADGE + 6, 0, 0), Qt.AlignmentFlag.AlignHCenter, text)
