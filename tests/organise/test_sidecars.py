from datetime import datetime

import pytest
from lxml import etree

from ssrdesk.library import Edit, Library
from ssrdesk.photos.metadata import read_sidecar
from tests.helpers import by_name
from tests.identity.pictures import save, scene
from tests.photos.samples import encoded, quadrants, xmp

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


def tagged(*tags, attributes=""):
    return xmp(
        attributes,
        "<dc:subject><rdf:Bag>"
        + "".join(f"<rdf:li>{tag}</rdf:li>" for tag in tags)
        + "</rdf:Bag></dc:subject>",
    )


def tags_in(sidecar):
    return [item.text for item in etree.parse(sidecar).iterfind(".//{*}subject//{*}li")]


def write(library, path, **edit):
    photo = library.photo_at(path).id
    library.edit([photo], Edit(**edit))
    return library.write_sidecars([photo])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["a.xmp", "a.jpg.xmp", "a.XMP"])
def test_a_sidecar_overrides_only_what_it_holds(shelf, name, encoding):
    save(shelf / "a.jpg", scene(1), xmp=tagged("sea", attributes='xap:Rating="4"'))
    (shelf / name).write_bytes((xmp('xap:Rating="2"').decode() + "\r\n").encode(encoding))
    photo = shelf.shown()["a.jpg"]
    assert (photo.rating, photo.tags) == (2, ("sea",))
    assert write(shelf.library, photo.path, add_tags=("é",)).done == [shelf / name]
    assert tags_in(shelf / name) == ["sea", "é"]
    (shelf / name).unlink()
    assert shelf.shown()["a.jpg"].rating == 4


def test_changes_are_applied_to_the_sidecar_as_it_is_now(shelf):
    save(shelf / "a.jpg", scene(1))
    (shelf / "a.xmp").write_bytes(tagged("old", "dropped there", "dropped here"))
    shelf.index()
    (shelf / "a.xmp").write_bytes(tagged("old", "Dropped Here", "added there", attributes='xap:Rating="3"'))
    write(shelf.library, shelf / "a.jpg", add_tags=("mine",), remove_tags=("dropped here",))
    assert tags_in(shelf / "a.xmp") == ["old", "added there", "mine"]
    assert shelf.shown()["a.jpg"].rating == 3


def test_tags_that_were_put_into_the_picture_since_it_was_indexed_are_not_masked(shelf):
    save(shelf / "a.jpg", scene(1))
    shelf.index()
    save(shelf / "a.jpg", scene(1), xmp=tagged("added there"))
    assert tags_in(write(shelf.library, shelf / "a.jpg", add_tags=("mine",)).done[0]) == [
        "added there",
        "mine",
    ]


@pytest.mark.parametrize("tags_are_in", ["the sidecar", "the picture"])
def test_a_file_that_fails_to_decode_keeps_its_tags(shelf, tags_are_in):
    whole = encoded(quadrants(), xmp=tagged("theirs"))
    (shelf / "a.jpg").write_bytes(whole[: whole.index(b"\xff\xdb")])
    if tags_are_in == "the sidecar":
        (shelf / "a.jpg").write_text("not a photo")
        (shelf / "a.jpg.xmp").write_bytes(tagged("theirs"))
    assert shelf.index().failed == 1
    assert tags_in(write(shelf.library, shelf / "a.jpg", add_tags=("mine",)).done[0]) == ["theirs", "mine"]


def test_line_breaks_and_tabs_in_attributes_are_kept(shelf):
    save(shelf / "a.jpg", scene(1))
    (shelf / "a.xmp").write_bytes(
        xmp('xap:Label="one&#xA;two&#x9;three&#xD;"', "<xap:Nickname>a&#xD;b</xap:Nickname>")
    )
    shelf.index()
    write(shelf.library, shelf / "a.jpg", rating=1)
    description = etree.parse(shelf / "a.xmp").find(".//{*}Description")
    assert (description.values(), description.findtext("{*}Nickname")) == (["one\ntwo\tthree\r"], "a\rb")


UNREADABLE = {
    "nested too deeply": xmp(elements="<a>" * 50_000 + "</a>" * 50_000),
    "larger than the 8 MB limit": xmp(elements="<a/>" * 2_100_000),
    "not sound XMP": b'<!DOCTYPE a [<!ENTITY b "c">]>' + xmp(elements="<a>&b;</a>"),
    "not sound": b'<?xml version="1.0" encoding="nope"?><a/>',
}


@pytest.mark.parametrize("reason", UNREADABLE)
def test_a_sidecar_that_cannot_be_read_is_named_and_refused(shelf, reason):
    save(shelf / "a.jpg", scene(1), xmp=xmp('xap:Rating="4"'))
    (shelf / "a.xmp").write_bytes(UNREADABLE[reason])
    photo = shelf.shown()["a.jpg"]
    assert (photo.rating, reason in photo.error, shelf.library.problems()) == (4, True, [photo])
    assert reason in write(shelf.library, photo.path, rating=1).failed[0][1]
    assert (shelf / "a.xmp").read_bytes() == UNREADABLE[reason]


def test_a_sidecar_that_another_picture_shares_is_not_written_to(shelf):
    save(shelf / "a.jpg", scene(1))
    save(shelf / "a.png", scene(2))
    (shelf / "a.xmp").write_bytes(tagged("both"))
    shelf.index()
    assert write(shelf.library, shelf / "a.jpg", add_tags=("mine",)).done == [shelf / "a.jpg.xmp"]
    assert {name: photo.tags for name, photo in shelf.shown().items()} == {
        "a.jpg": ("both", "mine"),
        "a.png": ("both",),
    }


@pytest.fixture
def rewritten(shelf):
    """A photo whose edits were written, and whose sidecar another program has changed since."""
    path = save(shelf / "a.jpg", scene(1))
    shelf.index()
    write(shelf.library, path, rating=3, caption="mine", add_tags=("dropped there",), remove_tags=("wrong",))
    (shelf / "a.jpg.xmp").write_text(OTHER_PROGRAM)
    return path


def said_beside(path):
    read = read_sidecar(path.with_name(f"{path.name}.xmp"))
    return read.rating, read.caption, read.tags


@pytest.mark.parametrize("is_indexed", [False, True])
def test_an_edit_is_written_once_and_not_again_over_something_newer(shelf, rewritten, is_indexed):
    if is_indexed:
        shelf.index()
    assert shelf.library.write_sidecars([shelf.library.photo_at(rewritten).id]).failed == []
    assert (shelf / "a.jpg.xmp").read_text() == OTHER_PROGRAM
    write(shelf.library, rewritten, add_tags=("more",))
    assert said_beside(rewritten) == (2, "Old", ("theirs", "wrong", "more"))


def test_what_the_user_says_once_more_is_written_once_more(shelf, rewritten):
    write(shelf.library, rewritten, rating=3, remove_tags=("wrong",))
    assert said_beside(rewritten) == (3, "Old", ("theirs",))


def test_a_deleted_sidecar_is_written_whole_again(shelf, rewritten):
    (shelf / "a.jpg.xmp").unlink()
    write(shelf.library, rewritten)
    assert said_beside(rewritten) == (3, "mine", ("dropped there",))


def test_taking_back_an_edit_that_was_written_is_a_change_to_write(shelf, rewritten):
    undo = shelf.library.edit([shelf.library.photo_at(rewritten).id], Edit(rating=1))
    write(shelf.library, rewritten)
    undo()
    write(shelf.library, rewritten)
    assert said_beside(rewritten)[:2] == (3, "Old")
