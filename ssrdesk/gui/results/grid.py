"""What the mouse and the keyboard do among the thumbnails."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDrag,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from ssrdesk.gui import drops
from ssrdesk.gui.actions import Actions
from ssrdesk.gui.controllers.files import MOST_HANDED_OVER
from ssrdesk.gui.look.text import describe_photo, sentence, tooltip
from ssrdesk.gui.results.hover import PITCH, draw_hover_buttons, hover_buttons
from ssrdesk.gui.results.view import ThumbnailView
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.workspace import Workspace

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
WHEEL_NOTCH = 120


class PhotoGrid(ThumbnailView):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace)
        self._actions, self._teacher = actions, workspace.teacher
        self._files = workspace.files
        self._pointer: QPoint | None = None
        self._press: tuple[QPoint, int] | None = None  # on a photo, and not yet a click or a drag
        self._wheel = 0
        self.setAccessibleName("Photos")
        self.viewport().setMouseTracking(True)
        self.addActions([actions["open"], actions["trash"]])
        workspace.navigation.returned.connect(self.reveal)
        workspace.requests[Request.FOCUS_PHOTOS].connect(self.setFocus)

    def buttons_at(self, position: QPoint) -> dict[str, QRectF]:
        picture = self.picture_at(position)
        return hover_buttons(picture, self._teacher.in_query is not None) if picture else {}

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._pointer is not None:
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw_hover_buttons(painter, self.buttons_at(self._pointer), QPointF(self._pointer))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        position = event.position().toPoint()
        photo_id = self.photo_at(position)
        if self.divider_rect().contains(position):
            self._actions["weaker"].trigger()
        elif (section := self.section_at(position)) is not None:
            rows = self.page.section_rows(section)
            self.photos.select(self.photos.ids[rows.start : rows.stop])
        elif photo_id is None:
            if not event.modifiers():
                self.photos.select_none()
        elif command := self._button_at(position):
            self.photos.select_only(photo_id)
            self._actions[command].trigger()
        elif event.modifiers() & SHIFT:
            self.photos.extend_to(photo_id)
        elif event.modifiers() & CONTROL:
            self.photos.toggle(photo_id)
        else:
            self._press = position, photo_id
            if not self.photos.is_selected(photo_id):  # a selection is kept until release, for dragging
                self.photos.select_only(photo_id)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        self._point_at(position)
        on_button = self.divider_rect().contains(position) or self._button_at(position)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if on_button else Qt.CursorShape.ArrowCursor
        )
        if self._press and (position - self._press[0]).manhattanLength() >= QApplication.startDragDistance():
            photo_id, self._press = self._press[1], None
            ids = self.photos.selected_ids().tolist()
            handed_over = ids if len(ids) <= MOST_HANDED_OVER else []
            self._files.with_paths(handed_over, partial(self._drag, photo_id, ids))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press:
            photo_id, self._press = self._press[1], None
            if self.photos.row_of(photo_id) is not None:
                self.photos.select_only(photo_id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._button_at(event.position().toPoint()):
            return
        photo_id = self.photo_at(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and not event.modifiers() and photo_id is not None:
            self.photos.select_only(photo_id)
            self._actions["open"].trigger()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & CONTROL:
            super().wheelEvent(event)
            return
        self._wheel += event.angleDelta().y()  # a touchpad sends many small steps
        if abs(self._wheel) >= WHEEL_NOTCH:
            self._actions["zoom_in" if self._wheel > 0 else "zoom_out"].trigger()
            self._wheel = 0

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        photo_id = self.photo_at(event.pos()) if event.reason() == QContextMenuEvent.Reason.Mouse else None
        if photo_id is not None and not self.photos.is_selected(photo_id):
            self.photos.select_only(photo_id)
        marks = "mark_right mark_wrong -" if self._teacher.in_query else ""
        in_album = "remove_from_album" if self._actions["remove_from_album"].isEnabled() else ""
        names = (
            f"open - {marks} find_similar add_examples less_like use_layout - favourite stars caption tags "
            f"correct - add_to_album {in_album} - copy export open_outside show_in_folder - trash"
        )
        if not len(self.photos.selected_ids()):
            names = "select_all slideshow - collapse orders - save_search"
        self._actions.pop_up(names.split(), self, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        photos, current = self.photos, self.photos.row_of(self.photos.current)
        if event.key() == Qt.Key.Key_Escape:
            photos.select_none()
        elif event.key() == Qt.Key.Key_Space and photos.current is not None and current is not None:
            photos.toggle(photos.current)  # with Ctrl: Space alone is a shortcut that opens the photo
        elif len(photos.ids) and (row := self._row_after(event.key(), current)) is not None:
            if event.modifiers() & SHIFT:
                photos.extend_to(int(photos.ids[row]))
            elif event.modifiers() & CONTROL:
                photos.set_current(int(photos.ids[row]))
            else:
                photos.select_only(int(photos.ids[row]))
            self.reveal(row)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._point_at(None)
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        photo_id = self.photo_at(event.pos())
        if command := self._button_at(event.pos()):
            QToolTip.showText(event.globalPos(), self._actions[command].toolTip(), self.viewport())
        elif photo_id is not None and (thumbnail := self.thumbnails.get(photo_id)):
            photo = thumbnail.photo
            note = "Offline" if photo.state == "offline" else sentence(photo.error or "")
            text = tooltip(
                photo.path.name, photo.caption or "", describe_photo(photo), photo.path.parent, note
            )
            picture = self.picture_at(event.pos())  # under it, clear of its buttons
            below = QPoint(0, max(0, round(picture.bottom()) - event.y() - 12) if picture else 0)
            QToolTip.showText(event.globalPos() + below, text, self.viewport())
        else:
            QToolTip.hideText()
        return True

    def _button_at(self, position: QPoint) -> str | None:
        return next(
            (name for name, rect in self.buttons_at(position).items() if rect.contains(position)), None
        )

    def _point_at(self, position: QPoint | None) -> None:
        for each in (self._pointer, position):
            if each is not None and (picture := self.picture_at(each)):
                self.viewport().update(picture.toAlignedRect().adjusted(-PITCH, -PITCH, PITCH, PITCH))
        self._pointer = position

    def _row_after(self, key: int, current: int | None) -> int | None:
        page, last = self.page, self.page.count - 1
        row, screen = current or 0, max(1, self.viewport().height() // page.pitch)
        ends: dict[int, int] = {Qt.Key.Key_Home: 0, Qt.Key.Key_End: last}
        steps: dict[int, int] = {
            Qt.Key.Key_Left: max(0, row - 1),
            Qt.Key.Key_Right: min(last, row + 1),
            Qt.Key.Key_Up: page.lines_away(row, -1),
            Qt.Key.Key_Down: page.lines_away(row, 1),
            Qt.Key.Key_PageUp: page.lines_away(row, -screen),
            Qt.Key.Key_PageDown: page.lines_away(row, screen),
        }
        if key in steps and current is None:
            return min(last, self.visible_rows().start)
        return (ends | steps).get(key)

    def _drag(self, photo_id: int, ids: list[int], paths: list[Path]) -> None:
        if not QApplication.mouseButtons() & Qt.MouseButton.LeftButton:  # let go while the paths were read
            return
        drag = QDrag(self)
        drag.setMimeData(drops.carrying(ids, paths))
        if (thumbnail := self.thumbnails.get(photo_id)) and thumbnail.image:
            ratio = self.devicePixelRatioF()
            side, smooth = round(88 * ratio), Qt.TransformationMode.SmoothTransformation
            pixmap = QPixmap.fromImage(
                thumbnail.image.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio, smooth)
            )
            pixmap.setDevicePixelRatio(ratio)
            drag.setPixmap(pixmap)
        drag.exec(Qt.DropAction.CopyAction)
