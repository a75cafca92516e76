"""The main window: puts the parts together and switches between welcome, browser and viewer."""

from functools import partial
from typing import cast

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget

from ssrdesk.gui import dialogs, drops, remembered
from ssrdesk.gui.actions import Actions
from ssrdesk.gui.banner import Banner
from ssrdesk.gui.commands.table import COMMANDS, MENUS, SUBMENUS
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.widgets import column, frame
from ssrdesk.gui.preferences.dialog import SettingsDialog
from ssrdesk.gui.problems import ProblemsDialog
from ssrdesk.gui.results.pane import ResultsPane
from ssrdesk.gui.search.panel import SearchPanel
from ssrdesk.gui.settings import Settings
from ssrdesk.gui.shortcuts import ShortcutSheet
from ssrdesk.gui.sidebar.tree import Sidebar
from ssrdesk.gui.slideshow import SlideshowTimer
from ssrdesk.gui.state.navigation import Page
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.status import StatusBar
from ssrdesk.gui.teaching.dialogs import TeachingDialogs
from ssrdesk.gui.viewer.viewer import Viewer
from ssrdesk.gui.views.registry import VIEWS
from ssrdesk.gui.welcome import welcome_page
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Library


class MainWindow(QMainWindow):
    def __init__(self, library: Library, settings: Settings) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(library, settings, VIEWS, self)
        self._navigation = workspace.navigation
        remembered.restore(workspace)
        theme.apply(workspace.display.theme.value)
        self.commands = commands = Actions(self, workspace, COMMANDS, SUBMENUS)

        bars = {view.name: view.bar(workspace, commands) for view in VIEWS if view.bar}
        self.sidebar = Sidebar(workspace, commands)
        self.results = ResultsPane(workspace, commands, bars)
        self.panel = SearchPanel(workspace, commands)
        self.viewer = Viewer(workspace, commands)
        self.welcome = welcome_page(commands)
        self.banner = Banner(workspace, commands)
        self._banner_holder = frame(column(self.banner))
        self.status = StatusBar(workspace, commands)
        self.problems = ProblemsDialog(workspace, commands, self)
        self.teaching = TeachingDialogs(workspace, commands, self)
        self.preferences = SettingsDialog(workspace, self)
        self.shortcuts = ShortcutSheet(commands, MENUS, self)
        self.slideshow = SlideshowTimer(self._navigation, self)
        self._browser, self._pages = QSplitter(), QStackedWidget()
        self._was_left = False
        self._arrange()
        self._connect()

        if not self.restoreGeometry(settings.get("geometry", QByteArray())):
            self.resize(QSize(1440, 920).boundedTo(self.screen().availableSize() * 0.95))
        self._browser.restoreState(settings.get("panes", QByteArray()))
        workspace.start()
        commands.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if drops.has_photo_ids(data):  # a drag out of the window, on its way
            return
        if drops.folders(data) or (self.workspace.folders.paths and drops.photo_files(data)):
            drops.accept(event)

    def dropEvent(self, event: QDropEvent) -> None:
        for folder in drops.folders(event.mimeData()):
            self.workspace.folders.add(folder)
        if files := drops.photo_files(event.mimeData()):
            self.workspace.examples.add_files(files)
            self._navigation.close_viewer()
        drops.accept(event)

    def changeEvent(self, event: QEvent) -> None:
        if (
            event.type() == QEvent.Type.WindowStateChange
        ):  # the window manager has its own ways to full screen
            self._navigation.full_screen.set(self.isFullScreen())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace.files.busy:
            event.ignore()
            dialogs.confirm(
                self, "ssrdesk is still working on files. Stop that and quit?", "Quit", self._stop_and_quit
            )
            return
        if self.workspace.saving:
            event.ignore()
            QTimer.singleShot(50, self, self.close)
            return
        self._navigation.stop_slideshow()
        self.shortcuts.close()
        self.workspace.indexing.stop()
        self.problems.close()
        remembered.save(self.workspace)
        self.workspace.settings.save(geometry=self.saveGeometry(), panes=self._browser.saveState())

    def _stop_and_quit(self) -> None:
        files = self.workspace.files
        files.stop()
        files.changed.connect(lambda: files.busy or self.close())
        if not files.busy:
            self.close()

    def _arrange(self) -> None:
        self.setWindowTitle("ssrdesk")
        self.setAcceptDrops(True)
        self._browser.setHandleWidth(1)
        self._browser.setChildrenCollapsible(False)
        self._browser.addWidget(self.sidebar)
        self._browser.addWidget(self.results)
        self._browser.addWidget(self.panel)
        self._browser.setStretchFactor(1, 1)
        for page in (self.welcome, self._browser, self.viewer):
            self._pages.addWidget(page)
        self.setCentralWidget(frame(column(self._banner_holder, self._pages)))
        self.setStatusBar(self.status)
        for title, names in MENUS.items():
            self.commands.fill(self.menuBar().addMenu(title), names.split())

    def _connect(self) -> None:
        workspace, navigation, display = self.workspace, self._navigation, self.workspace.display
        navigation.page.follow(self._show_page)
        navigation.full_screen.changed.connect(self._follow_full_screen)
        display.sidebar.follow(self.sidebar.setVisible)
        display.search_panel.follow(self.panel.setVisible)
        display.theme.changed.connect(self._apply_theme)
        for event in (
            navigation.changed,
            display.changed,
            workspace.editor.changed,
            workspace.search.order.changed,
            workspace.photos.changed,
            workspace.photos.selection_changed,
            workspace.icons.changed,
            workspace.collections.changed,
            workspace.engine.changed,
            workspace.files.changed,
            workspace.folders.changed,
            workspace.indexing.changed,
            workspace.passes.changed,
            workspace.problems.changed,
        ):
            event.connect(self.commands.refresh)
        workspace.requests[Request.QUIT].connect(self.close)
        workspace.requests[Request.SHOW_SHORTCUTS].connect(self.shortcuts.present)
        workspace.failed.connect(partial(dialogs.show_failure, self))
        workspace.files.partly_failed.connect(partial(dialogs.list_failures, self))
        self.viewer.box_drawn.connect(self.teaching.name_box)
        self.teaching.naming.finished.connect(self.viewer.picker.clear)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        application = cast(QGuiApplication, QGuiApplication.instance())
        application.applicationStateChanged.connect(self._reread_on_return)

    def _show_page(self, page: Page) -> None:
        widgets = {Page.WELCOME: self.welcome, Page.BROWSER: self._browser, Page.VIEWER: self.viewer}
        self._pages.setCurrentWidget(widgets[page])
        self._show_surroundings()
        if page is Page.BROWSER:
            self.results.grid.setFocus()
        elif page is Page.VIEWER:
            self.viewer.picture.setFocus()

    def _follow_full_screen(self) -> None:
        if self._navigation.full_screen.value != self.isFullScreen():
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        self._show_surroundings()

    def _show_surroundings(self) -> None:
        bare = self._navigation.bare
        self.menuBar().setVisible(not bare)
        self._banner_holder.setVisible(not bare)
        self.status.setVisible(not bare and self._navigation.page.value is not Page.WELCOME)

    def _reread_on_return(self, state: Qt.ApplicationState) -> None:
        """The user may have been at the command line."""
        is_active = state == Qt.ApplicationState.ApplicationActive
        if is_active and self._was_left:
            self.workspace.reread()
        self._was_left = not is_active

    def _apply_theme(self) -> None:
        theme.apply(self.workspace.display.theme.value)
        self.commands.recolour()
