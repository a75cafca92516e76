"""The state of the window that is kept from one run to the next."""

from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QByteArray, QSize

from ssrdesk.engines.registry import DEFAULT_ENGINE, ENGINES
from ssrdesk.gui.results.pane import DEFAULT_SIZE
from ssrdesk.library import Order

if TYPE_CHECKING:
    from ssrdesk.gui.window import MainWindow


def save(window: "MainWindow") -> None:
    window.settings.save(
        theme=window.theme,
        geometry=window.saveGeometry(),
        panes=window.browser.saveState(),
        thumbnail_size=window.results.slider.value(),
        sidebar=not window.sidebar.isHidden(),
        search_panel=not window.panel.isHidden(),
        opened="\n".join("\t".join(trail) for trail in window.sidebar.opened),
        information=window.viewer.shows_information,
        engine=window.workspace.engine.name,
        workers=window.workspace.indexing.workers,
        order=window.workspace.order,
        cells=window.panel.shows_cells,
        reasons=window.viewer.shows_reasons,
        typed_icons="\n".join(window.workspace.icons.typed),
    )


def restore(window: "MainWindow") -> None:
    settings, workspace = window.settings, window.workspace
    if not window.restoreGeometry(settings.get("geometry", QByteArray())):
        window.resize(QSize(1440, 920).boundedTo(window.screen().availableSize() * 0.95))
    window.browser.restoreState(settings.get("panes", QByteArray()))
    window.results.slider.setValue(settings.get("thumbnail_size", DEFAULT_SIZE))
    window.sidebar.setVisible(settings.get("sidebar", True))
    window.panel.setVisible(settings.get("search_panel", True))
    opened = settings.get("opened", "Albums\nSearches")
    window.sidebar.opened = {tuple(line.split("\t")) for line in opened.splitlines()}
    window.viewer.show_information(settings.get("information", False))
    workspace.indexing.workers = max(0, settings.get("workers", 0))
    order = settings.get("order", "best")
    workspace.order = next((each for each in get_args(Order) if each == order), "best")
    if (engine := settings.get("engine", DEFAULT_ENGINE)) in ENGINES.keys() - {DEFAULT_ENGINE}:
        workspace.engine.name = engine
    window.panel.show_cells(settings.get("cells", False))
    window.viewer.show_reasons(settings.get("reasons", True))
    workspace.icons.set_typed(settings.get("typed_icons", "").splitlines())
