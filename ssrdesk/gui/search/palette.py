"""The icons to draw with, under a filter box: the user's own, recent and common ones, then every group."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QScrollArea, QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.widgets import STRETCH, column, frame, label, row
from ssrdesk.gui.search.chips import IconChip, OwnIconChips
from ssrdesk.gui.search.palette_button import LEAST_WIDTH, IconButton
from ssrdesk.gui.search.palette_filter import distance, find_built_in
from ssrdesk.gui.search.palette_grid import IconGrid, Section
from ssrdesk.gui.state.icons import MOST_RECENT
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.subject import TYPED, Subject
from ssrdesk.query.vocabulary import BUILT_IN, Icon

MOST_TYPED_CHARACTERS = 200
COMMON_LINES = 3
# More than fit: the last ones fill a wide panel, or stand in for those that an engine cannot find.
COMMON = (
    *("People", "Child", "Dog", "Cat", "Car", "Food", "Sky"),
    *("Adult", "Water", "Building", "Foliage", "Grass", "Mountain"),
    *("Face", "Cake", "Ball", "Sofa", "Table", "Bicycle", "Sand"),
    *("Floral", "Crowd", "Snow", "Sunset", "Bed", "Boat", "Bird", "Pool", "Road"),
)


class IconPalette(QWidget):
    entered = Signal()  # an icon was chosen from the filter box, so drawing comes next

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._editor, self._icons, self._engine = workspace.editor, workspace.icons, workspace.engine
        self.filter = QLineEdit(
            placeholderText="Find an icon, or type your own: red car…", clearButtonEnabled=True
        )
        self.filter.setMaxLength(MOST_TYPED_CHARACTERS)
        self.filter.setAccessibleName("Filter icons")
        self.own = OwnIconChips(workspace, actions)

        self._grid = IconGrid()
        self._caption = label("Recent", "muted")
        self._caption.setParent(self._grid)
        self._caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._caption.setMinimumWidth(LEAST_WIDTH)
        self.recent = [self._new_button(next(iter(BUILT_IN))) for _ in range(MOST_RECENT)]
        self.common = {icon.name: self._new_button(icon) for icon in map(BUILT_IN.get, COMMON) if icon}
        self.buttons = {icon.name: self._new_button(icon, icon.parent is None) for icon in BUILT_IN}
        self._all = [*self.recent, *self.common.values(), *self.buttons.values()]
        self._recent_shown = self._icons.recent
        self._checked: Subject | None = None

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
            frame(column(self.own, self._grid, self._nothing, STRETCH, margins=(10, 0, 0, 4)))
        )
        self.setLayout(column(row(self.filter, margins=(14, 0, 14, 0)), self._scroller, spacing=6))

        self.filter.textChanged.connect(self._apply_filter)
        self.filter.returnPressed.connect(self._pick_best)
        self.own.picked.connect(self.filter.clear)  # or words that name no icon would leave the palette empty
        self._grid.focus_moved.connect(lambda button: self._scroller.ensureWidgetVisible(button, 0, 4))
        self._editor.changed.connect(self._follow_editor)
        self._engine.changed.connect(self._arrange)
        self._icons.changed.connect(self._arrange)
        self._arrange()

    def focus_filter(self) -> None:
        self.filter.setFocus()
        self.filter.selectAll()

    def _new_button(self, icon: Icon, heads_group: bool = False) -> IconButton:
        button = IconButton(icon, self._grid, heads_group)
        button.clicked.connect(lambda: self._pick(button.entry))
        return button

    def _pick(self, icon: Icon) -> None:
        self._editor.pick(icon.subject)
        self._icons.remember_picked(icon)

    def _follow_editor(self) -> None:
        # The recent row waits until the icon has been drawn, when the pointer is no longer on the palette.
        if not self._editor.brush_is_fresh and self._recent_shown != self._icons.recent:
            self._recent_shown = self._icons.recent
            self._arrange()
        elif self._checked != self._in_hand():
            self._show_brush()

    def _in_hand(self) -> Subject | None:
        return self._editor.brush.subject if self._editor.brush else None

    def _show_brush(self) -> None:
        self._checked = self._in_hand()
        for button in self._all:
            button.setChecked(button.entry.subject == self._checked)

    def _apply_filter(self) -> None:
        self.own.set_filter(self.filter.text())
        self._recent_shown = self._icons.recent
        self._arrange()
        self._scroller.verticalScrollBar().setValue(0)

    def _arrange(self) -> None:
        filtering = bool(self.filter.text().strip())
        sections = [Section(self._found())] if filtering else [*self._first_rows(), *self._groups()]
        for button in self._all:
            button.setEnabled(button.entry.name in self._engine.icons)
        self._grid.set_sections(sections)
        self._nothing.setVisible(filtering and not sections[0].widgets)
        self._show_brush()

    def _first_rows(self) -> list[Section]:
        icons = [icon for icon in self._recent_shown if self._usable(icon)]
        for button, icon in zip(self.recent, icons, strict=False):
            button.set_icon(icon)
        return [
            Section([self._caption, *self.recent[: len(icons)]] if icons else [], 1),
            Section([button for button in self.common.values() if self._usable(button.entry)], COMMON_LINES),
        ]

    def _groups(self) -> list[Section]:
        groups: dict[str, list[IconButton]] = {}
        for icon in BUILT_IN:
            if not icon.is_colour and not self._replaced(icon):
                groups.setdefault(icon.parent or icon.name, []).append(self.buttons[icon.name])
        return [Section(members) for members in groups.values()]

    def _found(self) -> list[IconButton]:
        return [
            self.buttons[icon.name] for icon in find_built_in(self.filter.text()) if not self._replaced(icon)
        ]

    def _usable(self, icon: Icon) -> bool:
        return icon.name in self._engine.icons and not self._replaced(icon)

    def _replaced(self, icon: Icon) -> bool:
        """By a taught icon of the same name, such as Furniture, which its button would then draw."""
        return self._icons.of(icon.subject).taught

    def _pick_best(self) -> None:
        text = self.filter.text()
        if not text.strip():
            return
        named: list[IconButton | IconChip] = [chip for chip in self.own.chips if chip.entry.kind != TYPED]
        named += [button for button in self._found() if button.isEnabled()][:1]
        if named:
            min(named, key=lambda button: distance(button.entry, text)).click()
        else:
            next(chip for chip in self.own.chips if chip.entry.kind == TYPED).click()
        self.filter.clear()
        self.entered.emit()
