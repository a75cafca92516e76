"""The clock of the slideshow."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from ssrdesk.gui.state.navigation import Navigation

SLIDE_MILLISECONDS = 4000


class SlideshowTimer(QTimer):
    def __init__(self, navigation: Navigation, parent: QObject) -> None:
        super().__init__(parent, interval=SLIDE_MILLISECONDS)
        self._navigation = navigation
        self.timeout.connect(self._advance)
        navigation.slideshow.changed.connect(self._restart)
        navigation.moved.connect(self._restart)

    def _restart(self) -> None:
        self.start() if self._navigation.slideshow else self.stop()

    def _advance(self) -> None:
        if QApplication.activeModalWidget() is None:
            self._navigation.step(1)
