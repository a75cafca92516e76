from dataclasses import replace

import pytest


@pytest.fixture
def writer(words_library, open_app):
    return open_app(words_library)


def type_icon(user, text):
    user.keys("Ctrl+F")
    user.type(text)
    user.keys("Return")


def test_words_search_as_they_are_typed_and_undo_as_one_step(writer):
    editor, box = writer.workspace.editor, writer.window.results.bar.words
    writer.keys("Ctrl+K")
    for piece in ("a cup", " of coffee"):
        writer.type(piece)
        assert editor.query.words != box.text()
        writer.qtbot.waitUntil(lambda: editor.query.words == box.text())
    assert writer.ranking()[0] == "coffee"
    writer.keys("Ctrl+Z")
    assert (box.text(), editor.can_undo) == ("", False)
    writer.keys("Ctrl+Shift+Z")
    assert box.text() == "a cup of coffee"
    writer.keys("Esc")
    assert len(writer.shown()) == 11


def test_with_words_off_names_match_and_one_click_turns_words_on(user):
    offer = user.window.results.offer
    user.keys("Ctrl+K")
    user.type("pagoda")
    user.keys("Return")
    assert user.shown() == ["pagoda"]
    assert "takes about" in offer.message.text()

    user.click(offer.turn_on)
    user.wait()
    assert user.library.passes()["words"].on and not offer.isVisible()
    user.keys("Ctrl+K")
    user.type("a space launch")
    user.keys("Return")
    assert user.ranking()[0] == "rocket"


def test_the_offer_names_the_download_and_the_time(user, monkeypatch):
    status = replace(user.library.passes()["words"], megabytes=1504, seconds=600)
    monkeypatch.setattr(user.library, "passes", lambda: {"words": status})
    type_icon(user, "red car")
    user.wait()
    offer = user.window.results.offer
    assert "1.5 GB" in offer.message.text() and "10 min" in offer.message.text()
    user.click(offer.decline)
    assert not offer.isVisible()


def test_a_typed_icon_is_drawn_like_any_other(writer):
    type_icon(writer, "orange flower")
    writer.drag(0.5, 0, 1, 1)
    assert writer.layout.startswith('"orange flower"@')
    assert writer.ranking().index("flower-right") < writer.ranking().index("flower-left")
    writer.keys("X")
    assert "flower-right" not in writer.shown()
    writer.press("or")
    writer.press("anywhere")
    writer.draw("Animal:Cat", 0, 0, 1, 1)
    assert "flower-right" in writer.shown()


def test_a_typed_icon_is_not_the_built_in_icon_of_that_name(writer):
    writer.keys("Ctrl+2")
    writer.pick("Sky")
    writer.tap(0.1, 0.1)
    writer.keys("Ctrl+F")
    writer.type("Sky")
    writer.click(writer.panel.icons.own.chips[0])
    writer.tap(0.1, 0.1)
    assert [term.kind for term in writer.terms] == ["typed"]
    assert not writer.panel.icons.buttons["Sky"].isChecked()


def test_a_typed_icon_offers_words_and_stays_for_next_time(user, library, open_app):
    type_icon(user, "red car")
    user.drag(0, 0, 0.5, 1)
    user.wait()
    assert user.window.results.offer.isVisible()
    assert user.window.results.notice.title.text() == "Typed icons need words"
    user.window.close()

    again = open_app(library)
    own = again.panel.icons.own
    assert [chip.entry.name for chip in own.chips] == ["red car"]
    again.choose_from_context_menu(own, own.chips[0].geometry().center(), "forget_typed")
    assert own.chips == []


def test_the_offer_goes_with_the_words_that_brought_it(user):
    user.keys("Ctrl+K")
    user.type("cat")
    user.keys("Return")
    user.wait()
    assert user.window.results.offer.isVisible()
    user.browse("All photos")
    assert not user.window.results.offer.isVisible()
