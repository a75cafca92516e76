import re
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).parents[1]


def replace_table(page: Path, header: list[str], rows: Iterable[list[str]]) -> None:
    """Rewrites the page's table whose first heading is this one's, and prints the rows as they come."""
    lines = ["| " + " | ".join(header) + " |", "|---" * len(header) + "|"]
    for row in rows:
        lines.append("| " + " | ".join(row) + " |")
        print(lines[-1], flush=True)
    old = re.compile(rf"^\| {re.escape(header[0])} \|.*\n(\|.*\n)*", re.M)
    page.write_text(old.sub(lambda _: "\n".join(lines) + "\n", page.read_text("utf-8"), count=1), "utf-8")
