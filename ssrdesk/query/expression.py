"""A layout as text: `Sky@top and not Water@bottom or 2 red "kite"@0,0,0.5,1`."""

import difflib
import re
from dataclasses import replace
from typing import NamedTuple, NoReturn

from ssrdesk.errors import UserError
from ssrdesk.query.model import MOST_CHARACTERS, WHOLE, Box, Conjunct, Layout, Term
from ssrdesk.query.qualifiers import format_qualifiers, readings
from ssrdesk.query.subject import TYPED, Subject

_NINTHS = [
    ["top-left", "top-centre", "top-right"],
    ["middle-left", "centre", "middle-right"],
    ["bottom-left", "bottom-centre", "bottom-right"],
]
NAMED_BOXES = {
    "all": WHOLE,
    **{name: Box(0, i / 3, 1, (i + 1) / 3) for i, name in enumerate(["top", "middle", "bottom"])},
    "left": Box(0, 0, 1 / 3, 1),
    "right": Box(2 / 3, 0, 1, 1),
    **{name: Box.cell(r, c) for r, names in enumerate(_NINTHS) for c, name in enumerate(names)},
}
_BOX_NAMES = {box: name for name, box in NAMED_BOXES.items()}
# A ninth is named by its row and column, and people call the middle of either by both words.
NAMED_BOXES |= {
    f"{row}-{column}": Box.cell(r, c)
    for r, rows in enumerate([["top"], ["middle", "centre"], ["bottom"]])
    for c, columns in enumerate([["left"], ["middle", "centre"], ["right"]])
    for row in rows
    for column in columns
}

OPERATORS = ("and", "or", "not")
NAME_WORD = r"""[^\s@,:"“”„«»()&|!\\\x00-\x1f]+"""
_TOKEN = re.compile(
    rf"""(?P<text>"(?:[^"\\]|\\.)*"|[“„«][^“”»"]*[“”»"]|"[^"”]*”)|(?P<word>{NAME_WORD})|(?P<mark>\S)""", re.S
)


class ExpressionError(UserError):
    def __init__(self, problem: str, text: str, position: int) -> None:
        shown = re.sub(r"[\s\x00-\x1f]", " ", text)
        super().__init__(f"{problem} (at character {position + 1}):\n  {shown}\n  {' ' * position}^")
        self.problem, self.position = problem, position


def parse_layout(text: str) -> Layout:
    """A term with no box means `@all`. Icon names stay as typed, with any count or colour before them:
    only `Vocabulary.spelled_out` can tell whether `Red barn` is one name."""
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"An expression can have at most {MOST_CHARACTERS:,} characters.")
    return _Parser(text).layout()


def parse_box(text: str) -> Box:
    parser = _Parser(text)
    box = parser.box()
    parser.expect_end("Expected nothing after the box")
    return box


def format_layout(layout: Layout) -> str:
    return " or ".join(" and ".join(map(format_term, conjunct)) for conjunct in layout if conjunct)


def format_term(term: Term) -> str:
    name = '"' + re.sub(r'["\\]', r"\\\g<0>", term.icon) + '"' if term.kind == TYPED else term.icon
    return f"{'not ' * term.negated}{format_qualifiers(term)}{name}@{format_box(term.box)}"


def format_box(box: Box) -> str:
    return _BOX_NAMES.get(box) or f"{box.x0:g},{box.y0:g},{box.x1:g},{box.y1:g}"


class _Token(NamedTuple):
    kind: str  # a group of _TOKEN, "operator" or "end"
    value: str
    position: int


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = [_Token("end", "", len(text.rstrip()))]
        for match in reversed(list(_TOKEN.finditer(text))):
            kind = "operator" if match[0].lower() in OPERATORS else str(match.lastgroup)
            self._tokens.append(_Token(kind, match[0], match.start()))

    @property
    def _next(self) -> _Token:
        return self._tokens[-1]

    def layout(self) -> Layout:
        conjuncts = [self._conjunct()]
        while self._take("or"):
            conjuncts.append(self._conjunct())
        self.expect_end("Expected 'and' or 'or'")
        return tuple(conjuncts)

    def box(self) -> Box:
        start = self._next
        if start.kind != "word":
            self._fail("Expected a box, such as top or 0,0,0.5,1")
        if start.value[0].isalpha():
            return self._named_box()
        edges = [self._number()]
        while len(edges) < 4:
            if not self._take(","):
                self._fail("Expected a comma: a box has four numbers, x0,y0,x1,y1")
            edges.append(self._number())
        if self._next.value == ",":
            self._fail("A box has four numbers, written with decimal points")
        try:
            return Box(*edges)
        except UserError as error:
            self._fail(str(error).rstrip("."), start)

    def expect_end(self, problem: str) -> None:
        if self._next.kind != "end":
            self._fail(problem)

    def _conjunct(self) -> Conjunct:
        terms = [self._term()]
        while self._take("and"):
            terms.append(self._term())
        return tuple(terms)

    def _term(self) -> Term:
        negated = False
        while self._take("not"):
            negated = not negated
        start = self._next
        term = Term("" if start.kind == "text" else self._name(), negated=negated)
        if self._next.kind == "text":
            qualified = [each for each in readings(term) if not each.icon]
            if not qualified:
                self._fail("Expected 'and' or 'or'. Only a count and a colour can stand before quotes")
            term = qualified[0].with_subject(Subject(TYPED, self._typed_text()))
        return replace(term, box=self.box()) if self._take("@") else term

    def _typed_text(self) -> str:
        text = " ".join(re.sub(r"\\(.)", r"\1", self._next.value[1:-1], flags=re.S).split())
        if not text:
            self._fail("Expected some words between the quotes")
        self._tokens.pop()
        return text

    def _name(self) -> str:
        name = " ".join(self._words())
        while name and self._take(":"):
            name += f":{' '.join(self._words()) or self._fail('Expected a name after the colon')}"
        if self._next.value in ('"', "“", "„", "«") and not name:
            self._fail("This quote is never closed")
        if self._next.value == "(" and ":" not in name:
            self._fail("Brackets are not needed: 'not' binds tightest, then 'and', then 'or'")
        return name or self._fail("Expected an icon")

    def _words(self) -> list[str]:
        words = []
        while self._next.kind == "word":
            words.append(self._tokens.pop().value)
        return words

    def _named_box(self) -> Box:
        start = self._next
        name = self._tokens.pop().value.lower().replace("center", "centre")
        name = re.sub("[_–]", "-", name)
        if f"{name}-{self._next.value.lower().replace('center', 'centre')}" in NAMED_BOXES:
            name += "-" + self._tokens.pop().value.lower().replace("center", "centre")
        if name not in NAMED_BOXES:
            close = difflib.get_close_matches(name, NAMED_BOXES, 1)
            hint = f"did you mean {close[0]}?" if close else "try all, top, bottom, left, right or centre"
            self._fail(f"There is no box named {start.value!r}; {hint}", start)
        return NAMED_BOXES[name]

    def _number(self) -> float:
        if not re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?", self._next.value):
            self._fail("Expected a number between 0 and 1")
        return float(self._tokens.pop().value)

    def _take(self, value: str) -> bool:
        found = self._next.value.lower() == value
        if found:
            self._tokens.pop()
        return found

    def _fail(self, problem: str, token: _Token | None = None) -> NoReturn:
        raise ExpressionError(problem, self._text, (token or self._next).position)
