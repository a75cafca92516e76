"""Times each feature on one library, through the API and the command line. Each gives seconds."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import time_call, time_ssrdesk, typical
from ssrdesk.library import Edit, Library, Mark
from ssrdesk.query.expression import parse_layout
from ssrdesk.query.model import Box, Filters, Query, Term
from ssrdesk.query.subject import NAMED, TYPED

LAYOUT = "Sky@top and Water@bottom and not People@all"
_THREE_PEOPLE = "People@0.5,0.3,0.7,1 and People@0.7,0.4,0.9,1 and Child@0.4,0.6,0.5,1"
SKETCHES = {  # each with a gap for the edge that moves
    "As drawn, one of three boxes changed": "Sky@top and red Car@0.6,0.6,0.9,0.8 and People@0.2,0.2,{},0.9",
    "As drawn, one of four people changed": _THREE_PEOPLE + " and People@0.2,0.2,{},0.9",
    "A count, its box changed": "2 People@0,0.2,{},1",
}
WORDS = ["red car", "birthday cake", "a dog catching a ball", "snowman", "bridge at night", "guitar", "tent"]


def through_api(folder: Path) -> Iterator[tuple[str, float]]:
    with Library(folder) as library:
        ids = library.search(Query()).ids
        examples = [photo.path for photo in library.photos(ids[:: len(ids) // 60])]
        [drawn] = parse_layout(LAYOUT)

        def dragged(icon: str, kind: str = NAMED) -> float:
            def search(step: int) -> None:
                library.search(
                    Query(((*drawn, Term(icon, Box(0.1, 0.2, 0.6 + step / 100, 0.85), kind=kind)),))
                )

            return time_call(search, 31)

        def like(step: int, **parts: str) -> None:
            library.search(Query(like=tuple(examples[3 * step : 3 * step + 3]), **parts))

        yield "Layout, one term changed", max(dragged("Foliage"), dragged("Animal:Dog"))
        for name, layout in SKETCHES.items():
            queries = [Query(parse_layout(layout.format(0.4 + step / 100)), fit=True) for step in range(31)]
            yield name, time_call(lambda step, queries=queries: library.search(queries[step]), 31)
        words_on = library.passes()["words"].on
        library.set_words(False)
        yield "Examples", time_call(like, 15)
        yield "Examples, similar layout", time_call(lambda step: like(step, similar="layout"), 15)
        library.set_words(words_on)
        if words_on:
            yield "Examples, words on", time_call(like, 15)
            yield "Words", time_call(lambda step: library.search(Query(words=WORDS[step])), 7)
            typed = [Query(((Term(f"a {words}", kind=TYPED),),)) for words in WORDS]
            yield "A new typed icon", time_call(lambda step: library.search(typed[step]), 7)
            yield "A typed icon, dragged", dragged("tent", kind=TYPED)

        def teach(_: int) -> None:
            library.teach("Timed", [Mark(path, Box(0.2, 0.2, 0.8, 0.8)) for path in examples[:3]])
            library.search(Query(parse_layout("Timed")))

        yield "Teach an icon and search with it", time_call(teach)
        library.delete_icon("Timed")
        yield "Duplicate groups", time_call(lambda _: library.duplicates())

        undos = []

        def star(step: int) -> None:
            undos.append(library.edit([ids[step]], Edit(rating=5)))
            library.search(Query((drawn,), filters=Filters(rating=5)))

        yield "Star a photo and search the starred", time_call(star, 5)
        yield "Counts for the sidebar", time_call(lambda _: library.facets())
        yield (
            "Tag 1,000 photos",
            time_call(lambda _: undos.append(library.edit(ids[:1000], Edit(add_tags=("x",))))),
        )
        for undo in reversed(undos):
            undo()


def through_command_line(folder: Path, example: Path) -> Iterator[tuple[str, float]]:
    def timed(*arguments: object) -> float:
        return typical([time_ssrdesk(folder, *arguments) for _ in range(3)]).seconds

    with Library(folder) as library:
        words_on = library.passes()["words"].on
        if words_on:
            yield "`search --words`", timed("search", "--words", WORDS[0], "--top", 10)
        library.set_words(False)
        yield "`search --layout`", timed("search", "--layout", LAYOUT, "--top", 10)
        yield "`search --fit`", timed("search", "--layout", _THREE_PEOPLE, "--fit", "--top", 10)
        yield "`search --like`, a photo from outside", timed("search", "--like", example, "--top", 10)
        inside = library.photo(library.search(Query()).ids[0]).path
        yield "`search --like`, a photo in the library", timed("search", "--like", inside, "--top", 10)
        yield "`index`, nothing changed", timed("index")
        yield "`list --json`", timed("list", "--json")
        with tempfile.TemporaryDirectory() as scratch:
            yield "`explain`", timed("explain", example, "--out", Path(scratch, "map.png"))
            yield "`export`, one photo", timed("export", inside, "--to", scratch)
        yield "`set`, one photo", timed("set", inside, "--rating", 0)
        library.set_words(words_on)
