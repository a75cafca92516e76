"""Tells an edit of a photo from another photo, by what the picture shows and when it was taken."""

from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from ssrdesk.photos.sizes import MINIATURE_SIDE

if TYPE_CHECKING:
    from PIL import Image

    from ssrdesk.photos.reading import Reading

# The least resemblance of an edit. Different photos seldom reach 0.1, and edits seldom fall below 0.7.
EDIT, EDIT_OF_SAME_SECOND = 0.35, 0.25
TWIN_SECONDS = 2  # a camera may date the RAW file and the JPEG of one shot this far apart
MOST_REWRITTEN, MOST_REWRITTEN_IF_SURE = 0.1, 0.05  # of a page. A stamp or a crop reaches about 0.03
_TO_THE_SECOND = len("2024-08-31T13:18:08")


class Appearance(NamedTuple):
    picture: "Image.Image | None"  # upright as the file has it, whatever the user has turned
    captured: str | None  # by the file's own metadata, in ISO form, with any fraction of a second
    pixel_hash: bytes | None
    is_damaged: bool

    @classmethod
    def of(cls, reading: "Reading") -> "Appearance":
        from ssrdesk.photos.decode import open_preview

        preview = reading.preview
        picture = open_preview(preview.jpeg) if preview else None
        return cls(picture, reading.captured, reading.pixel_hash, not preview or bool(preview.damage))


class Edited(NamedTuple):
    turn: int = 0  # degrees clockwise


def same_moment(first: str | None, second: str | None) -> bool | None:
    """None if either is unknown. Editors often drop the fraction of a second."""
    if not (first and second):
        return None
    return first.startswith(second) or second.startswith(first)


def moments_apart(first: str, second: str) -> bool:
    one, other = (datetime.fromisoformat(each[:_TO_THE_SECOND]) for each in (first, second))
    return abs((one - other).total_seconds()) > TWIN_SECONDS


def as_edit(old: Appearance, new: Appearance, in_doubt: bool = True) -> Edited | None:
    """How `new` was made from `old`, or None if it is another photo. `in_doubt` is whether it counts as an
    edit where too little of either can be seen."""
    from ssrdesk.photos import likeness

    moment = same_moment(old.captured, new.captured)
    if old.picture is None or new.picture is None:
        is_same = old.pixel_hash and old.pixel_hash == new.pixel_hash
        return Edited() if is_same or moment or (in_doubt and moment is None) else None
    is_identical = old.pixel_hash == new.pixel_hash is not None
    is_identical = is_identical or likeness.is_indistinguishable(old.picture, new.picture)
    are_plain = likeness.is_plain(old.picture) and likeness.is_plain(new.picture)
    if moment is False:  # its date may have been corrected, but one black frame is like another
        turn = 0 if is_identical else likeness.turn_between_equals(old.picture, new.picture)
        return None if turn is None or are_plain else Edited(turn)
    if are_plain:
        return Edited() if moment or (in_doubt and is_identical) else None
    if is_identical:
        return Edited()
    found = likeness.resemblance(old.picture, new.picture)
    is_page, is_miniature = likeness.is_page(old.picture), max(old.picture.size) <= MINIATURE_SIDE
    if moment and found.score >= EDIT_OF_SAME_SECOND:
        return Edited(found.turn)
    if moment and in_doubt and is_page and is_miniature:  # which shows too little of a page to judge by
        return Edited()
    # Two filled-in forms resemble each other as an edit does.
    is_rewritten = found.rewritten > (MOST_REWRITTEN if in_doubt else MOST_REWRITTEN_IF_SURE)
    is_other_page = is_page and (is_rewritten or (is_miniature and not in_doubt))
    if found.score >= EDIT and not is_other_page:
        return Edited(found.turn)
    damaged = [
        each.picture for each in (old, new) if each.is_damaged and each.picture
    ]  # as while being copied
    if in_doubt and damaged and (moment or any(map(likeness.is_mostly_blank, damaged))):
        return Edited()
    # No other shot has the same fraction of a second, however much was done to this one.
    is_exact = moment and all((each.captured or "")[_TO_THE_SECOND:].strip(".0") for each in (old, new))
    return Edited() if is_exact else None
