"""Which icons the words in the palette's filter box find, and which they name best."""

from ssrdesk.query.vocabulary import BUILT_IN, Icon


def find_built_in(text: str) -> list[Icon]:
    """The best first."""
    named = BUILT_IN.get(text.strip())  # which knows other spellings, such as `gray`
    found = [icon for icon in BUILT_IN if icon is named or _matches(icon, text)]
    return sorted(found, key=lambda icon: (icon is not named, distance(icon, text)))


def distance(icon: Icon, text: str) -> int:
    """Whole words come before beginnings, so `car` is Car, not a taught Carl, and `cot` is Bed."""
    typed, label = " ".join(_words(text)), icon.label.casefold()
    ways = [
        typed == label,
        _same(typed, label),
        any(_same(typed, word) for word in _words(f"{icon.name.rpartition(':')[2]} {icon.also}")),
        label.startswith(typed),
        True,
    ]
    return ways.index(True)


def _matches(icon: Icon, text: str) -> bool:
    known = _words(f"{icon.name} {icon.label} {icon.also}")
    return all(any(word.startswith(part) or _same(part, word) for word in known) for part in _words(text))


def _same(typed: str, word: str) -> bool:
    """But for a plural ending."""
    return typed in (word, f"{word}s", f"{word}es") or word == f"{typed}s"


def _words(text: str) -> list[str]:
    return text.replace(":", " ").casefold().split()
