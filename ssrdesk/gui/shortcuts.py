"""The sheet of keys, made from the table of commands."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.widgets import column

# What widgets do with keys by themselves.
_OTHER_KEYS = {
    "Among the photos": {
        "Move; with Shift, select a range": "Arrows, Page Up, Page Down, Home, End",
        "Move without selecting; select one more": "Ctrl+arrows; Ctrl+Space",
    },
    "In the sidebar": {"Move, open and close": "Arrows", "Choose, or take back": "Enter"},
    "On the canvas": {
        "Add a box of the chosen icon": "Enter",
        "Move or resize the box": "Arrows; Shift+arrows",
        "Select the next box": "Page Down",
        "Say how many are in the box; again for any number": "1 to 5; 0 for none; 6 for five or more",
        "Open the box's menu, with its colour": "Menu  or  Shift+F10",
    },
    "In the 3×3 grid": {"Choose a cell; fill or empty it": "Arrows; Space"},
    "While teaching": {
        "Start a box, then name it": "Enter",
        "Move or resize the box": "Arrows; Shift+arrows",
    },
}


class ShortcutSheet(QDialog):
    def __init__(self, actions: Actions, menus: dict[str, str], parent: QWidget) -> None:
        super().__init__(parent)
        self.filter = QLineEdit(placeholderText="Find a command or a key", clearButtonEnabled=True)
        self.filter.setAccessibleName("Find a command or a key")
        self.filter.textChanged.connect(self._fill)
        self.rows = QTreeWidget(columnCount=2)
        self.rows.setHeaderHidden(True)
        self.rows.setRootIsDecorated(False)
        self.rows.setAccessibleName("Keyboard shortcuts")
        self.rows.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._actions, self._menus = actions, menus
        self.setLayout(column(self.filter, self.rows, spacing=10, margins=(16, 16, 16, 16)))
        self.setWindowTitle("Keyboard shortcuts")
        self.resize(680, 560)

    def present(self) -> None:
        self._fill()
        self.show()
        self.activateWindow()

    def _fill(self) -> None:
        wanted, native = self.filter.text().casefold(), QKeySequence.SequenceFormat.NativeText
        groups = {
            title.replace("&", ""): {
                action.text().replace("&", "").rstrip("…"): "  or  ".join(k.toString(native) for k in keys)
                for action in self._actions.among(names.split())
                if (keys := action.shortcuts())
            }
            for title, names in self._menus.items()
        }
        bold = self.font()
        bold.setBold(True)
        self.rows.clear()
        for title, keys_of in (groups | _OTHER_KEYS).items():
            if found := [pair for pair in keys_of.items() if wanted in " ".join(pair).casefold()]:
                heading = QTreeWidgetItem(self.rows, [title])
                heading.setFont(0, bold)
                heading.addChildren([QTreeWidgetItem(pair) for pair in found])
        self.rows.expandAll()
