import re
from pathlib import Path

from ssrdesk.gui import window

GUIDE = Path(__file__).parents[2] / "docs" / "window-architecture.md"


def test_the_view_in_the_guide_works(library, open_app, monkeypatch):
    [code], module = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL), {}
    exec(code, module)
    monkeypatch.setattr(window, "VIEWS", [*window.VIEWS, module["VIEW"]])
    monkeypatch.setattr(window, "COMMANDS", window.COMMANDS | module["VIEW"].all_commands())
    user = open_app(library)
    results = user.window.results
    assert len(user.browse("Unrated")) == 11
    assert (results.title.text(), results.detail.text()) == ("Unrated", "1 month")
    assert not results.view_bars["duplicates"].isVisible()

    user.click_photo("cat")
    user.keys("3")
    assert "cat" not in user.shown()
    user.keys("Ctrl+A", "1")
    assert user.shown() == [] and results.notice.title.text() == "Nothing left to rate"

    user.draw("Animal:Cat", 0, 0, 1, 1)
    assert "cat" in user.shown() and user.workspace.navigation.view.value is None
