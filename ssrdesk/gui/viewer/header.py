"""The bar above the viewer: which photo this is, and the buttons."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.text import describe_photo, printable, tooltip
from ssrdesk.gui.look.widgets import ElidedLabel, column, frame, label, row, tool_button
from ssrdesk.library import Photo


class Header(QFrame):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.name, self.details = ElidedLabel("heading"), ElidedLabel("muted")
        self.position, self._percent = label(role="muted"), label(role="muted")
        for each, width in ((self.position, 84), (self._percent, 44)):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
            each.setMinimumWidth(width)

        def button(name: str, with_text: bool = False) -> QWidget:
            return tool_button(actions[name], with_text)

        titles = frame(column(self.name, self.details))
        layout = row(
            button("back"),
            titles,
            row(button("previous"), self.position, button("next"), spacing=0),
            row(
                button("zoom_out"),
                self._percent,
                button("zoom_in"),
                button("fit"),
                button("actual_size"),
                spacing=0,
            ),
            row(button("why", True), button("overlay", True), button("teach", True), spacing=2),
            row(*map(button, ("add_examples", "less_like", "find_similar")), spacing=0),
            row(*map(button, ("turn_right", "slideshow", "full_screen", "information")), spacing=0),
            spacing=10,
            margins=(12, 5, 12, 6),
        )
        layout.setStretchFactor(titles, 1)
        self.setLayout(layout)
        self.setProperty("role", "bar")

    def describe(self, photo: Photo) -> None:
        self.name.setText(printable(photo.path.name))
        self.name.setToolTip(tooltip(photo.path))
        marks = ["♥" * photo.favourite + "★" * (photo.rating or 0), describe_photo(photo)]
        self.details.setText("  ".join(filter(None, marks)))

    def clear(self) -> None:
        self.name.clear()
        self.details.clear()

    def show_position(self, index: int, total: int) -> None:
        self.position.setText(f"{index + 1:,} of {total:,}")

    def show_zoom(self, zoom: float) -> None:
        self._percent.setText(f"{zoom:.0%}")
