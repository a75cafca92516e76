"""The main window: puts the parts together and switches between welcome, browser and viewer."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QByteArray, QEvent, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget

from ssrdesk.arrays import Array
from ssrdesk.engines.registry import DEFAULT_ENGINE, ENGINES
from ssrdesk.gui import dialogs, drops
from ssrdesk.gui.actions import Actions
from ssrdesk.gui.banner import Banner
from ssrdesk.gui.commands.table import COMMANDS, MENUS, SUBMENUS
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.widgets import column, frame
from ssrdesk.gui.preferences.dialog import SettingsDialog
from ssrdesk.gui.presenting import Presenter
from ssrdesk.gui.problems import ProblemsDialog
from ssrdesk.gui.results.pane import DEFAULT_SIZE, ResultsPane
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
from ssrdesk.library import Library, Order
from ssrdesk.query.model import Term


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
        self._restore()

        for event in (
            workspace.changed,
            workspace.editor.changed,
            workspace.indexing.changed,
            workspace.engine.changed,
            workspace.files.changed,
            workspace.icons.changed,
            workspace.words.changed,
            workspace.photos.changed,
            workspace.photos.selection_changed,
        ):
            event.connect(commands.refresh)
        self.sidebar.currentItemChanged.connect(lambda: commands.refresh())
        self.pages.currentChanged.connect(lambda: commands.refresh())
        workspace.collections.changed.connect(commands.refresh)
        workspace.files.failed.connect(partial(dialogs.list_failures, self))
        workspace.changed.connect(self._follow_folders)
        workspace.refused.connect(lambda message: dialogs.refuse(self, message))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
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
        self.workspace.find_similar(self.chosen_ids())
        self.close_viewer()

    def use_layout(self) -> None:
        self.workspace.use_layout(self.chosen_ids()[0])
        self.close_viewer()

    def find_taught(self) -> None:
        if name := self.workspace.teacher.in_hand:
            self.editor.start_over(terms=(Term(name),))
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
            self.workspace.add_example_files(files)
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
        if not self.workspace.organiser.lane.idle:  # the user's last edit is still being saved
            event.ignore()
            QTimer.singleShot(50, self, self.close)
            return
        self.presenter.stop()
        self.shortcuts.close()
        self.workspace.indexing.stop()
        self.problems.close()
        self.settings.save(
            theme=self.theme,
            geometry=self.saveGeometry(),
            panes=self.browser.saveState(),
            thumbnail_size=self.results.slider.value(),
            sidebar=not self.sidebar.isHidden(),
            search_panel=not self.panel.isHidden(),
            opened="\n".join("\t".join(trail) for trail in self.sidebar.opened),
            information=self.viewer.shows_information,
            engine=self.workspace.engine.name,
            workers=self.workspace.indexing.workers,
            order=self.workspace.order,
            cells=self.panel.shows_cells,
            reasons=self.viewer.shows_reasons,
            typed_icons="\n".join(self.workspace.icons.typed),
        )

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

    def _restore(self) -> None:
        settings, workspace = self.settings, self.workspace
        if not self.restoreGeometry(settings.get("geometry", QByteArray())):
            self.resize(QSize(1440, 920).boundedTo(self.screen().availableSize() * 0.95))
        self.browser.restoreState(settings.get("panes", QByteArray()))
        self.results.slider.setValue(settings.get("thumbnail_size", DEFAULT_SIZE))
        self.sidebar.setVisible(settings.get("sidebar", True))
        self.panel.setVisible(settings.get("search_panel", True))
        opened = settings.get("opened", "Albums\nSearches")
        self.sidebar.opened = {tuple(line.split("\t")) for line in opened.splitlines()}
        self.viewer.show_information(settings.get("information", False))
        workspace.indexing.workers = max(0, settings.get("workers", 0))
        order = settings.get("order", "best")
        workspace.order = next((each for each in get_args(Order) if each == order), "best")
        if (engine := settings.get("engine", DEFAULT_ENGINE)) in ENGINES.keys() - {DEFAULT_ENGINE}:
            workspace.engine.choose(engine)
        self.panel.show_cells(settings.get("cells", False))
        self.viewer.show_reasons(settings.get("reasons", True))
        self.workspace.icons.set_typed(settings.get("typed_icons", "").splitlines())

    def _follow_folders(self) -> None:
        self.presenter.dress()
        if not self.workspace.folders:
            self.close_viewer()
            self.pages.setCurrentWidget(self.welcome)
        elif self.pages.currentWidget() is self.welcome:
            self.pages.setCurrentWidget(self.browser)
            self.results.grid.setFocus()
            self.commands.refresh()

    def _apply_theme(self) -> None:
        theme.apply(self.theme)
        self.commands.recolour()
