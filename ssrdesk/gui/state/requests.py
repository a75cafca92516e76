"""What a command can ask of a widget, where there is no state to change."""

from enum import Enum, auto

from ssrdesk.gui.state.event import Event


class Request(Enum):
    FOCUS_SIDEBAR = auto()
    FOCUS_PHOTOS = auto()
    FOCUS_WORDS = auto()
    FOCUS_DRAWING = auto()
    FOCUS_ICONS = auto()

    ZOOM_IN = auto()
    ZOOM_OUT = auto()
    FIT = auto()
    ACTUAL_SIZE = auto()

    CHOOSE_FILTERS = auto()
    CHOOSE_ORDER = auto()
    SHOW_SETTINGS = auto()
    SHOW_FOLDERS = auto()
    SHOW_PROBLEMS = auto()
    SHOW_SHORTCUTS = auto()
    SHOW_TAUGHT_EXAMPLES = auto()
    RENAME_ICON = auto()
    DELETE_ICON = auto()
    QUIT = auto()


Requests = dict[Request, Event[[]]]
