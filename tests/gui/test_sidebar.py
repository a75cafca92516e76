from PySide6.QtWidgets import QApplication

from ssrdesk.gui import drops


def test_a_year_and_a_town_narrow_each_other_and_a_drawing(traveller):
    user, chips = traveller, traveller.window.results.bar.chips.chips
    assert user.browse("Dates", "2025") == ["cat", "coffee", "rocket", "rocket-copy"]
    assert user.browse("Places", "Portugal", "Lisbon") == ["cat", "coffee"]
    assert [user.photos.sections.title(each) for each in (0, 1)] == ["August 2025", "July 2025"]
    user.draw("Animal:Cat", 0, 0, 1, 1)
    assert user.shown() == ["cat"]
    user.press("reset")
    user.click(chips["since"])
    assert sorted(user.shown()) == ["cat", "coffee", "pagoda"]
    assert user.browse("Dates", "2023", "May") == ["pagoda"] and chips["since"].text().startswith("May 2023")
    assert len(user.browse("Dates", "2023", "May")) == 3
    assert len(user.browse("All photos")) == 6


def test_folders_and_categories(traveller):
    assert traveller.browse("Folders", "pictures", "alps") == ["astronaut", "rocket"]
    assert traveller.browse("Categories", "People") == ["astronaut"]


def test_a_category_lists_what_its_icon_finds_best_first(user):
    for order in ("order_oldest", "order_newest"):
        user.window.commands[order].trigger()
    user.browse("Categories", "Animal", "Cat")
    listed = user.shown()
    assert user.window.results.bar.order.text() == "Best first" and user.photos.sections is None
    user.press("all_photos")
    user.press("anywhere")
    user.draw("Animal:Cat", 0, 0, 1, 1)
    assert listed == user.shown()


def test_categories_have_the_things_and_not_the_colours(user):
    categories = next(each for each in user.workspace.collections.entries if each.name == "Categories")
    kinds = {group.name: [each.name for each in group.children] for group in categories.children}
    assert "Dishes" in kinds["Interior"] and "Sofa" in kinds["Furniture"]
    assert not {"Colour", "Red"} & kinds.keys()


def test_the_sidebar_from_the_keyboard(traveller):
    traveller.click_photo("cat")
    traveller.keys("F", "F9", "Ctrl+B", "Home", "Down", "Return")
    assert traveller.shown() == ["cat"]


def test_an_album_is_made_filled_renamed_and_deleted(user):
    user.select("cat", "coffee")
    user.keys("A")
    user.answer("Add", "Pets & <i>")
    data = drops.carrying([user.photo("rocket").id])
    user.drop(user.window.sidebar.viewport(), data, user.side_row("Albums", "Pets & <i>"))
    assert user.browse("Albums", "Pets & <i>") == ["cat", "coffee", "rocket"]

    user.on_side_row("rename_entry", "Albums", "Pets & <i>")
    user.answer("Rename", "Best")
    user.click_photo("coffee")
    user.keys("Shift+A")
    user.answer("Take Out")
    assert sorted(user.shown()) == ["cat", "rocket"]
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert len(user.shown()) == 3 and user.workspace.editor.query.filters.album == "Pets & <i>"

    user.on_side_row("delete_entry", "Albums", "Pets & <i>")
    user.answer("Delete")
    assert len(user.shown()) == 11 and user.library.albums.all() == []
    user.keys("Ctrl+Z")
    assert len(user.browse("Albums", "Pets & <i>")) == 3


def test_a_refused_name_stays_in_its_dialog_and_out_of_the_history(user):
    user.keys("Ctrl+N")
    user.answer("Create", " ")
    assert QApplication.activeModalWidget().problem.isVisible() and not user.workspace.editor.can_undo
    user.answer("Create", "Empty")
    assert user.browse("Albums", "Empty") == []
    assert user.window.results.notice.title.text() == "This album is empty"


def test_a_saved_search_brings_its_drawing_back(user):
    user.draw("Animal:Cat", 0.5, 0, 1, 1)
    drawn, found = user.layout, sorted(user.shown())
    user.keys("Ctrl+S")
    user.answer("Save", "Cat on the right")
    user.browse("Searches", "Beach")
    assert [term.icon for term in user.terms] == ["Sky", "Water", "Ground:Sand"]
    assert user.browse("Searches", "Cat on the right") == found and user.layout == drawn
    user.keys("Del")
    user.answer("Delete")
    assert "Cat on the right" not in [each.name for each in user.library.searches.all()]
