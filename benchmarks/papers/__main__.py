"""Runs both papers' comparisons into tables and plots:  python -m benchmarks.papers SHARED --out DIR"""

import argparse
from contextlib import closing
from pathlib import Path

from benchmarks.papers import lim_jin, wang_song_zhang
from benchmarks.papers.report import plot
from benchmarks.suites import Suite

LIM_JIN = {
    "qbme": (lim_jin.qbme, ("examples-everyday", "examples-stock")),
    "qbsi": (lim_jin.qbsi, ("layout-scenes", "layout-objects")),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.papers", description=__doc__)
    parser.add_argument("shared", type=Path, help="holds suites/ and data/test/")
    parser.add_argument("--out", type=Path, required=True, help="gets tables.md and the plots")
    parser.add_argument(
        "--work", type=Path, default=Path(__file__).parents[2] / "build/papers", help="keeps the libraries"
    )
    options = parser.parse_args()
    if not (options.shared / "suites").is_dir():
        parser.error(f"{options.shared} has no suites folder")
    options.out.mkdir(parents=True, exist_ok=True)

    tables = []
    for name, (experiment, suites) in LIM_JIN.items():
        panels = {}
        for suite_name in suites:
            with closing(Suite(suite_name, options.shared, options.work)) as suite:
                table, panels[suite_name] = experiment(suite)
            tables.append(table)
        plot(options.out / f"{name}.svg", panels)
    with closing(Suite("keywords-stock", options.shared, options.work)) as suite:
        keyword_tables, curves = wang_song_zhang.compare(suite)
    plot(options.out / "keywords.svg", {"All categories": wang_song_zhang.average(curves)})
    plot(options.out / "categories.svg", curves)

    text = "\n".join(["# Measured by `python -m benchmarks.papers`\n", *tables, *keyword_tables])
    (options.out / "tables.md").write_text(text, "utf-8")
    print(text)


if __name__ == "__main__":
    main()
