"""The kinds of thing that a term can be about."""

from ssrdesk.query.vocabulary import Vocabulary
from ssrdesk.search.scoring import SubjectKind
from ssrdesk.search.subjects.built_in import BuiltInIcons
from ssrdesk.search.subjects.taught import TaughtIcons
from ssrdesk.search.subjects.typed import TypedIcons
from ssrdesk.store.store import Store

SUBJECT_KINDS: list[SubjectKind] = [
    BuiltInIcons(),
    TaughtIcons(),
    TypedIcons(),
]


def vocabulary_of(store: Store) -> Vocabulary:
    return Vocabulary(icon for kind in SUBJECT_KINDS for icon in kind.icons(store))
