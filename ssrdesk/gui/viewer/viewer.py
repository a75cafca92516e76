"""The full-size viewer: the preview at once, then the original."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtWidgets import QWidget

from ssrdesk.arrays import Array
from ssrdesk.gui.actions import Actions
from ssrdesk.gui.lanes.lane import Job, Lane
from ssrdesk.gui.look.text import describe_photo, printable, sentence, tooltip
from ssrdesk.gui.look.widgets import ElidedLabel, Symbol, column, frame, label, row, tool_button
from ssrdesk.gui.viewer.box_picker import BoxPicker
from ssrdesk.gui.viewer.loading import Overlay, load_original, load_overlay, load_preview
from ssrdesk.gui.viewer.picture import PictureView
from ssrdesk.gui.viewer.reasons import ReasonsPanel, best_drawing, parts_of
from ssrdesk.gui.viewer.teach_bar import TeachBar
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Photo, Reason
from ssrdesk.query.model import Box

Result = TypeVar("Result")


class Viewer(QWidget):
    box_drawn = Signal(object, object)  # the photo's path and a Box, to teach an icon from
    picture: PictureView
    shows_overlay: bool
    shows_reasons: bool
    teaching: bool

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._library, self._actions = workspace.library, actions
        self._workspace = workspace
        self._previews, self._originals, self._overlays, self._explanations = (
            workspace.new_lane(f"viewer-{name}") for name in ("previews", "originals", "overlays", "reasons")
        )
        self._ids: Array = np.zeros(1, np.int64)  # as when it opened: indexing does not reorder a viewing
        self._row = 0
        self._visit = 0  # what was asked for on an earlier visit to a photo is ignored when it arrives
        self.photo: Photo | None = None
        self.shows_overlay = False
        self.shows_reasons = True
        self.teaching = False

        self.name, self.details = ElidedLabel("heading"), ElidedLabel("muted")
        self.position, self._percent = label(role="muted"), label(role="muted")
        for each, width in ((self.position, 84), (self._percent, 44)):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
            each.setMinimumWidth(width)
        self.note = label(wrap=True)
        self._note_bar = frame(
            row(Symbol("warning", 18, "warning"), self.note, margins=(16, 6, 16, 6)), "banner"
        )
        self.picture = PictureView()
        self.picture.zoomed.connect(lambda: self._percent.setText(f"{self.picture.zoom:.0%}"))
        self.picker = BoxPicker(self.picture)
        self.picker.picked.connect(self._box_picked)
        self.teach_bar, self.reasons = TeachBar(workspace, actions), ReasonsPanel()
        workspace.photos.changed.connect(self._explain)
        body = row(self.picture, self.reasons, spacing=0)
        layout = column(self._header(), self._note_bar, self.teach_bar, body)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)
        self._say("")

    @property
    def photo_id(self) -> int:
        return int(self._ids[self._row])

    def browse(self, ids: Array, row: int) -> None:
        self._ids, self._row = ids, row
        self.picture.setFocus()
        self._load()

    def leave(self) -> None:
        self._drop_requests()
        self.set_teaching(False)
        self.reasons.explain([])
        self.picture.set_picture([], QSize())

    def can_step(self, step: int) -> bool:
        return 0 <= self._row + step < len(self._ids)

    def step(self, step: int) -> None:
        self._row += step
        self._load()

    def show_overlay(self, shown: bool) -> None:
        self.shows_overlay = shown
        self.picture.set_overlay(None)
        if shown and self.photo:
            self._ask(
                self._overlays, partial(load_overlay, self._library, self.photo), self._show_icons, self._say
            )

    def show_reasons(self, shown: bool) -> None:
        self.shows_reasons = shown
        self._explain()

    def set_teaching(self, teaching: bool) -> None:
        self.teaching = teaching
        self.picker.clear()
        self.picker.setVisible(teaching)
        self.teach_bar.setVisible(teaching)
        self._explain()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        marks = "mark_right mark_wrong" if self._workspace.teacher.in_query else ""
        names = f"add_examples less_like - find_similar use_layout - teach {marks} - why overlay fit - back"
        self._actions.pop_up(names.split(), self, event.globalPos())

    def _header(self) -> QWidget:
        def button(name: str, with_text: bool = False) -> QWidget:
            return tool_button(self._actions[name], with_text)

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
            row(*map(button, ("add_examples", "less_like", "use_layout", "find_similar")), spacing=0),
            spacing=16,
            margins=(12, 5, 12, 6),
        )
        layout.setStretchFactor(titles, 1)
        return frame(layout, "bar")

    def _load(self) -> None:
        self._drop_requests()
        self.position.setText(f"{self._row + 1:,} of {len(self._ids):,}")
        load = partial(load_preview, self._library, self.photo_id)
        self._ask(self._previews, load, self._show_preview, self._show_nothing)

    def _show_preview(self, loaded: tuple[Photo, QImage]) -> None:
        photo, preview = loaded
        self.photo = photo
        self.name.setText(printable(photo.path.name))
        self.name.setToolTip(tooltip(photo.path))
        self.details.setText(describe_photo(photo))
        self.picture.set_picture([] if preview.isNull() else [preview], self._full_size(preview))
        self.picture.fit()
        self.show_overlay(self.shows_overlay)
        self.picture.set_boxes([])
        self._explain()
        if photo.state == "offline":
            self._say("This photo's folder is offline, so this is only its preview.")
            return
        self._say(photo.error or "")
        self._ask(
            self._originals,
            partial(load_original, photo),
            lambda levels: self.picture.set_picture(levels, self._full_size(levels[0])),
            lambda reason: self._say(
                f"The original cannot be opened ({reason}), so this is only its preview."
            ),
        )

    def _show_nothing(self, reason: str) -> None:
        self.name.clear()
        self.details.clear()
        self.picture.set_picture([], QSize())
        self._say(reason)

    def _show_icons(self, overlay: Overlay) -> None:
        if self.shows_overlay:
            self.picture.set_overlay(overlay)

    def _explain(self) -> None:
        query = self._workspace.editor.query  # with its empty drawings, so that numbers agree with the tabs
        wanted = self.shows_reasons and query.ranks and not self.teaching
        self.reasons.setVisible(wanted)
        if not wanted:
            self.picture.set_boxes([])
        elif self.photo:
            work = partial(self._library.reasons, query, self.photo.id)
            self._ask(self._explanations, work, self._show_reasons, partial(self.reasons.explain, []))

    def _show_reasons(self, reasons: list[Reason]) -> None:
        if not self.reasons.isHidden():
            parts = parts_of(reasons, self._workspace.icons)
            self.reasons.explain(parts)
            self.picture.set_boxes(best_drawing(parts))

    def _box_picked(self, box: Box) -> None:
        if self.photo:
            self.box_drawn.emit(self.photo.path, box)

    def _full_size(self, image: QImage) -> QSize:
        photo = self.photo
        return QSize(photo.width, photo.height) if photo and photo.width and photo.height else image.size()

    def _say(self, note: str) -> None:
        self.note.setText(sentence(printable(note)))
        self._note_bar.setVisible(bool(note))

    def _drop_requests(self) -> None:
        self._visit += 1
        self.photo = None
        self._originals.replace()
        self._overlays.replace()
        self._explanations.replace()
        self.picker.clear()

    def _ask(
        self,
        lane: Lane,
        work: Callable[[], Result],
        done: Callable[[Result], None],
        refused: Callable[[str], None],
    ) -> None:
        visit = self._visit
        lane.replace(
            Job(
                work,
                lambda result: done(result) if visit == self._visit else None,
                lambda reason: refused(reason) if visit == self._visit else None,
            )
        )
