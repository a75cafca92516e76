"""Markdown tables and SVG plots."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ssrdesk.arrays import Array
from ssrdesk.engines.registry import ENGINES

Curves = Mapping[str, Array]  # by engine: (2, points) recalls and precisions


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object]) -> str:
        return "| " + " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells) + " |\n"

    return f"## {title}\n\n" + line(header) + line(["---"] * len(header)) + "".join(map(line, rows))


def plot(path: Path, panels: Mapping[str, Curves]) -> None:
    import matplotlib  # an optional extra, which the tables and their tests do without
    from matplotlib.figure import Figure

    columns = min(len(panels), 4)
    rows = -(-len(panels) // columns)
    figure = Figure((3.2 * columns + 1.4, 3 * rows), layout="constrained")
    for number, (title, curves) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(rows, columns, number, title=title, xlim=(0, 1), ylim=(0, 1.02))
        axes.set(xlabel="Recall", ylabel="Precision")
        for engine, curve in curves.items():
            axes.plot(*curve, label=engine, color=f"C{list(ENGINES).index(engine)}")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right upper", frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "ssrdesk"}):
        figure.savefig(path, metadata={"Date": None})
