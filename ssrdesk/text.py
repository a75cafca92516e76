import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
WORD_CHARACTER = r"[^\W_]|[\u0900-\u0eff\u3099\u309a]"  # with the vowel signs and voicing marks of Asia
_UNSPACED = r"[\u0e00-\u0eff\u1100-\u11ff\u2e80-\u9fff]"
_TOKEN = re.compile(rf"\d+|(?={WORD_CHARACTER}){_UNSPACED}|(?:(?!\d|{_UNSPACED})(?:{WORD_CHARACTER}))+")


def fold(text: str) -> str:
    """Without letter case or accents, for comparing."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def search_tokens(*texts: str | bytes | None) -> str:
    """As the full-text index holds them, with spaces between: runs of letters, runs of digits, and each
    character of a script that does not end its words in spaces. Catalogs store the result."""
    joined = " ".join(
        text.decode(errors="replace") if isinstance(text, bytes) else text for text in texts if text
    )
    return " ".join(_TOKEN.findall(fold(joined)))
