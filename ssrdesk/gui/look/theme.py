"""The light and dark colours, and applying one set to the application."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from ssrdesk.gui.look.style_sheet import STYLE_SHEET


@dataclass(frozen=True)
class Colours:
    page: str  # behind the photos
    panel: str
    field: str
    hover: str
    raised: str
    line: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_wash: str
    warning: str
    warning_wash: str
    good: str
    bad: str


LIGHT = Colours(
    page="#ffffff",
    panel="#f4f5f7",
    field="#ffffff",
    hover="#e6e8ec",
    raised="#ffffff",
    line="#d9dce2",
    text="#1d2128",
    muted="#5f6773",
    faint="#aab0ba",
    accent="#2568e0",
    accent_wash="#dbe7fc",
    warning="#a15c00",
    warning_wash="#fff3d9",
    good="#1f9254",
    bad="#d43d3d",
)
DARK = Colours(
    page="#16171a",
    panel="#202226",
    field="#2a2d32",
    hover="#34373e",
    raised="#515661",
    line="#393c44",
    text="#e9ebef",
    muted="#a0a6b1",
    faint="#686e79",
    accent="#3d7ff0",
    accent_wash="#263a5e",
    warning="#f2b84b",
    warning_wash="#3a301a",
    good="#2fa968",
    bad="#e55353",
)
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}

_current: Colours | None = None


def colours() -> Colours:
    return _current or LIGHT


def apply(choice: str) -> None:
    """`choice` is "light", "dark" or "system"."""
    global _current
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    hints = application.styleHints()
    hints.setColorScheme(_SCHEMES.get(choice, Qt.ColorScheme.Unknown))  # for the title bar, where it can
    wanted = DARK if _SCHEMES.get(choice, hints.colorScheme()) == Qt.ColorScheme.Dark else LIGHT
    if wanted is _current:
        return
    if _current is None:
        application.setStyle("Fusion")
    _current = wanted
    application.setPalette(_palette(wanted))
    application.setStyleSheet(Template(STYLE_SHEET).substitute(asdict(wanted)))


def translucent(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.field), QColor(colours.panel))
    for roles, colour in [
        ((role.Base, role.ToolTipBase), colours.field),
        ((role.AlternateBase,), colours.panel),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), colours.text),
        ((role.PlaceholderText,), colours.muted),
        ((role.Highlight, role.Accent, role.Link), colours.accent),
        ((role.HighlightedText,), "#ffffff"),
    ]:
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.faint))
    return palette
