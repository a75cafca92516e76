"""The ten semantic categories of section 5."""

from ssrdesk.query.definitions import KEYWORDS
from ssrdesk.query.vocabulary import BUILT_IN, Icon

CATEGORIES = (*KEYWORDS, "shading")
TRAINED_FOR = {"classes": CATEGORIES}
UNKNOWN = len(CATEGORIES)  # in place of a category
WITH_A_SHAPE = ("falls_river",)

# For drawing: one for each category, then UNKNOWN.
ICONS = (
    *(Icon(name, BUILT_IN.find(icons[-1]).colour, is_thing=False) for name, icons in KEYWORDS.items()),
    Icon("shading", "#20242b", is_thing=False),
    Icon("UNKNOWN", "#d9d9d9", is_thing=False),
)
