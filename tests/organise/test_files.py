import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
from PIL import Image, ImageEnhance

from ssrdesk.library import Edit, Library
from ssrdesk.query.model import Filters, Query
from tests.helpers import by_name, names, ranked, run, write_photo

OTHER_PROGRAM = """<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<!-- a note -->
<rdf:Description rdf:about="" xmlns:xap="http://ns.adobe.com/xap/1.0/" xmlns:dt="http://darktable.sf.net/"
 xmlns:dc="http://purl.org/dc/elements/1.1/" xap:Rating="2" dt:history_end="7">
<dc:subject><rdf:Bag><rdf:li>theirs</rdf:li><rdf:li>wrong</rdf:li></rdf:Bag></dc:subject>
<dc:description><rdf:Alt><rdf:li xml:lang="x-default">Old</rdf:li><rdf:li xml:lang="de">Alt</rdf:li></rdf:Alt>
</dc:description></rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end="w"?>"""


def test_a_sidecar_that_another_program_writes_later_is_read_without_indexing_again(indexed, photos):
    indexed.edit([by_name(indexed)["a"].id], Edit(add_tags=("mine",)))
    (photos / "a.xmp").write_text(OTHER_PROGRAM)
    assert indexed.indexer().run().indexed == 0
    photo = by_name(indexed)["a"]
    assert (photo.rating, photo.caption, photo.tags) == (2, "Old", ("theirs", "wrong", "mine"))


@pytest.mark.parametrize("existing", [None, "a.xmp", "a.jpg.xmp"])
def test_a_written_sidecar_says_it_all_and_keeps_the_rest(indexed, photos, tmp_path, existing):
    if existing:
        (photos / existing).write_text(OTHER_PROGRAM)
        indexed.indexer().run()
    caption, taken = 'Fish & <chips> ]]> "é"', datetime(1999, 12, 31, 23, 59, 1)
    changes = Edit(
        5, caption=caption, add_tags=("a&b",), remove_tags=("wrong",), taken=taken, place=(-33.86, -70.5)
    )
    indexed.edit([by_name(indexed)["a"].id], changes)
    report = indexed.write_sidecars(photo.id for photo in indexed.photos())
    assert (report.done, report.failed) == ([photos / (existing or "a.jpg.xmp")], [])
    kept = ['dt:history_end="7"', "<!-- a note -->", "<?xpacket end", '<rdf:li xml:lang="de">Alt<']
    assert not existing or all(piece in report.done[0].read_text() for piece in kept)

    with Library(tmp_path / "other") as other:
        other.add_folder(photos)
        other.indexer().run()
        read = by_name(other)["a"]
    assert (read.rating, read.caption, read.taken, read.tags) == (
        5,
        caption,
        taken,
        by_name(indexed)["a"].tags,
    )
    assert (read.latitude, read.longitude) == pytest.approx((-33.86, -70.5))


def test_a_sidecar_that_cannot_be_understood_is_left_alone(indexed, photos):
    (photos / "a.jpg.xmp").write_text("<half")
    indexed.edit([by_name(indexed)["a"].id], Edit(rating=1))
    assert "left alone" in indexed.write_sidecars([by_name(indexed)["a"].id]).failed[0][1]
    assert (photos / "a.jpg.xmp").read_text() == "<half"


def test_export_never_overwrites(indexed, photos, tmp_path):
    for _ in range(2):
        assert run(tmp_path / "library", "export", photos / "a.jpg", "--to", photos).returncode == 0
    copies = [photos / name for name in ("a.jpg", "a (2).jpg", "a (3).jpg")]
    assert len({path.read_bytes() for path in copies}) == 1


def test_a_resized_export_is_upright_and_has_its_date_but_not_its_place(indexed, photos, tmp_path):
    a, b = by_name(indexed)["a"].id, by_name(indexed)["b"].id
    indexed.edit([a], Edit(turn=90, taken=datetime(2001, 2, 3), place=(1, 2)))
    (photos / "b.jpg").unlink()
    report = indexed.export([b, a], tmp_path / "out", size=48)
    assert ([path for path, _ in report.failed], report.done) == (
        [photos / "b.jpg"],
        [tmp_path / "out/a.jpg"],
    )
    with Image.open(report.done[0]) as small:
        exif = small.getexif()
        assert (small.size, exif.get_ifd(0x8769)[0x9003], exif.get_ifd(0x8825)) == (
            (32, 48),
            "2001:02:03 00:00:00",
            {},
        )


@pytest.mark.skipif(sys.platform != "linux", reason="would use the real trash")
def test_a_trashed_photo_comes_back_with_its_stars(indexed, photos, tmp_path):
    photo = by_name(indexed)["a"]
    indexed.edit([photo.id], Edit(rating=4))
    call = "Library(sys.argv[1]).trash([sys.argv[2]])"
    script = f"import sys; from ssrdesk.library import Library; print({call}.failed)"
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    arguments = [sys.executable, "-c", script, tmp_path / "library", str(photo.id)]
    assert subprocess.check_output(arguments, env=environment, text=True) == "[]\n"
    assert sorted(ranked(indexed)) == ["b", "c"]
    (tmp_path / "Trash/files/a.jpg").rename(photos / "a.jpg")
    indexed.indexer().run()
    assert (by_name(indexed)["a"].state, by_name(indexed)["a"].rating) == ("ok", 4)


def test_copies_and_bursts_are_grouped_and_can_be_collapsed(library, sample_folder, tmp_path):
    more = tmp_path / "more"
    more.mkdir()
    shutil.copy(sample_folder / "cat.jpg", more / "cat-exact.jpg")
    Image.open(sample_folder / "cat.jpg").resize((300, 200)).save(more / "cat-small.jpg", quality=60)
    ImageEnhance.Brightness(Image.open(sample_folder / "rocket.jpg")).enhance(1.2).save(
        more / "rocket-bright.png"
    )
    mirrored = Image.open(sample_folder / "motorcycle.jpg").transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    for second, left in enumerate((0, 150)):
        mirrored.crop((left, 0, left + 590, 500)).save(more / f"IMG_20200101_12000{second}.jpg")
    library.add_folder(more)
    library.indexer().run()

    groups = {frozenset(names(library, group.ids)): group.kind for group in library.duplicates()}
    assert groups == {
        frozenset(["cat", "cat-exact", "cat-small"]): "copies",
        frozenset(["rocket", "rocket-bright"]): "copies",
        frozenset(["IMG_20200101_120000", "IMG_20200101_120001"]): "burst",
    }
    [same] = library.identical(photo.id for photo in library.photos())
    assert set(names(library, same)) == {"cat", "cat-exact"}
    collapsed = library.search(Query(filters=Filters(collapse=True)))
    assert (len(collapsed.ids), sorted(collapsed.collapsed.values())) == (12, [1, 1, 2])


def test_an_indexer_notices_a_new_photo(fresh, photos):
    indexer = fresh.indexer()
    indexer.run()
    with ThreadPoolExecutor(1) as thread:
        noticed = thread.submit(indexer.wait_for_change)
        write_photo(photos / "trip/new/d.jpg", 7)
        assert noticed.result(60)
        indexer = fresh.indexer()
        assert indexer.run().indexed == 1
        indexer.stop()
        assert not indexer.wait_for_change()
