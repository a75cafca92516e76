"""The main window: puts the parts together and switches between welcome, browser and viewer."""

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget

from ssrdesk.gui import dialogs, drops
from ssrdesk.gui.actions import Actions
from ssrdesk.gui.banner import Banner
from ssrdesk.gui.commands import COMMANDS, MENUS
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.widgets import column, frame
from ssrdesk.gui.problems import ProblemsDialog
from ssrdesk.gui.results.pane import DEFAULT_SIZE, ResultsPane
from ssrdesk.gui.search.panel import SearchPanel
from ssrdesk.gui.settings import Settings
from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.status import StatusBar
from ssrdesk.gui.teaching.dialogs import TeachingDialogs
from ssrdesk.gui.viewer.viewer import Viewer
from ssrdesk.gui.welcome import welcome_page
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Library
from ssrdesk.query.model import Term


class MainWindow(QMainWindow):
    workspace: Workspace
    editor: QueryEditor
    panel: SearchPanel
    viewer: Viewer
    problems: ProblemsDialog
    results: ResultsPane
    teaching: TeachingDialogs

    def __init__(self, library: Library, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.theme = settings.get("theme", "system")
        theme.apply(self.theme)
        self.workspace = workspace = Workspace(library, self)
        self.editor = workspace.editor
        self.commands = commands = Actions(self, COMMANDS)

        self.results = ResultsPane(workspace, commands)
        self.panel = SearchPanel(workspace, commands)
        self.viewer = Viewer(workspace, commands)
        self.welcome = welcome_page(commands)
        self.banner = Banner(workspace, commands)
        self.status = StatusBar(workspace, commands)
        self.problems = ProblemsDialog(workspace, commands, self)
        self.teaching = TeachingDialogs(workspace, commands, self)
        self.viewer.box_drawn.connect(self.teaching.name_box)
        self.teaching.naming.finished.connect(self.viewer.picker.clear)
        self.browser = QSplitter()
        self.pages = QStackedWidget()
        self._arrange()
        self._restore()

        for event in (
            workspace.changed,
            workspace.editor.changed,
            workspace.indexing.changed,
            workspace.icons.changed,
            workspace.words.changed,
            workspace.photos.changed,
            workspace.photos.selection_changed,
        ):
            event.connect(commands.refresh)
        workspace.changed.connect(self._leave_welcome)
        workspace.refused.connect(lambda message: dialogs.refuse(self, message))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self._leave_welcome()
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

    def go_back(self) -> None:
        if self.viewer.teaching:
            self.viewer.set_teaching(False)
        else:
            self.close_viewer()

    def open_viewer(self) -> None:
        photos, chosen = self.workspace.photos, self.chosen_ids()
        self.pages.setCurrentWidget(self.viewer)
        self.viewer.browse(
            photos.ids, photos.row_of(photos.current if photos.current in chosen else chosen[0]) or 0
        )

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
        if drops.folders(data) or (self.workspace.folders and drops.photo_files(data)):
            drops.accept(event)

    def dropEvent(self, event: QDropEvent) -> None:
        for folder in drops.folders(event.mimeData()):
            self.workspace.add_folder(folder)
        if files := drops.photo_files(event.mimeData()):
            self.workspace.add_example_files(files)
            self.close_viewer()
        drops.accept(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.indexing.stop()
        self.problems.close()
        self._settings.save(
            theme=self.theme,
            geometry=self.saveGeometry(),
            splitter=self.browser.saveState(),
            thumbnail_size=self.results.slider.value(),
            cells=self.panel.shows_cells,
            reasons=self.viewer.shows_reasons,
            typed_icons="\n".join(self.workspace.icons.typed),
        )

    def _arrange(self) -> None:
        self.setWindowTitle("ssrdesk")
        self.setAcceptDrops(True)
        self.browser.setHandleWidth(1)
        self.browser.setChildrenCollapsible(False)
        self.browser.addWidget(self.results)
        self.browser.addWidget(self.panel)
        self.browser.setStretchFactor(0, 1)
        for page in (self.welcome, self.browser, self.viewer):
            self.pages.addWidget(page)
        self.setCentralWidget(frame(column(self.banner, self.pages)))
        self.setStatusBar(self.status)
        for title, names in MENUS.items():
            self.commands.fill(self.menuBar().addMenu(title), names.split())

    def _restore(self) -> None:
        settings = self._settings
        if not self.restoreGeometry(settings.get("geometry", QByteArray())):
            self.resize(QSize(1440, 920).boundedTo(self.screen().availableSize() * 0.95))
        self.browser.restoreState(settings.get("splitter", QByteArray()))
        self.results.slider.setValue(settings.get("thumbnail_size", DEFAULT_SIZE))
        self.panel.show_cells(settings.get("cells", False))
        self.viewer.show_reasons(settings.get("reasons", True))
        self.workspace.icons.set_typed(settings.get("typed_icons", "").splitlines())

    def _leave_welcome(self) -> None:
        self.status.setVisible(bool(self.workspace.folders))
        if self.workspace.folders and self.pages.currentWidget() is self.welcome:
            self.pages.setCurrentWidget(self.browser)
            self.results.grid.setFocus()
            self.commands.refresh()

    def _apply_theme(self) -> None:
        theme.apply(self.theme)
        self.commands.recolour()
