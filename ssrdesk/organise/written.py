"""Keeps track of which edits a sidecar has been given, so that none is written twice, over something newer.

An item's edits note this under `written`: by the id of each picture, the edits as its sidecar was given them.
"""

from ssrdesk.store.facts import Facts
from ssrdesk.store.records import WRITTEN

WRITABLE = ("rating", "caption", "tags", "taken", "place")


def written(edits: Facts, file_id: int) -> Facts:
    return edits.get(WRITTEN, {}).get(str(file_id), {})


def unwritten(edits: Facts, file_id: int) -> Facts:
    return _split(edits, written(edits, file_id))[1]


def with_written(edits: Facts, file_id: int, given: Facts) -> Facts:
    return with_notes_pruned(edits | {WRITTEN: edits.get(WRITTEN, {}) | {str(file_id): given}})


def with_notes_pruned(edits: Facts, said_again: Facts | None = None) -> Facts:
    """Without the notes of edits that have changed since, or that the user has just made once more."""
    unsaid = _split(edits, said_again or {})[1]
    notes = {
        file: same for file, given in edits.get(WRITTEN, {}).items() if (same := _split(unsaid, given)[0])
    }
    return {name: value for name, value in edits.items() if name != WRITTEN} | (
        {WRITTEN: notes} if notes else {}
    )


def _split(edits: Facts, other: Facts) -> tuple[Facts, Facts]:
    """The writable edits that `other` has too, and the rest of them. Each tag counts by itself."""
    same: Facts = {}
    rest: Facts = {}
    for name in filter(edits.__contains__, WRITABLE):
        if name == "tags":
            for tag, is_added in edits[name].items():
                side = same if other.get(name, {}).get(tag) == is_added else rest
                side.setdefault(name, {})[tag] = is_added
        else:
            (same if other.get(name) == edits[name] else rest)[name] = edits[name]
    return same, rest
