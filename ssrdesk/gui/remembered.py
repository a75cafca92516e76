"""The state of the models that is kept from one run to the next."""

from typing import get_args

from ssrdesk.engines.registry import DEFAULT_ENGINE, ENGINES
from ssrdesk.gui.state.display import THEMES
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Order

_OF_DISPLAY = ("theme", "thumbnail_size", "sidebar", "search_panel", "cells", "information", "reasons")


def save(workspace: Workspace) -> None:
    workspace.settings.save(
        **{name: getattr(workspace.display, name).value for name in _OF_DISPLAY},
        opened=_opened_text(workspace),
        engine=workspace.engine.name,
        workers=workspace.indexing.workers,
        order=workspace.search.order.value,
        typed_icons="\n".join(workspace.icons.typed),
        recent_icons="\n".join(icon.name for icon in workspace.icons.recent),
    )


def restore(workspace: Workspace) -> None:
    """Before the workspace is started, so that nothing is searched or indexed twice."""
    settings, display = workspace.settings, workspace.display
    for name in _OF_DISPLAY:
        watched = getattr(display, name)
        watched.set(settings.get(name, watched.value))
    display.resize_thumbnails(0)  # into range
    if display.theme.value not in THEMES:
        display.theme.set("system")
    opened = settings.get("opened", _opened_text(workspace))
    display.opened = {tuple(line.split("\t")) for line in opened.splitlines()}
    workspace.indexing.workers = max(0, settings.get("workers", 0))
    order = settings.get("order", "best")
    workspace.search.order.value = next((each for each in get_args(Order) if each == order), "best")
    if (engine := settings.get("engine", DEFAULT_ENGINE)) in ENGINES:
        workspace.engine.name = engine
    workspace.icons.set_typed(settings.get("typed_icons", "").splitlines())
    workspace.icons.set_recent(settings.get("recent_icons", "").splitlines())


def _opened_text(workspace: Workspace) -> str:
    return "\n".join("\t".join(trail) for trail in workspace.display.opened)
