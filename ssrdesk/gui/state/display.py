"""How the user likes the window to look."""

from ssrdesk.gui.state.event import Event
from ssrdesk.gui.state.watched import Watched

THEMES = ("system", "light", "dark")
SMALLEST_THUMBNAIL, LARGEST_THUMBNAIL, THUMBNAIL_STEP = 80, 480, 40


class Display:
    def __init__(self) -> None:
        self.changed: Event[[]] = Event()  # any of the watched values
        self.theme = Watched("system")
        self.thumbnail_size = Watched(150)
        self.sidebar = Watched(True)
        self.search_panel = Watched(True)
        self.cells = Watched(False)  # the 3×3 grid, and not the canvas
        self.information = Watched(False)
        self.reasons = Watched(True)
        self.reason_boxes = Watched(False)  # over the photo
        self.overlay = Watched(False)
        self.opened: set[tuple[str, ...]] = {("Albums",), ("Searches",)}  # rows of the sidebar, by trail
        for each in vars(self).values():
            if isinstance(each, Watched):
                each.changed.connect(self.changed.emit)

    def resize_thumbnails(self, steps: int) -> None:
        size = self.thumbnail_size.value + steps * THUMBNAIL_STEP
        self.thumbnail_size.set(max(SMALLEST_THUMBNAIL, min(size, LARGEST_THUMBNAIL)))
