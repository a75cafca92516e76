"""Pixels on their way to the screen. They are QImages, never QPixmaps, so that any thread may make them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QTransform

if TYPE_CHECKING:
    from PIL import Image


def to_qimage(image: "Image.Image") -> QImage:
    if image.mode == "RGBA":
        source, target = QImage.Format.Format_RGBA8888, QImage.Format.Format_ARGB32_Premultiplied
    else:
        source, target = QImage.Format.Format_RGB888, QImage.Format.Format_RGB32
    pixels = image.tobytes()
    # Converting also copies, so the result outlives `pixels`.
    return QImage(pixels, image.width, image.height, len(pixels) // image.height, source).convertToFormat(
        target
    )


def decode_preview(jpeg: bytes) -> QImage:
    """Null if it is empty or damaged. Not by `QImage.fromData`: that makes a QObject while it holds the
    interpreter, which on a lane can deadlock with a signal that the GUI thread is disconnecting."""
    from ssrdesk.photos.decode import UnreadablePhoto, open_preview

    try:
        return to_qimage(open_preview(jpeg))
    except UnreadablePhoto:
        return QImage()


def fitted(size: QSize, room: QRectF) -> QRectF:
    """The largest rectangle of that shape in the middle of `room`."""
    rect = QRectF(QPointF(), QSizeF(size).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    rect.moveCenter(room.center())
    return rect


def square_at(centre: QPointF, side: float) -> QRectF:
    return QRectF(round(centre.x() - side / 2), round(centre.y() - side / 2), side, side)


def draw_rounded(painter: QPainter, image: QImage, rect: QRectF, radius: float = 5) -> None:
    """Through a brush, because a clip would leave jagged corners."""
    brush = QBrush(image)
    transform = QTransform.fromTranslate(rect.left(), rect.top())
    brush.setTransform(transform.scale(rect.width() / image.width(), rect.height() / image.height()))
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawRoundedRect(rect, radius, radius)
    painter.restore()
