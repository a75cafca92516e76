from typing import NamedTuple

# A layout's text can spell only these two kinds. An icon of any other is written by its name.
NAMED, TYPED = "icon", "typed"


class Subject(NamedTuple):
    """What a term is about. Whatever owns the kind says how true it is of a photo: see search/subjects."""

    kind: str
    id: str  # a name for NAMED, the words for TYPED; for any other kind, one that outlasts a rename

    @classmethod
    def of(cls, subject: "Subject | str") -> "Subject":
        return cls(NAMED, subject) if isinstance(subject, str) else subject
