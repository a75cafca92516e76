"""Limits on a picture's size, and the size to reduce it to."""

from dataclasses import dataclass

from ssrdesk.photos.unreadable import UnreadablePhoto

Size = tuple[int, int]

MAX_PIXELS = 300_000_000
TOO_LARGE = f"larger than the {MAX_PIXELS // 1_000_000} megapixel limit"

MINIATURE_SIDE = 40  # of the picture by which the catalog knows a photo


@dataclass(frozen=True)
class Fit:
    """How small a picture may be made. The default is full size."""

    short_side: int | None = None
    long_side: int | None = None
    # The short side from which a thumbnail in the file is good enough, if less than `short_side`.
    thumbnail_side: int | None = None

    def size_for(self, size: Size) -> Size:
        scale = min(1, (self.short_side or min(size)) / min(size), (self.long_side or max(size)) / max(size))
        return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))

    def least_thumbnail_for(self, size: Size) -> Size:
        return Fit(self.thumbnail_side or self.short_side, self.long_side).size_for(size)


def refuse_if_too_large(size: Size) -> None:
    if size[0] * size[1] > MAX_PIXELS:
        raise UnreadablePhoto(TOO_LARGE)
