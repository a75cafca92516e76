import re
import unicodedata

from ssrdesk.errors import UserError

LONGEST_NAME = 200


def clean_text(text: str) -> str:
    """As typed, but for the control characters and stray bytes that XMP and SQLite cannot hold."""
    lines = unicodedata.normalize("NFC", "\n".join(text.strip().splitlines()))
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "\ufffd", lines)


def clean_name(name: str, what: str) -> str:
    name = clean_text(" ".join(name.split()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise UserError(f"{what} must have 1 to {LONGEST_NAME} characters.")
    return name
