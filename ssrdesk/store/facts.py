"""What is known of an item: what its files say, and the user's edits, which count over that.

Both are kept as JSON, so that reading a file again loses no edit and an edit can be taken back.

A file has: size, taken, taken_source, place, camera, rating, caption, tags (a list).
Edits have: taken, place, rating, caption, favourite, tags (each true if added, false if removed), and
`written`, the notes of organise/written.py.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ssrdesk.store.records import to_seconds

if TYPE_CHECKING:
    from ssrdesk.photos.decode import Preview
    from ssrdesk.photos.metadata import SidecarMetadata

Facts = dict[str, Any]

_DATE_SOURCES = ["sidecar", "metadata", "file name", "file time"]  # the most trusted first


def of_picture(preview: "Preview") -> Facts:
    read = preview.metadata
    known = {
        "size": [preview.width, preview.height],
        "taken_source": read.taken_source,
        "place": read.latitude is not None and [read.latitude, read.longitude],
        "camera": read.camera,
        "rating": read.rating,
        "caption": read.caption,
        "tags": read.tags,
    }
    return {name: value for name, value in known.items() if value} | {"taken": to_seconds(read.taken)}


def of_sidecar(read: "SidecarMetadata") -> Facts:
    known = {name: value for name, value in vars(read).items() if value is not None}
    return known | ({"taken": to_seconds(read.taken), "taken_source": "sidecar"} if read.taken else {})


def of_shot(pictures: Sequence[Facts]) -> Facts:
    """From those of each of an item's pictures with its sidecar's laid over them, the shown one first."""
    if len(pictures) == 1:
        return pictures[0]
    dated = min(pictures, key=lambda each: _DATE_SOURCES.index(each.get("taken_source", "file time")))
    said = {name: value for each in reversed(pictures) for name, value in each.items() if value}
    return said | {
        "taken": dated["taken"],
        "taken_source": dated.get("taken_source", "file time"),
        "rating": max(each.get("rating", 0) for each in pictures),
        "tags": _once_each(tag for each in pictures for tag in each.get("tags", [])),
    }


def tags_after(edits: Facts, tags: Iterable[str]) -> list[str]:
    """The tags of a file, with the user's added and removed."""
    changes: dict[str, bool] = edits.get("tags", {})
    said = {tag.casefold() for tag in changes}
    untouched = [tag for tag in tags if " ".join(tag.split()).casefold() not in said]
    return untouched + [tag for tag, is_added in changes.items() if is_added]


def with_tags(edits: Facts, changes: dict[str, bool]) -> Facts:
    touched = {tag.casefold() for tag in changes}
    kept = {tag: is_added for tag, is_added in edits.get("tags", {}).items() if tag.casefold() not in touched}
    return edits | {"tags": kept | changes} if changes else edits


def inherited(own: Facts, others: Facts) -> Facts:
    """An item's edits once it has taken over another's. Where the user has spoken of both, its own count."""
    return with_tags(others | own | _only(others, "tags"), own.get("tags", {}))


def combined(own: Facts, own_files: Facts, others: Facts, other_files: Facts) -> Facts:
    """An item's edits once all that is known of another has been merged in: the most stars, both captions,
    all tags. What only the other's files say becomes an edit, since those files are leaving."""
    mine, theirs = own_files | own, other_files | others
    edits = _only(others, "taken", "place") | own
    if theirs.get("rating", 0) > mine.get("rating", 0):
        edits["rating"] = theirs["rating"]
    if theirs.get("favourite"):
        edits["favourite"] = True
    if (caption := theirs.get("caption", "")) not in mine.get("caption", ""):
        edits["caption"] = f"{mine.get('caption', '')}\n{caption}".strip()
    if "place" in theirs and "place" not in mine:
        edits["place"] = theirs["place"]
    only_theirs_is_corrected = other_files.get("taken_source") == "sidecar" != own_files.get("taken_source")
    if only_theirs_is_corrected and other_files["taken"] != own_files["taken"]:
        edits.setdefault("taken", other_files["taken"])
    has = {tag.casefold() for tag in tags_after(own, own_files.get("tags", []))}
    gained = [tag for tag in tags_after(others, other_files.get("tags", [])) if tag.casefold() not in has]
    return with_tags(edits, dict.fromkeys(gained, True))


def _only(facts: Facts, *names: str) -> Facts:
    return {name: facts[name] for name in names if name in facts}


def _once_each(tags: Iterable[str]) -> list[str]:
    first_spellings: dict[str, str] = {}
    for tag in tags:
        first_spellings.setdefault(tag.casefold(), tag)
    return list(first_spellings.values())
