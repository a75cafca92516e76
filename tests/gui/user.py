"""Works the window with mouse and key events, and reads off what it shows."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QToolButton

from ssrdesk.query.expression import format_layout

LEFT = Qt.MouseButton.LeftButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.workspace, self.panel, self.grid = window.workspace, window.panel, window.results.grid
        self.photos, self.library = window.workspace.photos, window.workspace.library

    def wait(self):
        def idle():
            QApplication.processEvents()  # painting is what asks for thumbnails
            return self.workspace.idle

        self.qtbot.waitUntil(idle, timeout=120_000)

    @property
    def layout(self):
        return format_layout(self.workspace.icons.by_names(self.workspace.editor.query).layout)

    @property
    def terms(self):
        return self.workspace.editor.terms

    def names(self, ids):
        return [photo.path.stem for photo in self.library.photos(map(int, ids))]

    def shown(self):
        """Above the divider."""
        self.wait()
        return self.names(self.photos.matching_ids)

    def listed(self):
        """With the weaker matches, if they are on show."""
        self.wait()
        return self.names(self.photos.ids)

    def ranking(self):
        self.wait()
        return self.names(self.photos.results.ids)

    def selected(self):
        return self.names(self.photos.selected_ids())

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(sequence))

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def choose(self, command):
        """Clicks the command in the menu that is open."""
        menu = QApplication.activePopupWidget()
        QTest.mouseClick(menu, LEFT, NO_KEYS, menu.actionGeometry(self.window.commands[command]).center())
        self.wait()

    def refocus(self):
        """With no window manager, nothing gives the focus back when a dialog closes."""
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def dialog(self):
        self.wait()
        dialog = QApplication.activeModalWidget()
        self.qtbot.waitUntil(dialog.isActiveWindow)
        return dialog

    def answer(self, button, text=None):
        """Types over the focused field of the dialog that is open, and clicks a button."""
        dialog = self.dialog()
        if text is not None:
            self.keys("Ctrl+A", "Backspace")
            self.type(text)
        self.click(next(b for b in dialog.findChildren(QPushButton) if b.text().replace("&", "") == button))
        self.wait()
        if front := QApplication.activeModalWidget():
            front.activateWindow()
        else:
            self.refocus()

    def side_row(self, *trail):
        """Where a row of the sidebar is, once the rows above it are open."""
        self.wait()
        sidebar = self.window.sidebar
        row = sidebar.invisibleRootItem()
        for name in trail:
            row.setExpanded(True)
            row = next(each for each in map(row.child, range(row.childCount())) if each.text(0) == name)
        sidebar.scrollToItem(row)
        return sidebar.visualItemRect(row).center()

    def browse(self, *trail):
        QTest.mouseClick(self.window.sidebar.viewport(), LEFT, NO_KEYS, self.side_row(*trail))
        return sorted(self.shown())

    def on_side_row(self, command, *trail):
        self.choose_from_context_menu(self.window.sidebar.viewport(), self.side_row(*trail), command)

    def select(self, first, *others):
        self.click_photo(first)
        for name in others:
            self.click_photo(name, Qt.KeyboardModifier.ControlModifier)

    def photo(self, name):
        self.wait()
        return next(photo for photo in self.library.photos() if photo.path.stem == name)

    def click_on_photo(self, name, command):
        """Clicks one of the buttons that appear under the pointer."""
        middle = self.thumbnail(name)
        QTest.mouseMove(self.grid.viewport(), middle)
        button = self.grid.buttons_at(middle)[command].center().toPoint()
        QTest.mouseClick(self.grid.viewport(), LEFT, NO_KEYS, button)
        self.wait()

    def click(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, LEFT)

    def press(self, command):
        """Clicks the command's button."""
        action = self.window.commands[command]
        buttons = self.window.findChildren(QToolButton)
        self.click(next(each for each in buttons if each.defaultAction() is action and each.isVisible()))

    def pick(self, icon):
        self.click(self.panel.icons.buttons[icon])

    @property
    def sketch(self):
        return self.panel.cells if self.workspace.display.cells else self.panel.canvas

    def spot(self, x, y):
        paper = self.sketch.paper
        return (paper.topLeft() + QPointF(x * paper.width(), y * paper.height())).toPoint()

    def hold(self, x, y):
        self.sketch.setFocus()
        QTest.mousePress(self.sketch, LEFT, NO_KEYS, self.spot(x, y))

    def move(self, x, y):
        QTest.mouseMove(self.sketch, self.spot(x, y))

    def let_go(self, x, y):
        QTest.mouseRelease(self.sketch, LEFT, NO_KEYS, self.spot(x, y))

    def tap(self, x, y):
        self.hold(x, y)
        self.let_go(x, y)

    def drag(self, x0, y0, x1, y1):
        self.hold(x0, y0)
        self.move((x0 + x1) / 2, (y0 + y1) / 2)
        self.move(x1, y1)
        self.let_go(x1, y1)

    def draw(self, icon, *corners):
        self.pick(icon)
        self.drag(*corners)

    def thumbnail(self, name):
        return self.grid.rect_of(self.listed().index(name)).center()

    def click_photo(self, name, modifier=NO_KEYS):
        self.grid.setFocus()
        QTest.mouseClick(self.grid.viewport(), LEFT, modifier, self.thumbnail(name))

    def open_photo(self, name):
        QTest.mouseDClick(self.grid.viewport(), LEFT, NO_KEYS, self.thumbnail(name))
        self.wait()

    def choose_from_context_menu(self, widget, position, command):
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, position, widget.mapToGlobal(position))
        QApplication.sendEvent(widget, event)
        self.choose(command)

    def drop(self, widget, data, position=None):
        where = (QPointF(position or QPointF(20, 20)), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
        for event in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            QApplication.sendEvent(widget, event(*where))
        self.wait()

    def drop_paths(self, widget, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        self.drop(widget, data)
