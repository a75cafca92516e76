"""The views, in the order in which the sidebar and the Library menu list them."""

from ssrdesk.gui.views import duplicates
from ssrdesk.gui.views.definition import View

VIEWS: list[View] = [
    duplicates.VIEW,
]
