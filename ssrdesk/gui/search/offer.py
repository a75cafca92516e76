"""The strip that offers to turn an optional pass on."""

from PySide6.QtWidgets import QFrame, QPushButton

from ssrdesk.gui.look.widgets import Symbol, label, row
from ssrdesk.gui.workspace import Workspace
from ssrdesk.indexing.progress import describe_duration
from ssrdesk.library import PassStatus
from ssrdesk.passes.registry import get_pass


class PassOffer(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._passes = workspace.passes
        self.message = label(wrap=True)
        self.turn_on, self.decline = QPushButton("Turn on"), QPushButton("Not now")
        self.turn_on.setProperty("role", "accent")
        self.turn_on.clicked.connect(self._accept)
        self.decline.clicked.connect(lambda: self._passes.offer(None))
        parts = (Symbol("search", 22, "accent"), self.message, self.turn_on, self.decline)
        layout = row(*parts, spacing=10, margins=(16, 8, 16, 8))
        layout.setStretchFactor(self.message, 1)
        self.setLayout(layout)
        self.setProperty("role", "offer")
        self.hide()
        self._passes.changed.connect(self._refresh)

    def _accept(self) -> None:
        if self._passes.offered:
            self._passes.switch(self._passes.offered, True)

    def _refresh(self) -> None:
        name = self._passes.offered or ""
        if status := self._passes.statuses.get(name):
            self.message.setText(f"{get_pass(name).offer} {describe_cost(status)}")
        self.setVisible(status is not None and not status.on)


def describe_cost(status: PassStatus) -> str:
    size = f"{status.megabytes / 1000:.1f} GB" if status.megabytes >= 1000 else f"{status.megabytes} MB"
    download = (
        f"It downloads {size} once, then" if status.megabytes else "There is nothing to download, and it"
    )
    return f"{download} takes about {describe_duration(status.seconds)} in the background."
