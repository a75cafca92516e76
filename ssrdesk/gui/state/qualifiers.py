"""A box's count and colour. It is in a colour, as a red car is, or is that colour and nothing else."""

from dataclasses import replace

from ssrdesk.query.definitions import COLOURS
from ssrdesk.query.model import Count, Term
from ssrdesk.query.subject import Subject
from ssrdesk.query.vocabulary import COLOUR

# Those on offer, by the name of their command.
COUNTS = {
    "count_any": None,
    **{f"count_{number}": Count(number) for number in range(6)},
    "count_many": Count(5, or_more=True),
}
ALONE = {name: Subject.of(f"{COLOUR}:{name.title()}") for name in COLOURS}
_NAMES = {subject: name for name, subject in ALONE.items()}


def is_colour_alone(term: Term) -> bool:
    return term.subject in _NAMES


def colour_of(term: Term) -> str:
    return _NAMES.get(term.subject, term.colour)


def with_colour_toggled(term: Term, colour: str) -> Term:
    """A colour alone cannot be taken off: nothing would be left."""
    if is_colour_alone(term):
        return term.with_subject(ALONE[colour])
    return replace(term, colour="" if term.colour == colour else colour)
