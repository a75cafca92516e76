import difflib

from ssrdesk.errors import UserError
from ssrdesk.organise.names import clean_name
from ssrdesk.store.database import Database


class NamedRows:
    """A catalog table of things that the user names. Names are matched in any letter case."""

    table: str
    noun: str

    def __init__(self, catalog: Database) -> None:
        self._catalog = catalog

    def rename(self, old: str, new: str) -> None:
        if self._id(new) not in (None, self.id_of(old)):
            raise UserError(f"The {self.noun} {new!r} exists already.")
        sql = f"UPDATE {self.table} SET name = ? WHERE id = ?"
        self._catalog.write(sql, self._clean(new), self.id_of(old))

    def id_of(self, name: str) -> int:
        if (found := self._id(name)) is None:
            close = difflib.get_close_matches(name, self._names().values(), 1)
            hint = f" Did you mean {close[0]!r}?" if close else ""
            raise UserError(f"There is no {self.noun} named {name!r}.{hint}")
        return found

    def _id(self, name: str) -> int | None:
        name = self._clean(name).casefold()
        return next((number for number, known in self._names().items() if known.casefold() == name), None)

    def _names(self) -> dict[int, str]:
        return dict(self._catalog.rows(f"SELECT id, name FROM {self.table}"))

    def _clean(self, name: str) -> str:
        return clean_name(name, "A name")
