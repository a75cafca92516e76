"""The full-size viewer: the preview at once, then the original."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtWidgets import QWidget

from ssrdesk.changes import Aspect, CatalogChange
from ssrdesk.gui.actions import Actions
from ssrdesk.gui.controllers.lane import Job
from ssrdesk.gui.look.text import printable, sentence
from ssrdesk.gui.look.widgets import Symbol, column, frame, label, row
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.viewer.box_picker import BoxPicker
from ssrdesk.gui.viewer.explanation import Part, best_drawing, parts_of
from ssrdesk.gui.viewer.header import Header
from ssrdesk.gui.viewer.information import InformationPanel
from ssrdesk.gui.viewer.loading import Overlay, load_original, load_overlay, load_preview
from ssrdesk.gui.viewer.neighbours import Neighbours
from ssrdesk.gui.viewer.picture import PictureView
from ssrdesk.gui.viewer.reasons import ReasonsPanel
from ssrdesk.gui.viewer.teach_bar import TeachBar
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Photo, Reason
from ssrdesk.query.model import Box


class Viewer(QWidget):
    box_drawn = Signal(object, object)  # the photo's path and a Box, to teach an icon from

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._library, self._actions = workspace.library, actions
        self._workspace, self._navigation, self._display = workspace, workspace.navigation, workspace.display
        self._previews, self._originals, self._overlays, self._explanations = (
            workspace.new_lane(f"viewer-{name}") for name in ("previews", "originals", "overlays", "reasons")
        )
        self.photo: Photo | None = None
        self.neighbours = Neighbours(self._library, workspace.new_lane("viewer-neighbours"))

        self.header = Header(actions)
        self.note = label(wrap=True)
        self._note_bar = frame(
            row(Symbol("warning", 18, "warning"), self.note, margins=(16, 6, 16, 6)), "banner"
        )
        self.picture = PictureView()
        self.picture.zoomed.connect(lambda: self.header.show_zoom(self.picture.zoom))
        self.picker = BoxPicker(self.picture)
        self.picker.picked.connect(self._box_picked)
        self.teach_bar, self.reasons = TeachBar(workspace, actions), ReasonsPanel(actions["why_boxes"])
        self.reasons.pointed.connect(self._show_boxes)
        self.information = InformationPanel(actions)
        self.addAction(actions["trash"])
        body = row(self.picture, frame(column(self.reasons, self.information)), spacing=0)
        body.setStretchFactor(self.picture, 1)
        layout = column(self.header, self._note_bar, self.teach_bar, body)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)
        self._say("")
        self._connect()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        marks = "mark_right mark_wrong" if self._workspace.teacher.in_query else ""
        names = (
            f"{marks} search_from teach - favourite stars caption tags correct add_to_album - "
            "copy export open_outside show_in_folder trash - information slideshow full_screen back"
        )
        self._actions.pop_up(names.split(), self, event.globalPos())

    def _connect(self) -> None:
        workspace, navigation, display = self._workspace, self._navigation, self._display
        navigation.moved.connect(self._load)
        navigation.page.changed.connect(self._release_if_left)
        navigation.teaching.changed.connect(self._follow_teaching)
        navigation.changed.connect(self._show_surroundings)
        workspace.catalog_changed.connect(self._follow_catalog)
        for event in (display.information.changed, display.overlay.changed):
            event.connect(self._find_icons)
        for watched in (navigation.page, navigation.teaching, navigation.full_screen, display.reasons):
            watched.changed.connect(self._explain)
        workspace.photos.changed.connect(self._explain)
        display.reason_boxes.changed.connect(self._show_boxes)
        workspace.requests[Request.ZOOM_IN].connect(partial(self.picture.zoom_by, 1))
        workspace.requests[Request.ZOOM_OUT].connect(partial(self.picture.zoom_by, -1))
        workspace.requests[Request.FIT].connect(self.picture.fit)
        workspace.requests[Request.ACTUAL_SIZE].connect(partial(self.picture.zoom_to, 1))

    def _release_if_left(self) -> None:
        if not self._navigation.viewing:
            self._drop_requests()
            self.neighbours.want([])
            self.reasons.explain([])
            self.picture.set_picture([], QSize())

    def _show_surroundings(self) -> None:
        self.picture.on_black = self._navigation.bare
        self.header.setVisible(not self._navigation.bare)
        self.information.setVisible(self._navigation.shows_information)

    def _follow_teaching(self) -> None:
        teaching = self._navigation.teaching.value
        self.picker.clear()
        self.picker.setVisible(teaching)
        self.teach_bar.setVisible(teaching)
        (self.picker if teaching else self.picture).setFocus()

    def _load(self) -> None:
        self._drop_requests()
        self.header.show_position(self._navigation.row, len(self._navigation.ids))
        load = partial(load_preview, self._library, self._navigation.photo_id)
        self._previews.latest(Job(load, self._show_preview, self._show_nothing))

    def _show_preview(self, loaded: tuple[Photo, QImage]) -> None:
        photo, preview = loaded
        self._describe(photo)
        levels = self.neighbours.get(photo) or ([] if preview.isNull() else [preview])
        self.picture.set_picture(levels, self._full_size(preview))
        self.picture.fit()
        self._find_icons()
        self.picture.set_boxes([])
        self._explain()
        if photo.state == "offline":
            self._say("This photo's folder is offline, so this is only its preview.")
            return
        self._say(photo.error or "")
        load = partial(load_original, self._library, photo)
        self._originals.latest(Job(load, self._show_original, self._show_no_original))

    def _show_no_original(self, reason: str) -> None:
        self._say(f"The original cannot be opened ({reason}), so this is only its preview.")

    def _show_original(self, levels: list[QImage]) -> None:
        self.picture.set_picture(levels, self._full_size(levels[0]))
        screen = self.screen().size() * self.devicePixelRatioF()
        rows = [(self._navigation.row + step) % len(self._navigation.ids) for step in (1, -1)]
        self.neighbours.want(self._navigation.ids[rows].tolist(), screen.width() * screen.height())

    def _describe(self, photo: Photo) -> None:
        self.photo = photo
        self.header.describe(photo)
        self.information.describe(photo)

    def _follow_catalog(self, change: CatalogChange) -> None:
        def reread(photo: Photo) -> None:
            self._describe(photo) if self.photo and photo.frame_key == self.photo.frame_key else self._load()

        photo_id = self._navigation.photo_id
        if not self._navigation.viewing or change.aspects == Aspect.INDEX:
            return
        if change.ids is not None and photo_id not in change.ids:
            return
        if self.photo:
            self._previews.latest(Job(partial(self._library.photo, photo_id), reread, self._show_nothing))
        else:
            self._load()

    def _find_icons(self) -> None:
        def failed(reason: str) -> None:
            self.information.list_icons([], reason)
            if self._display.overlay:
                self._say(reason)

        self.picture.set_overlay(None)
        self.information.list_icons([], "…")
        if self.photo and (self._display.overlay or self._display.information):
            work = partial(load_overlay, self._library, self.photo, self._workspace.engine.name)
            self._overlays.latest(Job(work, self._show_icons, failed))

    def _show_nothing(self, reason: str) -> None:
        self.header.clear()
        self.picture.set_picture([], QSize())
        self._say(reason)

    def _show_icons(self, overlay: Overlay) -> None:
        self.information.list_icons(overlay.icons)
        if self._display.overlay:
            self.picture.set_overlay(overlay)

    def _explain(self) -> None:
        query = self._workspace.search.with_empty_drawings
        wanted = (
            bool(self._display.reasons)
            and query.ranks
            and not (self._navigation.teaching or self._navigation.bare)
        )
        self.reasons.setVisible(wanted)
        if not wanted:
            self._explanations.cancel()
            self.picture.set_boxes([])
        elif self.photo:
            work = partial(self._library.reasons, query, self.photo.id, self._workspace.engine.name)
            self._explanations.latest(Job(work, self._show_reasons, partial(self.reasons.explain, [])))

    def _show_reasons(self, reasons: list[Reason]) -> None:
        parts, fit = parts_of(reasons, self._workspace.icons), self._workspace.search.question.fit
        self.reasons.explain(parts, "There is nothing to explain for this photo.", fit)
        self._show_boxes()

    def _show_boxes(self, pointed_at: Part | None = None) -> None:
        if pointed_at and pointed_at.reason.term:
            self.picture.set_boxes([pointed_at])
        else:
            wanted = self._display.reason_boxes and self.reasons.isVisible()
            self.picture.set_boxes(best_drawing(self.reasons.parts) if wanted else [])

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
        self.photo = None
        for lane in (self._previews, self._originals, self._overlays, self._explanations):
            lane.cancel()
        self.picker.clear()
