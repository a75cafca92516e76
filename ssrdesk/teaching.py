"""Making, refining, renaming and deleting the user's own icons."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from ssrdesk.errors import UserError
from ssrdesk.organise.any_picture import AnyPicture
from ssrdesk.query.expression import NAME_WORD, OPERATORS
from ssrdesk.query.model import WHOLE, Box
from ssrdesk.query.vocabulary import MAPPED, Icon
from ssrdesk.search.subjects.registry import vocabulary_of
from ssrdesk.store.lessons import Lesson
from ssrdesk.store.store import Store

LONGEST_NAME = 40
MOST_MARKS = 200


@dataclass(frozen=True)
class Mark:
    """The icon is in this box of this photo or, if not `right`, it is not."""

    path: Path
    box: Box = WHOLE
    right: bool = True


@dataclass(frozen=True)
class TaughtExample:
    id: int
    preview: bytes  # a JPEG of the whole photo
    box: Box
    right: bool


class Teaching:
    def __init__(self, store: Store) -> None:
        self._store, self._lessons = store, store.lessons

    def teach(self, name: str, marks: Sequence[Mark]) -> Icon:
        name = _checked(name)
        known = self._lesson(name)
        if not known and not any(mark.right for mark in marks):
            raise UserError(f"{name} is new, so it needs a box around at least one example.")
        if len(marks) + (len(known.examples) if known else 0) > MOST_MARKS:
            raise UserError(f"An icon can have at most {MOST_MARKS} examples.")
        examples = [
            (AnyPicture(self._store, mark.path).preview(), astuple(mark.box), mark.right) for mark in marks
        ]
        self._lessons.add(known.name if known else name, examples)
        return vocabulary_of(self._store).find(name)

    def examples(self, name: str) -> list[TaughtExample]:
        return [TaughtExample(e.id, e.preview, Box(*e.edges), e.right) for e in self._existing(name).examples]

    def forget(self, example_id: int) -> None:
        self._lessons.forget(example_id)

    def rename(self, old: str, new: str) -> None:
        lesson, new = self._existing(old), _checked(new)
        if self._lesson(new) not in (None, lesson):
            raise UserError(f"There is already an icon named {new}.")
        self._lessons.rename(lesson.name, new)

    def delete(self, name: str) -> None:
        lesson = self._existing(name)
        self._lessons.delete(lesson.name)
        self._store.remove_derived(str(lesson.id))

    def _lesson(self, name: str) -> Lesson | None:
        return next((each for each in self._lessons.all() if each.name.casefold() == name.casefold()), None)

    def _existing(self, name: str) -> Lesson:
        if lesson := self._lesson(vocabulary_of(self._store).find(" ".join(name.split())).name):
            return lesson
        raise UserError(f"{name} is built in. Only a taught icon can be changed.")


def _checked(name: str) -> str:
    """A name must be one that an expression can hold."""
    words = name.split()
    name = " ".join(words)
    if not 0 < len(name) <= LONGEST_NAME:
        raise UserError(f"An icon's name must have 1 to {LONGEST_NAME} characters.")
    if not all(re.fullmatch(NAME_WORD, word) and word.isprintable() for word in words):
        raise UserError("An icon's name cannot have any of @ , : \" ( ) & | ! \\ in it.")
    if operator := next((word for word in words if word.lower() in OPERATORS), None):
        raise UserError(f"An icon's name cannot have the word {operator!r} in it. Try a hyphen.")
    if any(icon.name.casefold() == name.casefold() for icon in MAPPED):
        raise UserError(f"{name} is a built-in icon. Choose another name.")
    return name
