from PIL import Image
from PySide6.QtWidgets import QMessageBox

from ssrdesk.gui import drops
from ssrdesk.query.model import MOST_EXAMPLES


def examples(user):
    return [path.stem for path in user.panel.tray.tiles]


def test_find_similar_from_the_context_menu(user):
    user.choose_from_context_menu(user.grid.viewport(), user.thumbnail("flower-left"), "find_similar")
    assert examples(user) == ["flower-left"]
    assert user.ranking()[0] == "flower-right"
    assert "flower-left" not in user.ranking()


def test_the_tray_takes_photos_and_gives_them_up(user):
    user.drop(user.panel.tray, drops.carrying(user.photos.ids[:2]))
    first, second = examples(user)
    assert all(tile.image for tile in user.panel.tray.tiles.values())
    user.click(next(iter(user.panel.tray.tiles.values())))
    assert examples(user) == [second]
    user.keys("Ctrl+Z")
    assert examples(user) == [first, second]
    user.press("clear_examples")
    assert first in user.shown()


def test_a_file_from_outside_is_an_example(user, sample_folder, tmp_path):
    outside = tmp_path / "mirrored.png"
    with Image.open(sample_folder / "rocket.jpg") as image:
        image.transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(outside)
    user.drop_paths(user.panel.tray, outside)
    assert user.shown()[0] == "rocket"


def test_an_unreadable_example_is_explained(user, tmp_path):
    broken = tmp_path / "broken.jpg"
    broken.write_text("not a photo")
    user.drop_paths(user.panel.tray, broken)
    notice = user.window.results.notice
    assert notice.isVisible() and "broken.jpg" in notice.text.text()
    assert user.panel.tray.tiles[broken].problem


def test_too_many_examples_are_refused(user, tmp_path):
    user.drop_paths(user.panel.tray, *(tmp_path / f"{n}.jpg" for n in range(MOST_EXAMPLES + 1)))
    assert examples(user) == []
    assert "at most" in user.window.findChild(QMessageBox).text()


def test_more_and_less_like_this(user):
    user.click_on_photo("flower-left", "add_examples")
    user.click_on_photo("cat", "less_like")
    tiles = user.panel.tray.tiles
    assert {path.stem: tile.wanted for path, tile in tiles.items()} == {"flower-left": True, "cat": False}
    assert "cat" not in user.ranking()
    user.press("clear_examples")
    assert examples(user) == []


def test_a_photo_is_wanted_or_unwanted_but_never_both(user):
    user.open_photo("cat")
    user.keys("M", "L")
    user.wait()
    query = user.workspace.editor.query
    assert (query.like, [path.stem for path in query.unlike]) == ((), ["cat"])


def test_similar_layout_asks_another_question(user):
    user.click_on_photo("flower-left", "add_examples")
    by_subject = user.photos.results.scores.tolist()
    user.press("similar_layout")
    user.wait()
    assert user.photos.query.similar == "layout"
    assert user.photos.results.scores.tolist() != by_subject


def test_a_photos_layout_fills_the_canvas(user):
    user.choose_from_context_menu(user.grid.viewport(), user.thumbnail("flower-left"), "use_layout")
    assert user.terms and "flower-left" in user.shown()
    user.press("undo")
    assert user.terms == ()
