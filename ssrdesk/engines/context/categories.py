"""The ten semantic categories of section 5."""

from ssrdesk.errors import UserError
from ssrdesk.query.vocabulary import BUILT_IN, KEYWORDS, Icon

CATEGORIES = (*KEYWORDS, "shading")
UNKNOWN = len(CATEGORIES)  # in place of a category
WITH_A_SHAPE = ("falls_river",)

# For drawing: one for each category, then UNKNOWN.
ICONS = (
    *(Icon(name, BUILT_IN.find(icons[-1]).colour, is_thing=False) for name, icons in KEYWORDS.items()),
    Icon("shading", "#20242b", is_thing=False),
    Icon("UNKNOWN", "#d9d9d9", is_thing=False),
)


def category_named(keyword: str) -> int:
    if keyword not in CATEGORIES:
        raise UserError(f"The context engine has no keyword {keyword!r}. It has: {', '.join(CATEGORIES)}.")
    return CATEGORIES.index(keyword)
