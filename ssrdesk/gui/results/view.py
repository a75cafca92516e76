"""The scrolling page of thumbnails. Only what is on screen is ever laid out, loaded or painted."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from ssrdesk.gui.look import theme
from ssrdesk.gui.look.images import fitted
from ssrdesk.gui.results.geometry import MARGIN, GridGeometry
from ssrdesk.gui.results.painting import (
    CAPTION_LINES,
    draw_caption,
    draw_divider,
    draw_heading,
    draw_thumbnail,
)
from ssrdesk.gui.workspace import Workspace

SIDE_BY_SIDE_SIZE = 210  # the least, for duplicates


class ThumbnailView(QAbstractScrollArea):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.photos, self.thumbnails = workspace.photos, workspace.thumbnails
        self._size = workspace.display.thumbnail_size
        self._asked, self._ids = self._question(), self.photos.ids  # as last laid out
        self._sections = self.photos.sections
        self.page = GridGeometry(0, self._size.value)
        self.setFrameShape(QFrame.Shape.NoFrame)
        # Always there, or its coming and going would reflow the photos while a box is dragged.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._review = workspace.review
        self._review.changed.connect(self.viewport().update)
        self._size.changed.connect(self._lay_out)
        self.photos.changed.connect(self._lay_out)
        self.photos.selection_changed.connect(self.viewport().update)
        self.thumbnails.arrived.connect(self.viewport().update)

    @property
    def top(self) -> int:
        return self.verticalScrollBar().value()

    def visible_rows(self) -> range:
        return self.page.between(self.top, self.top + self.viewport().height())

    def rect_of(self, row: int) -> QRect:
        return self.page.rect(row).translated(0, -self.top)

    def divider_rect(self) -> QRect:
        return self.page.divider.translated(0, -self.top)

    def photo_at(self, position: QPoint) -> int | None:
        row = self._row_at(position)
        return None if row is None else int(self._ids[row])

    def picture_at(self, position: QPoint) -> QRectF | None:
        """The part of the cell there that its photo covers."""
        row = self._row_at(position)
        thumbnail = None if row is None else self.thumbnails.get(int(self._ids[row]))
        if row is None or thumbnail is None or thumbnail.image is None:
            return None
        return fitted(thumbnail.image.size(), QRectF(self.rect_of(row)))

    def section_at(self, position: QPoint) -> int | None:
        """The one whose heading is there."""
        return next((each for each, rect in self._headings().items() if rect.contains(position)), None)

    def reveal(self, row: int) -> None:
        rect = self.page.rect(row)
        below = self.page.height if row == self.page.count - 1 else rect.top() + self.page.pitch + 4
        self.verticalScrollBar().setValue(
            min(
                rect.top() - max(MARGIN, self.page.heading + 4),
                max(self.top, below - self.viewport().height()),
            )
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        rows = self.visible_rows()
        ids = self._ids[rows.start : rows.stop].tolist()
        next_ids = self._ids[rows.stop : rows.stop + len(rows) // 2].tolist()
        self.thumbnails.want(ids, next_ids, self.page.cell * self.devicePixelRatioF())
        cursor = self.photos.current if self.hasFocus() else None
        copies = self.photos.results.collapsed if self.photos.results else {}
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.colours().page))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row, photo_id in zip(rows, ids, strict=True):
                thumbnail, selected = self.thumbnails.get(photo_id), self.photos.is_selected(photo_id)
                cell = QRectF(self.rect_of(row))
                draw_thumbnail(
                    painter, thumbnail, cell, selected, photo_id == cursor, copies.get(photo_id, 0)
                )
                if thumbnail and self.photos.grouped:
                    draw_caption(painter, thumbnail.photo, cell, self._review.is_kept(photo_id))
            for section, rect in self._headings().items():
                title = self._sections.title(section) if self._sections else ""
                note = self._review.explanation(self.photos.groups[section]) if self.photos.grouped else ""
                draw_heading(painter, QRectF(rect), title, len(self.page.section_rows(section)), note)
            if self.divider_rect().intersects(event.rect()):
                draw_divider(
                    painter, QRectF(self.divider_rect()), self.photos.weaker, self.photos.shows_weaker
                )

    def _question(self) -> tuple[object, ...]:
        return self.photos.query, self.photos.order, self.photos.view

    def _headings(self) -> dict[int, QRect]:
        headings = self.page.headings_between(self.top, self.top + self.viewport().height())
        return {section: rect.translated(0, -self.top) for section, rect in headings.items()}

    def _row_at(self, position: QPoint) -> int | None:
        covered = self.section_at(position) is not None
        return None if covered else self.page.index_at(position + QPoint(0, self.top))

    def _lay_out(self) -> None:
        """A new query or order starts at the top. Otherwise the first photo on screen stays where it is."""
        photos, rows, top = self.photos, self.visible_rows(), self.top
        anchor, offset = None, 0
        if self._question() != self._asked:
            top = 0
        elif top and rows:
            anchor, offset = int(self._ids[rows.start]), self.rect_of(rows.start).top()
        self._asked, self._ids, self._sections = self._question(), photos.ids, photos.sections
        self.page = GridGeometry(
            self.viewport().width(),
            max(self._size.value, SIDE_BY_SIDE_SIZE * photos.grouped),
            len(self._ids),
            photos.matches,
            photos.weaker > 0 and photos.matches > 0,
            photos.sections.starts if photos.sections else None,
            (CAPTION_LINES * self.fontMetrics().height() + 6) * photos.grouped,
        )
        if (row := photos.row_of(anchor)) is not None:
            top = self.page.rect(row).top() - max(offset, 1 - self.page.pitch)
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, self.page.height - self.viewport().height()))
        bar.setPageStep(self.viewport().height())
        bar.setSingleStep(max(24, self.page.pitch // 4))
        bar.setValue(top)
        bar.setEnabled(bar.maximum() > 0)
        self.viewport().update()
