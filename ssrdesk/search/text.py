"""Finds words in captions, tags and file and folder names."""

import re

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.store.catalog import Catalog
from ssrdesk.text import fold

_LETTER = r"[^\W\d_]"
_UNSPACED = re.compile("[\u0e00-\u0eff\u1100-\u11ff\u2e80-\u9fff]")  # scripts that do not end words in spaces
MOST_WORDS = 30
SMALL_WORDS = frozenset(["a", "an", "and", "at", "by", "in", "of", "on", "the", "with"])


def split_words(text: str) -> list[str]:
    words = list(dict.fromkeys(re.findall(r"(?:[^\W_]|[\u0900-\u0eff\u3099\u309a])+", fold(text))))
    words = [word for word in words if word not in SMALL_WORDS] or words
    return words[:MOST_WORDS]


class Texts:
    """Every photo's text in one string, which is searched faster than any table could be kept up."""

    def __init__(self, catalog: Catalog) -> None:
        self._ids, joined = catalog.texts()
        self._text = fold(joined)
        self._ends = np.cumsum([len(text) + 1 for text in self._text.split("\0")])

    def ids_with(self, word: str) -> Array:
        """The whole word or its plural: `cat` finds cats_2019.jpg and not cathedral.jpg."""
        pattern = re.escape(word)
        if not _UNSPACED.search(word):
            # The look-behind comes after the word so that the search can run on the word's own letters.
            before, after = (r"\d" if end.isdigit() else _LETTER for end in (word[0], word[-1]))
            pattern = rf"{pattern}(?<!{before}{pattern})s?(?!{after})"
        places = [match.start() for match in re.finditer(pattern, self._text)]
        return self._ids[np.searchsorted(self._ends, places, side="right")]
