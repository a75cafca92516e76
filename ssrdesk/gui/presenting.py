"""Full screen and the slideshow."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from ssrdesk.gui.commands.conditions import viewing

if TYPE_CHECKING:
    from ssrdesk.gui.window import MainWindow

SLIDE_MILLISECONDS = 4000


class Presenter(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._was_full = False
        self.timer = QTimer(self, interval=SLIDE_MILLISECONDS)
        self.timer.timeout.connect(self._advance)
        window.pages.currentChanged.connect(self._page_changed)
        window.viewer.stepped.connect(lambda: self.timer.start() if self.playing else None)

    @property
    def playing(self) -> bool:
        return self.timer.isActive()

    def set_full_screen(self, full: bool) -> None:
        state, flag = self._window.windowState(), Qt.WindowState.WindowFullScreen
        self._window.setWindowState(state | flag if full else state & ~flag)
        self.dress()

    def play(self) -> None:
        """The selection if there are several, or else everything on show."""
        window = self._window
        if not viewing(window):
            selected = window.workspace.photos.selected_ids()
            window.open_viewer(selected if len(selected) > 1 else None)
        window.viewer.set_teaching(False)
        self._was_full = window.isFullScreen()
        self.timer.start()
        self.set_full_screen(True)

    def stop(self) -> None:
        if self.playing:
            self.timer.stop()
            self.set_full_screen(self._was_full)

    def dress(self) -> None:
        """In full screen, the viewer has the screen to itself."""
        window = self._window
        bare = window.isFullScreen() and viewing(window)
        window.menuBar().setVisible(not bare)
        window.status.setVisible(not bare and bool(window.workspace.folders))
        window.banner_holder.setVisible(not bare)
        window.viewer.set_bare(bare)

    def _page_changed(self) -> None:
        if not viewing(self._window):
            self.stop()
        self.dress()

    def _advance(self) -> None:
        if QApplication.activeModalWidget() is None:
            self._window.viewer.step(1)
            self._window.commands.refresh()
