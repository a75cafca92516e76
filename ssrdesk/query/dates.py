import calendar
import re
from contextlib import suppress
from datetime import date

from ssrdesk.errors import UserError


def parse_date(text: str, is_end: bool) -> date | None:
    """One end of a range of dates. A year or a month gives its first day or, for an end, its last."""
    if not text.strip():
        return None
    if found := re.fullmatch(r"(\d{4})(?:[-/. ](\d\d?)(?:[-/. ](\d\d?))?)?", text.strip()):
        with suppress(ValueError):
            year, month = int(found[1]), int(found[2] or (12 if is_end else 1))
            return date(year, month, int(found[3] or (calendar.monthrange(year, month)[1] if is_end else 1)))
    raise UserError(f"{text!r} is not a date. Write it as 2024-08-31, 2024-08 or 2024.")
