import difflib

from ssrdesk.errors import UserError
from ssrdesk.organise.names import clean_name
from ssrdesk.store.albums import NamedTable


class NamedRows:
    """Things that the user names. Names are matched in any letter case."""

    noun: str
    _table: NamedTable

    def rename(self, old: str, new: str) -> None:
        if self._id(new) not in (None, self.id_of(old)):
            raise UserError(f"The {self.noun} {new!r} exists already.")
        self._table.rename(self.id_of(old), self._clean(new))

    def id_of(self, name: str) -> int:
        if (found := self._id(name)) is None:
            close = difflib.get_close_matches(name, self._table.names().values(), 1)
            hint = f" Did you mean {close[0]!r}?" if close else ""
            raise UserError(f"There is no {self.noun} named {name!r}.{hint}")
        return found

    def _id(self, name: str) -> int | None:
        name = self._clean(name).casefold()
        return next(
            (number for number, known in self._table.names().items() if known.casefold() == name), None
        )

    def _clean(self, name: str) -> str:
        return clean_name(name, "A name")
