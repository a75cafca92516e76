import shutil

from PySide6.QtCore import QEvent, QPoint, QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from ssrdesk.gui.viewer.reasons import PartRow
from ssrdesk.library import Reason
from ssrdesk.query.model import Box, Term
from tests.gui.user import LEFT, NO_KEYS


def test_stepping_through_and_back_to_the_grid(user):
    shown, viewer = user.shown(), user.window.viewer
    user.open_photo(shown[0])
    assert viewer.picture.levels[0].width() == viewer.photo.width
    user.keys("Left", "Right", "Right")
    user.wait()
    assert (viewer.header.name.text(), viewer.header.position.text()) == (f"{shown[2]}.jpg", "3 of 11")
    user.keys("Esc")
    assert user.grid.isVisible()
    assert user.selected() == [shown[2]]


def test_zoom_pan_and_fit(user):
    user.open_photo("coffee")
    picture = user.window.viewer.picture
    fitted = picture.picture_rect()
    user.press("zoom_in")
    user.press("zoom_in")
    zoomed = picture.picture_rect()
    assert zoomed.width() > 1.5 * fitted.width()

    QTest.mousePress(picture, LEFT, NO_KEYS, QPoint(300, 300))
    QTest.mouseMove(picture, QPoint(300, 340))
    QTest.mouseRelease(picture, LEFT, NO_KEYS, QPoint(300, 340))
    assert round(picture.picture_rect().top() - zoomed.top()) == 40
    user.keys("Ctrl+0")
    assert picture.picture_rect() == fitted


def test_the_overlay_shows_what_is_where(user):
    user.open_photo("flower-left")
    user.keys("O")
    user.wait()
    picture = user.window.viewer.picture
    across = {region.icon.name: region.anchor[0] for region in picture.overlay.regions}
    assert across["Foliage:Floral"] < 0.5 < across["Animal:Cat"]
    user.press("overlay")
    assert picture.overlay is None


def test_an_offline_photo_shows_its_preview(empty_library, open_app, sample_folder, tmp_path):
    drive = tmp_path / "drive"
    drive.mkdir()
    shutil.copy(sample_folder / "coffee.jpg", drive)
    empty_library.add_folder(drive)
    empty_library.indexer().run()
    drive.rename(tmp_path / "unplugged")

    user = open_app(empty_library)
    assert str(drive) in user.window.banner.message.text()
    user.open_photo("coffee")
    assert user.window.viewer.picture.levels[0].height() == 256
    assert "offline" in user.window.viewer.note.text()


def test_it_shows_why_a_photo_matched(user):
    viewer = user.window.viewer
    user.draw("Water", 0, 0, 1, 1)
    user.press("or")
    user.draw("Animal:Cat", 0.5, 0, 1, 1)
    user.open_photo("flower-left")
    assert viewer.reasons.verdict == "Why it matches"
    assert [part.holds for part in viewer.reasons.parts] == [False, True]
    assert viewer.picture.boxes == []
    user.press("why_boxes")
    assert [part.icon.name for part in viewer.picture.boxes] == ["Animal:Cat"]
    user.press("why")
    assert not viewer.reasons.isVisible() and viewer.picture.boxes == []


def test_why_is_in_plain_words_and_judges_a_sketch_whole(user, monkeypatch):
    dog, cat, found = Term("Animal:Dog", colour="black"), Term("Animal:Cat"), Box(0.1, 0.1, 0.6, 0.9)
    reasons = [
        Reason("term", "Dog", 0.1, 0.5, dog, 0, "no dog here", None, 0.6),
        Reason("term", "Cat", 0.9, 0.5, cat, 0, "a cat, about there", found, 0.6),
        Reason("term", "Cat", 0.4, 0.5, cat, 1, "a smaller cat", found, 0.4),
    ]
    monkeypatch.setattr(user.library, "reasons", lambda *_: reasons)
    viewer = user.window.viewer
    user.draw("Animal:Cat", 0, 0, 1, 1)
    user.open_photo("cat")
    rows = viewer.reasons.widget().findChildren(PartRow)
    assert viewer.reasons.verdict == "Why it matches"
    assert rows[0].accessibleName() == "black Dog: 10%. No dog here"

    QApplication.sendEvent(rows[1], QEnterEvent(*[QPointF(50, 10)] * 3))
    assert [part.reason.found for part in viewer.picture.boxes] == [found]
    QApplication.sendEvent(rows[1], QEvent(QEvent.Type.Leave))
    assert viewer.picture.boxes == []
    user.keys("Shift+E")
    assert [part.reason for part in viewer.picture.boxes] == reasons[:2]


def test_the_information_panel_shows_and_edits(traveller):
    user, panel = traveller, traveller.window.viewer.information
    user.click_photo("cat")
    user.keys("I")
    user.wait()
    said = {name: (line.value, line.note) for name, line in panel.lines.items()}
    assert said["Date"] == ("10 Jul 2025, 12:00", "From the photo's metadata")
    assert said["Place"][0] == "Lisbon, Portugal" and "451 × 300" in said["Camera"][1]
    assert "Cat" in said["Icons"][0]
    user.click(panel.stars[2])
    user.click(panel.lines["Caption"])
    user.answer("Save", "<b>Tom</b>")
    assert panel.lines["Caption"].value == "<b>Tom</b>"
    assert [star.filled for star in panel.stars] == [True, True, True, False, False]


def test_the_next_photo_is_ready_before_it_is_asked_for(user):
    shown = user.shown()
    user.open_photo(shown[3])
    for neighbour in (shown[2], shown[4]):
        photo = user.photo(neighbour)
        assert user.window.viewer.neighbours.get(photo)[0].width() == photo.width


def test_a_slideshow_goes_round_the_selection_in_full_screen(user):
    window, seen = user.window, []
    user.select("cat", "coffee")
    navigation = user.workspace.navigation
    navigation.moved.connect(lambda: seen.extend(user.names([navigation.photo_id])))
    window.slideshow.setInterval(30)
    user.keys("S")
    assert window.isFullScreen() and not window.menuBar().isVisible()
    user.qtbot.waitUntil(lambda: len(seen) >= 3, timeout=60_000)
    assert window.viewer.picture.size() == window.size()
    assert seen[:3] == ["coffee", "cat", "coffee"]
    user.keys("Esc")
    assert not (window.slideshow.isActive() or window.isFullScreen()) and window.menuBar().isVisible()
    user.keys("F11")
    assert window.isFullScreen()


def test_why_a_photo_matched_goes_by_the_threshold_of_the_engine(user):
    user.window.commands["engine_ssr-svm"].trigger()
    user.wait()
    user.draw("Mountain", 0, 0, 1, 1)
    ranking, results, reasons = user.ranking(), user.photos.results, user.window.viewer.reasons
    assert results.scores[results.matches - 1] < 0.5
    user.open_photo(ranking[results.matches - 1])
    assert reasons.verdict == "Why it matches"
    assert "holds from 30%" in reasons.findChildren(QLabel)[-1].text()
    user.keys("Right")
    user.wait()
    assert reasons.verdict == "Why it is a weaker match"
