"""The main window: puts the parts together and switches between welcome, browser and viewer."""

from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget

from ssrdesk.arrays import Array
from ssrdesk.gui import dialogs, drops, remembered
from ssrdesk.gui.actions import Actions
from ssrdesk.gui.banner import Banner
from ssrdesk.gui.commands.table import COMMANDS, MENUS, SUBMENUS
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.widgets import column, frame
from ssrdesk.gui.preferences.dialog import SettingsDialog
from ssrdesk.gui.presenting import Presenter
from ssrdesk.gui.problems import ProblemsDialog
from ssrdesk.gui.results.pane import ResultsPane
from ssrdesk.gui.search.panel import SearchPanel
from ssrdesk.gui.settings import Settings
from ssrdesk.gui.shortcuts import ShortcutSheet
from ssrdesk.gui.sidebar.tree import Sidebar
from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.status import StatusBar
from ssrdesk.gui.teaching.dialogs import TeachingDialogs
from ssrdesk.gui.viewer.viewer import Viewer
from ssrdesk.gui.welcome import welcome_page
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Library


class MainWindow(QMainWindow):
    workspace: Workspace
    editor: QueryEditor
    panel: SearchPanel
    viewer: Viewer
    problems: ProblemsDialog
    results: ResultsPane
    teaching: TeachingDialogs
    sidebar: Sidebar
    preferences: SettingsDialog
    presenter: Presenter
    shortcuts: ShortcutSheet
    settings: Settings
    browser: QSplitter
    theme: str

    def __init__(self, library: Library, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.theme = settings.get("theme", "system")
        theme.apply(self.theme)
        self.workspace = workspace = Workspace(library, self)
        self.editor = workspace.editor
        self.commands = commands = Actions(self, COMMANDS, SUBMENUS)

        self.sidebar = Sidebar(workspace, commands)
        self.results = ResultsPane(workspace, commands)
        self.panel = SearchPanel(workspace, commands)
        self.viewer = Viewer(workspace, commands)
        self.welcome = welcome_page(commands)
        self.banner = Banner(workspace, commands)
        self.banner_holder = frame(column(self.banner))
        self.status = StatusBar(workspace, commands)
        self.problems = ProblemsDialog(workspace, commands, self)
        self.teaching = TeachingDialogs(workspace, commands, self)
        self.preferences = SettingsDialog(workspace, commands, self)
        self.shortcuts = ShortcutSheet(commands, MENUS, self)
        self.viewer.emptied.connect(self.close_viewer)
        self.viewer.box_drawn.connect(self.teaching.name_box)
        self.teaching.naming.finished.connect(self.viewer.picker.clear)
        self.browser = QSplitter()
        self.pages = QStackedWidget()
        self._arrange()
        self.presenter = Presenter(self)
        remembered.restore(self)

        for event in (
            workspace.changed,
            workspace.editor.changed,
            workspace.indexing.changed,
            workspace.engine.changed,
            workspace.files.changed,
            workspace.icons.changed,
            workspace.passes.changed,
            workspace.photos.changed,
            workspace.photos.selection_changed,
        ):
            event.connect(commands.refresh)
        self.sidebar.currentItemChanged.connect(lambda: commands.refresh())
        self.pages.currentChanged.connect(lambda: commands.refresh())
        workspace.collections.changed.connect(commands.refresh)
        workspace.files.partly_failed.connect(partial(dialogs.list_failures, self))
        workspace.changed.connect(self._follow_folders)
        workspace.failed.connect(lambda message: dialogs.show_failure(self, message))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self._was_left = False
        application = cast(QGuiApplication, QGuiApplication.instance())
        application.applicationStateChanged.connect(self._reread_on_return)
        self._follow_folders()
        commands.refresh()
        workspace.start()

    def set_theme(self, choice: str) -> None:
        self.theme = choice
        self._apply_theme()

    def chosen_ids(self) -> list[int]:
        """The photos that a command applies to."""
        if self.pages.currentWidget() is self.viewer:
            return [self.viewer.photo_id]
        return self.workspace.photos.selected_ids().tolist()

    def find_similar(self) -> None:
        self.workspace.examples.find_similar(self.chosen_ids())
        self.close_viewer()

    def use_layout(self) -> None:
        self.workspace.examples.use_layout(self.chosen_ids()[0])
        self.close_viewer()

    def find_taught(self) -> None:
        if brush := self.editor.brush:
            self.editor.start_over(terms=(brush,))
            self.close_viewer()

    def review_duplicates(self) -> None:
        self.results.grid.setFocus()
        self.workspace.review_duplicates()

    def select_extra_copies(self) -> None:
        self.results.grid.setFocus()
        self.workspace.select_extra_copies()

    def go_back(self) -> None:
        if self.presenter.playing:
            self.presenter.stop()
        elif self.viewer.teaching:
            self.viewer.set_teaching(False)
        elif self.isFullScreen():
            self.presenter.set_full_screen(False)
        else:
            self.close_viewer()

    def open_viewer(self, only: Array | None = None) -> None:
        """On all the photos on show, from the chosen one; or on only these, from the first."""
        photos, row = self.workspace.photos, None
        if only is None and len(chosen := photos.selected_ids()):
            on_cursor = photos.current is not None and photos.is_selected(photos.current)
            row = photos.row_of(photos.current if on_cursor else int(chosen[0]))
        self.viewer.browse(photos.ids if only is None else only, row or 0)
        self.pages.setCurrentWidget(self.viewer)
        self.viewer.picture.setFocus()

    def toggle_information(self) -> None:
        if self.pages.currentWidget() is self.viewer:
            self.viewer.show_information(self.viewer.information.isHidden())
        else:
            self.viewer.show_information(True)
            self.open_viewer()

    def close_viewer(self) -> None:
        if self.pages.currentWidget() is self.viewer:
            self.pages.setCurrentWidget(self.browser)
            self.results.grid.return_to(self.viewer.photo_id)
            self.viewer.leave()

    def zoom(self, steps: int) -> None:
        if self.pages.currentWidget() is self.viewer:
            self.viewer.picture.zoom_by(steps)
        else:
            slider = self.results.slider
            slider.setValue(slider.value() + steps * slider.pageStep())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if drops.has_photo_ids(data):  # a drag out of the window, on its way
            return
        if drops.folders(data) or (self.workspace.folders and drops.photo_files(data)):
            drops.accept(event)

    def dropEvent(self, event: QDropEvent) -> None:
        for folder in drops.folders(event.mimeData()):
            self.workspace.add_folder(folder)
        if files := drops.photo_files(event.mimeData()):
            self.workspace.examples.add_files(files)
            self.close_viewer()
        drops.accept(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange and self.isVisible():
            self.presenter.dress()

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
        self.presenter.stop()
        self.shortcuts.close()
        self.workspace.indexing.stop()
        self.problems.close()
        remembered.save(self)

    def _stop_and_quit(self) -> None:
        files = self.workspace.files
        files.stop()
        files.changed.connect(lambda: files.busy or self.close())
        if not files.busy:
            self.close()

    def _arrange(self) -> None:
        self.setWindowTitle("ssrdesk")
        self.setAcceptDrops(True)
        self.browser.setHandleWidth(1)
        self.browser.setChildrenCollapsible(False)
        self.browser.addWidget(self.sidebar)
        self.browser.addWidget(self.results)
        self.browser.addWidget(self.panel)
        self.browser.setStretchFactor(1, 1)
        for page in (self.welcome, self.browser, self.viewer):
            self.pages.addWidget(page)
        self.setCentralWidget(frame(column(self.banner_holder, self.pages)))
        self.setStatusBar(self.status)
        for title, names in MENUS.items():
            self.commands.fill(self.menuBar().addMenu(title), names.split())

    def _follow_folders(self) -> None:
        self.presenter.dress()
        if not self.workspace.folders:
            self.close_viewer()
            self.pages.setCurrentWidget(self.welcome)
        elif self.pages.currentWidget() is self.welcome:
            self.pages.setCurrentWidget(self.browser)
            self.results.grid.setFocus()
            self.commands.refresh()

    def _reread_on_return(self, state: Qt.ApplicationState) -> None:
        """The user may have been at the command line."""
        is_active = state == Qt.ApplicationState.ApplicationActive
        if is_active and self._was_left:
            self.workspace.reread()
        self._was_left = not is_active

    def _apply_theme(self) -> None:
        theme.apply(self.theme)
        self.commands.recolour()
