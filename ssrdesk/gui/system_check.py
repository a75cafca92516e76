"""Finds out, before Qt is imported, whether Qt would abort on this Linux system, and says what to do."""

import ctypes
import importlib.util
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from ssrdesk.errors import UserError

_INSTALL = ("sudo apt install", "sudo dnf install", "sudo pacman -S")
_SYSTEMS = ("Debian, Ubuntu", "Fedora", "Arch")
_PACKAGES = {
    "libEGL": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libOpenGL": ("libopengl0", "libglvnd-opengl", "libglvnd"),
    "libX11": ("libx11-6", "libX11", "libx11"),
    "libX11-xcb": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libdbus-1": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libfreetype": ("libfreetype6", "freetype", "freetype2"),
    "libglib-2.0": ("libglib2.0-0", "glib2", "glib2"),
    "libgthread-2.0": ("libglib2.0-0", "glib2", "glib2"),
    "libwayland-client": ("libwayland-client0", "libwayland-client", "wayland"),
    "libwayland-cursor": ("libwayland-cursor0", "libwayland-cursor", "wayland"),
    "libxcb": ("libxcb1", "libxcb", "libxcb"),
    "libxcb-cursor": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render": ("libxcb-render0", "libxcb", "libxcb"),
    "libxcb-render-util": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-shape": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-shm": ("libxcb-shm0", "libxcb", "libxcb"),
    "libxcb-sync": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-util": ("libxcb-util1", "xcb-util", "xcb-util"),
    "libxcb-xfixes": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxcb-xkb": ("libxcb-xkb1", "libxcb", "libxcb"),
    "libxkbcommon": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libxkbcommon-x11": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libz": ("zlib1g", "zlib", "zlib"),
    "libzstd": ("libzstd1", "libzstd", "zstd"),
}


def check_system() -> None:
    """Raises UserError unless one of the platforms that Qt will try can start."""
    if sys.platform != "linux":
        return
    problems = []
    for platform in _platforms():
        if missing := missing_libraries(_plugin(platform)):
            problems.append(describe_missing(missing))
        elif platform == "xcb" and not _x_server_answers():
            display = os.environ.get("DISPLAY", "")
            problems.append(
                f"The display {display!r} cannot be opened. Start ssrdesk from a desktop session."
            )
        else:
            return
    raise UserError(
        problems[0]
        if problems
        else "There is no display to open the window on. Start ssrdesk from a desktop session, "
        "or use the commands that `ssrdesk --help` lists."
    )


def missing_libraries(binary: Path | None) -> list[str]:
    """What the dynamic linker cannot find for it. Loading is free: Qt is about to do the same."""
    if binary is None:
        return []
    try:
        ctypes.CDLL(str(binary))
    except OSError as error:
        # The loader names only the first one.
        missing = _not_found_by_ldd(binary) or re.findall(r"(lib[\w.+-]+): cannot open", str(error))
        if not missing:
            raise UserError(f"Qt cannot be loaded on this system: {error}") from error
        return missing
    return []


def describe_missing(libraries: Iterable[str]) -> str:
    names = sorted(set(libraries))
    lines = [f"The window needs system libraries that are not installed: {', '.join(names)}."]
    known = [_PACKAGES[stem] for name in names if (stem := name.partition(".so")[0]) in _PACKAGES]
    if known:
        lines.append("Install them, then try again:")
        for system, command, packages in zip(_SYSTEMS, _INSTALL, zip(*known, strict=True), strict=True):
            lines.append(f"  {system + ':':<16}{command} {' '.join(dict.fromkeys(packages))}")
    return "\n".join(lines)


def _platforms() -> list[str]:
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [each.partition(":")[0] for each in chosen.split(";")]
    displays = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
    return [platform for platform, variable in displays.items() if os.environ.get(variable)]


def _plugin(platform: str) -> Path | None:
    """None where PySide6 is not from a wheel; then the package manager has seen to Qt's libraries."""
    spec = importlib.util.find_spec("PySide6")
    if spec is None or spec.origin is None:
        raise UserError("The window needs PySide6. Install it with: pip install PySide6-Essentials")
    plugin = Path(spec.origin).parent / "Qt" / "plugins" / "platforms" / f"libq{platform}.so"
    return plugin if plugin.exists() else None


def _not_found_by_ldd(binary: Path) -> list[str]:
    try:
        listing = subprocess.run(
            ["ldd", binary], capture_output=True, text=True, env={**os.environ, "LC_ALL": "C"}
        )
    except OSError:
        return []
    return re.findall(r"(\S+) => not found", listing.stdout)


def _x_server_answers() -> bool:
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return True  # no way to tell
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets when its last client leaves, and might then turn Qt away.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
