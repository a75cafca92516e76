"""The headings that divide a list of photos: months, or groups of duplicates. Made off the GUI thread."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.library import Group, Results


@dataclass(frozen=True, eq=False)
class Sections:
    starts: Array  # the first row of each
    title: Callable[[int], str]
    years: dict[int, int] = field(default_factory=dict)  # the first section of each
    groups: list[Group] | None = None  # one for each section, if these are the duplicates


def by_month(results: Results) -> Sections | None:
    if not results.matches:
        return None
    months = results.taken[: results.matches].astype("datetime64[M]")
    starts = np.flatnonzero(np.r_[True, months[1:] != months[:-1]])
    firsts, years = months[starts].tolist(), dict[int, int]()
    for section, first in enumerate(firsts):
        years.setdefault(first.year, section)
    return Sections(starts, lambda section: f"{firsts[section]:%B %Y}", years)


def by_group(groups: list[Group]) -> tuple[Results, Sections]:
    ids = np.array([photo_id for group in groups for photo_id in sorted(group.ids)], np.int64)
    sizes, total = np.array([len(group.ids) for group in groups], np.int64), len(ids)
    results = Results(ids, np.ones(total), total, total, total, 0, np.zeros(total, "datetime64[s]"), {})
    return results, Sections(
        np.cumsum(sizes) - sizes, lambda section: groups[section].kind.capitalize(), groups=groups
    )
