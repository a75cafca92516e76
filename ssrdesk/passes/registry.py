"""The passes that the user can turn on. They run in this order."""

from ssrdesk.engines.registry import ENGINES, get_engine
from ssrdesk.errors import UserError
from ssrdesk.passes.protocol import OptionalPass
from ssrdesk.passes.words import WORDS
from ssrdesk.store.catalog import Catalog
from ssrdesk.store.rows import Schema

OPTIONAL_PASSES: list[OptionalPass] = [
    WORDS,
]


def get_pass(name: str) -> OptionalPass:
    for each in OPTIONAL_PASSES:
        if each.name == name:
            return each
    names = ", ".join(each.name for each in OPTIONAL_PASSES)
    raise UserError(f"There is no pass named {name!r}. The passes are: {names}.")


def passes_on(catalog: Catalog) -> list[OptionalPass]:
    return [each for each in OPTIONAL_PASSES if catalog.setting(each.name, False)]


def schema_of(name: str) -> Schema | None:
    """Of the engine or optional pass of this name."""
    if name in ENGINES:
        return get_engine(name).schema
    return next((each.schema for each in OPTIONAL_PASSES if each.name == name), None)
