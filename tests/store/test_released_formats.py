"""Each fixture is a catalog as a release wrote it, all of one content. Never regenerate one: add another."""

import shutil
from datetime import datetime
from pathlib import Path

import pytest

from ssrdesk.library import Library
from ssrdesk.query.expression import parse_layout
from ssrdesk.query.model import Box, Filters, Query
from ssrdesk.store.schema import MIGRATIONS
from tests.helpers import by_name, matching, names

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_catalog_of_each_format_opens_whole(version, tmp_path, photos):
    shutil.copy(FIXTURES / f"catalog-{version}.sqlite", tmp_path / "catalog.sqlite")
    with Library(tmp_path) as library:
        assert (library.notices, library.folders()) == ([], [Path("/photos")])
        assert library.excluded_folders() == [Path("/photos/private")]
        known = by_name(library)
        states = {name: photo.state for name, photo in known.items()}
        assert states == {"a": "ok", "b": "ok", "c": "ok", "gone": "missing", "broken": "failed"}
        a = known["a"]
        assert (a.rating, a.favourite, a.caption, a.tags) == (5, True, "Zoë’s <b>day</b>", ("sea", "東京"))
        assert (a.taken, a.town, a.rotation, a.width) == (datetime(1999, 12, 31, 23, 59), "Oslo", 90, 64)
        assert (known["gone"].rating, library.albums.all()) == (2, [("Best", 2)])
        marks = [(example.box, example.right) for example in library.taught_examples("Blobs")]
        assert marks == [(Box(0.1, 0.2, 0.8, 0.9), True), (Box(0, 0, 1, 1), False)]
        saved = Query(
            parse_layout("Blobs@left and not People"), words="sea", filters=Filters(rating=3, album="Best")
        )
        assert dict(library.searches.all())["Mine"] == saved

        library.add_folder(photos)  # the same files, found elsewhere
        assert library.indexer().run().indexed == 3
        assert "b" in matching(library, "Blobs")
        assert (names(library, library.search(saved).ids), by_name(library)["a"].id) == (["a"], a.id)
