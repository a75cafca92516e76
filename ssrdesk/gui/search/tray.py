"""The query's examples, wanted and unwanted. Photos and files can be dropped here; a click takes one out."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractButton, QFrame, QScrollArea

from ssrdesk.gui import drops
from ssrdesk.gui.actions import Actions
from ssrdesk.gui.controllers.lane import Job
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.images import decode_preview, draw_rounded, square_at, to_qimage
from ssrdesk.gui.look.symbols import draw_mark, draw_symbol
from ssrdesk.gui.look.text import printable, sentence, tooltip
from ssrdesk.gui.look.widgets import STRETCH, frame, label, row, tool_button
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Library

SIDE = 52
EMPTY_HEIGHT = 32  # the palette needs the room more


class ExampleTray(QFrame):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._lane = workspace, workspace.new_lane("examples")
        self._receiving = False
        self.tiles: dict[Path, ExampleTile] = {}
        self._hint = label("Drop photos here to find more like them", "muted")
        self._strip = row(self._hint, STRETCH, spacing=4)
        self._strip.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._hint.setFixedHeight(EMPTY_HEIGHT)
        self._hint.setIndent(4)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(frame(self._strip))
        self._clear = tool_button(actions["clear_examples"])
        self.setLayout(
            row(
                self._scroller,
                self._clear,
                tool_button(actions["example_files"]),
                spacing=0,
                margins=(9, 0, 6, 0),
            )
        )
        self.setFixedHeight(EMPTY_HEIGHT)
        self.setAcceptDrops(True)
        self.setAccessibleName("Example photos")
        workspace.editor.changed.connect(self._refresh)
        self._clear.hide()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if drops.has_photo_ids(event.mimeData()) or drops.photo_files(event.mimeData()):
            drops.accept(event)
            self._set_receiving(True)

    def dragLeaveEvent(self, event: QEvent) -> None:
        self._set_receiving(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self._set_receiving(False)
        if ids := drops.photo_ids(event.mimeData()):
            self._workspace.examples.add_photos(ids)
        else:
            self._workspace.examples.add_files(drops.photo_files(event.mimeData()))
        drops.accept(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar = self._scroller.horizontalScrollBar()
        bar.setValue(bar.value() - event.angleDelta().y() // 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._receiving:
                painter.setPen(QColor(colours.accent))
                painter.setBrush(QColor(colours.accent_wash))
            elif self.tiles:
                painter.setPen(QColor(colours.line))
                painter.setBrush(QColor(colours.field))
            else:
                painter.setPen(QPen(QColor(colours.faint), 1, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)

    def _set_receiving(self, receiving: bool) -> None:
        self._receiving = receiving
        self.update()

    def _refresh(self) -> None:
        query = self._workspace.editor.query
        examples = query.like + query.unlike
        if examples == tuple(self.tiles) and all(
            t.wanted == (p in query.like) for p, t in self.tiles.items()
        ):
            return
        for path in self.tiles.keys() - set(examples):
            self.tiles[path].hide()
            self.tiles[path].deleteLater()
        self.tiles = {path: self.tiles.get(path) or self._new_tile(path) for path in examples}
        for index, (path, tile) in enumerate(self.tiles.items()):
            tile.set_wanted(path in query.like)
            self._strip.insertWidget(index, tile)
        self.setFixedHeight(SIDE + 20 if examples else EMPTY_HEIGHT)
        self._strip.setContentsMargins(0, 9 if examples else 0, 0, 0)
        self._hint.setVisible(not examples)
        self._clear.setVisible(bool(examples))
        self.update()

    def _new_tile(self, path: Path) -> "ExampleTile":
        tile, workspace = ExampleTile(path), self._workspace
        tile.clicked.connect(lambda: workspace.editor.remove_examples([path]))
        side = round(SIDE * self.devicePixelRatioF())
        load = partial(_load, workspace.library, path, workspace.examples.ids.get(path), side)
        self._lane.add(Job(load, partial(self._loaded, path), partial(self._loaded, path, None)))
        return tile

    def _loaded(self, path: Path, image: QImage | None, problem: str = "") -> None:
        if tile := self.tiles.get(path):
            tile.show_image(image, problem)


class ExampleTile(QAbstractButton):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._name = path.name
        self.image: QImage | None = None
        self.problem = ""
        self.wanted = True
        self.setFixedSize(SIDE, SIDE)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def set_wanted(self, wanted: bool) -> None:
        self.wanted = wanted
        self._describe()

    def show_image(self, image: QImage | None, problem: str) -> None:
        self.image, self.problem = image, problem
        self._describe()

    def _describe(self) -> None:
        what = f"{'More' if self.wanted else 'Less'} like {printable(self._name)}"
        self.setAccessibleName(f"Remove the example: {what}")
        self.setToolTip(tooltip(what, sentence(self.problem), "Click to remove"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, rect = theme.colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.hover))
            painter.drawRoundedRect(rect, 5, 5)
            if self.image:
                draw_rounded(painter, self.image, rect)
            elif self.problem:
                draw_symbol(painter, "warning", square_at(rect.center(), 24), colours.warning)
            if not self.wanted:
                painter.setPen(QPen(QColor(colours.bad), 2))
                painter.setBrush(theme.translucent(colours.panel, 0.35))
                painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), 5, 5)
                draw_mark(painter, "less", rect.bottomLeft() + QPointF(12, -12), QColor(colours.bad))
            active = self.underMouse() or self.hasFocus()
            cross = square_at(rect.topRight() + QPointF(-10, 10), 16)
            painter.setBrush(QColor(colours.accent) if active else QColor(0, 0, 0, 150))
            painter.drawEllipse(cross)
            draw_symbol(painter, "close", cross.adjusted(1, 1, -1, -1), "#ffffff")


def _load(library: Library, path: Path, photo_id: int | None, side: int) -> QImage:
    """A square from the middle. The preview comes first: it is quick, and there when the drive is not."""
    from ssrdesk.photos.decode import decode

    preview = None if photo_id is None else library.preview(photo_id)
    image = decode_preview(preview) if preview else to_qimage(decode(path, side))
    image = image.scaled(
        side, side, Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
    )
    return image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side)
