"""The ids of the items that have something in common. Each answer is kept until the catalog changes."""

from typing import Any

from ssrdesk.arrays import Array
from ssrdesk.store.database import Database
from ssrdesk.text import fold, search_tokens


class Selections:
    """A `column` is one of the table `items`, and never a user's text."""

    def __init__(self, catalog: Database) -> None:
        self._catalog = catalog

    def with_at_least(self, column: str, least: float) -> Array:
        return self._where(f"{column} >= ?", least)

    def with_flag(self, column: str) -> Array:
        return self._where(column)

    def with_name(self, column: str, name: str) -> Array:
        """In any letter case, with or without accents."""
        return self._where(f"{column} != '' AND fold({column}) = ?", fold(name))

    def with_tag(self, tag: str) -> Array:
        return self._where("tags != '' AND instr(char(10) || fold(tags) || char(10), ?)", f"\n{fold(tag)}\n")

    def with_word(self, word: str) -> Array:
        """In the path, caption, tags or town. `cat` finds cats_2019.jpg, and not cathedral.jpg."""
        phrase = search_tokens(word)
        either = f'"{phrase}" OR "{phrase}s"'
        return self._catalog.remembered_integers("rowid", "texts WHERE texts MATCH ?", either)

    def dated_by_their_files(self) -> Array:
        return self._where("taken_source IN ('metadata', 'sidecar', 'file name')")

    def unread(self) -> Array:
        return self._where("unread")

    def failed_by(self, pass_name: str | None = None) -> Array:
        """Those that this pass, or any, has raised an error on."""
        source = """frames CROSS JOIN files ON files.id = file_id WHERE failed_passes != '{}'
            AND (?1 IS NULL OR ?1 IN (SELECT json_each.key FROM json_each(failed_passes)))"""
        return self._catalog.remembered_integers("item_id", source, pass_name)

    def _where(self, condition: str, *parameters: Any) -> Array:
        return self._catalog.remembered_integers("id", f"items WHERE {condition}", *parameters)
