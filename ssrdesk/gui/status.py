"""The status bar: indexing on the left, the search on the right."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMenu, QProgressBar, QStatusBar, QToolButton

from ssrdesk.engines.registry import DEFAULT_ENGINE, ENGINES
from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.text import count, printable, tooltip
from ssrdesk.gui.look.widgets import ElidedLabel, frame, label, row, tool_button
from ssrdesk.gui.workspace import Workspace
from ssrdesk.indexing.progress import Progress

BAR_STEPS = 1000
NEWS_MILLISECONDS = 6000


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._problems_action = workspace, actions["problems"]
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(140)
        self.bar.setAccessibleName("Indexing progress")
        self.indexing = label(role="muted")
        self.pause = tool_button(actions["pause"], with_text=True)
        self.resume = tool_button(actions["resume"], with_text=True)
        self.problems = tool_button(actions["problems"], with_text=True)
        self.stop = tool_button(actions["stop_files"], with_text=True)
        self.stop.hide()
        self.engine = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.engine.setProperty("role", "engine")
        self.engine.setToolTip("This is not the default engine. Click to choose another")
        self.engine.setMenu(QMenu(self))
        actions.fill(self.engine.menu(), [f"engine_{name}" for name in ENGINES])
        self.search = label(role="muted")
        self.news = ElidedLabel()
        self.news.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._news_timer = QTimer(self, singleShot=True, interval=NEWS_MILLISECONDS)
        self._news_timer.timeout.connect(self.news.clear)
        # The buttons come before the text, whose changing length would move them from under the pointer.
        parts = (
            self.pause,
            self.resume,
            self.bar,
            self.indexing,
            self.news,
            self.stop,
            self.problems,
            self.engine,
            self.search,
        )
        strip = frame(row(*parts, spacing=10, margins=(12, 0, 12, 0)))
        strip.setMinimumHeight(self.pause.sizeHint().height())
        self.addPermanentWidget(strip, 1)
        self.setSizeGripEnabled(False)
        workspace.folders.changed.connect(self._show_indexing)
        workspace.problems.changed.connect(self._show_indexing)
        workspace.indexing.changed.connect(self._show_indexing)
        workspace.photos.changed.connect(self._show_search)
        workspace.photos.selection_changed.connect(self._show_search)
        workspace.reported.connect(self._show_news)
        workspace.engine.changed.connect(self._show_indexing)
        workspace.files.changed.connect(lambda: self.stop.setVisible(workspace.files.busy))
        self._show_indexing()

    def _show_news(self, news: str) -> None:
        self.news.setText(printable(news))
        self._news_timer.start()

    def _show_indexing(self) -> None:
        indexing, problems = self._workspace.indexing, self._workspace.problems.photos
        self.engine.setText(f"Engine: {self._workspace.engine.name}")
        self.engine.setVisible(self._workspace.engine.name != DEFAULT_ENGINE)
        self.bar.setVisible(indexing.running)
        self.pause.setVisible(indexing.running and not indexing.paused)
        self.resume.setVisible(indexing.paused)
        self.problems.setVisible(bool(problems))
        self._problems_action.setIconText(count(len(problems), "file with a problem", "files with problems"))
        self.indexing.setToolTip(tooltip(*self._workspace.folders.paths))
        if indexing.progress:
            self._show_progress(replace(indexing.progress, paused=indexing.paused))
        elif indexing.summary and not indexing.summary.model_error:
            self.indexing.setText(f"Up to date · {count(len(self._workspace.folders.paths), 'folder')}")
        else:
            self.indexing.setText("Indexing is not complete")

    def _show_progress(self, progress: Progress) -> None:
        self.indexing.setText(progress.describe())
        done, total = progress.download or (progress.done, progress.total)
        self.bar.setMaximum(BAR_STEPS if total or progress.paused else 0)  # 0 makes it a busy indicator
        self.bar.setValue(min(BAR_STEPS, BAR_STEPS * done // total) if total else 0)

    def _show_search(self) -> None:
        photos, parts = self._workspace.photos, []
        if selected := len(photos.selected_ids()):
            parts.append(f"{selected:,} selected")
        if photos.results and photos.ranked:
            parts += [
                count(photos.matches, "match", "matches"),
                f"{max(1, photos.results.milliseconds):.0f} ms",
            ]
        elif photos.results:
            parts.append(count(photos.matches, "photo"))
        self.search.setText(" · ".join(parts))
