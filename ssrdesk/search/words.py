"""How well a query's words fit each photo: by what it shows, or by its own caption, tags and names."""

import re

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.passes.words import WORDS
from ssrdesk.query import fuzzy
from ssrdesk.query.model import Term
from ssrdesk.query.vocabulary import BUILT_IN
from ssrdesk.search.scoring import Scorer
from ssrdesk.text import WORD_CHARACTER, fold

MOST_WORDS = 30
SMALL_WORDS = frozenset(["a", "an", "and", "at", "by", "in", "of", "on", "the", "with"])
IN_OWN_TEXT = 0.8  # the least truth of a photo whose own text has all the words


def words_truth(scorer: Scorer, text: str) -> Array:
    snapshot, words = scorer.snapshot, split_words(text)
    ids, selections = snapshot.listing.ids, snapshot.store.catalog.selections
    has_all, by_text_or_icons = np.zeros(len(ids), bool), np.zeros(len(ids), np.float32)
    if words:
        has_word = {word: np.isin(ids, selections.with_word(word)) for word in words}
        has_all = fuzzy.all_of(has_word.values())
        by_text_or_icons = fuzzy.all_of(
            np.fmax(IN_OWN_TEXT * has_word[word], _icons_truth(scorer, word)) for word in words
        )
    shown = by_text_or_icons
    if WORDS in snapshot.passes_on:
        photos = snapshot.indexed(WORDS, ["vector"])
        by_model = photos.truth(text, lambda: WORDS.words_truth(text, photos))
        # The model cannot know what the user has named.
        if any(fold(icon.name) in words for icon in scorer.vocabulary if icon not in BUILT_IN):
            shown = np.fmax(by_model, by_text_or_icons)
        else:
            shown = np.where(np.isnan(by_model) & (by_text_or_icons >= 0.5), by_text_or_icons, by_model)
    return np.where(has_all, IN_OWN_TEXT + (1 - IN_OWN_TEXT) * np.nan_to_num(shown), shown).astype(np.float32)


def split_words(text: str) -> list[str]:
    words = list(dict.fromkeys(re.findall(f"(?:{WORD_CHARACTER})+", fold(text))))
    words = [word for word in words if word not in SMALL_WORDS] or words
    return words[:MOST_WORDS]


def _icons_truth(scorer: Scorer, word: str) -> Array:
    """The truth, anywhere in the photo, of the icons that go by this word."""
    forms = {word, word.removesuffix("s"), f"{word}s"}
    # Nearly every photo has some black or white, and would bury those whose caption has the word.
    known = [icon for icon in scorer.vocabulary if scorer.can_find(icon) and not icon.is_colour]
    icons = [icon for icon in known if fold(icon.label) in forms]
    icons = icons or [icon for icon in known if forms & set(icon.also.split())]
    nothing = np.zeros(len(scorer.snapshot.listing.ids), np.float32)
    return fuzzy.any_of([nothing, *(scorer.term_truth(Term.about(icon.subject)) for icon in icons)])
