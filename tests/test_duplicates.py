import shutil

from PIL import Image, ImageEnhance

from ssrdesk.photos import likeness
from ssrdesk.query.model import Filters, Query
from ssrdesk.search import duplicates
from tests.helpers import names, scan_steps
from tests.identity.pictures import page, save, scene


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


def groups(library):
    return sorted(sorted(names(library, group.ids)) for group in library.duplicates())


def test_pages_of_text_and_plain_pictures_are_not_copies_of_one_another(shelf):
    for number in range(6):
        save(shelf / f"page{number}.png", page(number))
    form = page(0)
    form.paste(page(9).crop((60, 300, 800, 390)), (60, 300))
    save(shelf / "filled in otherwise.png", form)
    save(shelf / "page3-small.jpg", page(3).reduce(2))
    for number, blue in enumerate([(30, 60, 200), (32, 64, 204), (60, 110, 220)]):
        save(shelf / f"blue{number}.jpg", Image.new("RGB", (640, 480), blue))
    shutil.copy(shelf / "blue0.jpg", shelf / "blue0-exact.jpg")
    shelf.library.indexer().run()
    assert groups(shelf.library) == [["blue0", "blue0-exact"], ["page3", "page3-small"]]


def test_groups_that_were_asked_for_during_indexing_do_not_stay(shelf):
    shutil.copy2(save(shelf / "a.jpg", scene(1)), shelf / "b.jpg")
    list(scan_steps(shelf.library))
    assert groups(shelf.library) == []
    shelf.index()  # which changes neither the list of photos nor the default engine's table
    assert groups(shelf.library) == [["a", "b"]]


def test_many_alike_files_are_compared_in_linear_work(shelf, monkeypatch):
    for number in range(40):
        save(shelf / f"{number}.bmp", page(number).reduce(3))
    shelf.library.indexer().run()
    looks, is_copy, opened = [], likeness.is_copy, []
    monkeypatch.setattr(likeness, "is_copy", lambda *pair: looks.append(1) or is_copy(*pair))
    assert groups(shelf.library) == []
    assert 0 < len(looks) <= 40 * duplicates.MOST_DISAPPOINTMENTS
    monkeypatch.setattr(
        "ssrdesk.organise.copies.digest", lambda path: opened.append(path) or path.read_bytes()
    )
    assert (shelf.library.identical(photo.id for photo in shelf.library.photos()), len(opened)) == ([], 40)
