"""What a bug report needs. It opens no library, so it works whatever state one is in."""

import platform
import sqlite3
from argparse import Namespace
from importlib import metadata
from pathlib import Path

from PIL import features

from ssrdesk import __version__
from ssrdesk.cli.terminal import show
from ssrdesk.errors import UserError
from ssrdesk.models import hub
from ssrdesk.passes.registry import OPTIONAL_PASSES
from ssrdesk.photos.companions import find_sidecar
from ssrdesk.photos.decode import UnreadablePhoto, make_preview
from ssrdesk.photos.metadata import read_sidecar
from ssrdesk.photos.xmp import UnreadableXmp
from ssrdesk.store.store import usual_folders

PACKAGES = ["PySide6_Essentials", "numpy", "onnxruntime", "pillow", "huggingface_hub"]
PILLOW_FEATURES = {"JPEG": "jpg", "PNG": "zlib", "TIFF": "libtiff", "WebP": "webp", "AVIF": "avif"}
DECODERS = {"HEIC": "pillow_heif", "RAW": "rawpy", "JPEG XL": "pillow_jxl_plugin"}


def report(options: Namespace) -> None:
    if options.photo:
        return _report_photo(options.photo)
    show("ssrdesk", __version__)
    show("Python", f"{platform.python_version()} on {platform.platform()}")
    show("SQLite", sqlite3.sqlite_version)
    for package in PACKAGES:
        show(package, _version(package))
    data, cache = usual_folders(options.library)
    show("Catalog", data)
    show("Usual cache", cache)
    show("Models", hub.models_folder())
    for model in [hub.DINO, *(model for each in OPTIONAL_PASSES for model in each.models)]:
        show(model.title, "ready" if model.is_built else f"not fetched yet ({model.megabytes:,} MB)")
    for name, feature in PILLOW_FEATURES.items():
        show(name, features.version(feature) or "not available")
    for name, package in DECODERS.items():
        show(name, f"{package} {_version(package)}")
    return show("Window", _window())


def _report_photo(path: Path) -> None:
    try:
        preview = make_preview(path)
    except UnreadablePhoto as error:
        raise UserError(f"Cannot read {path}: {error}.") from error
    show("size", f"{preview.width}x{preview.height}")
    show("damage", preview.damage)
    for name, value in vars(preview.metadata).items():
        show(name, value)
    if sidecar := find_sidecar(path):
        try:
            said = {name: value for name, value in vars(read_sidecar(sidecar)).items() if value is not None}
            show("sidecar", sidecar, *(f"{name}: {value}" for name, value in said.items()))
        except UnreadableXmp as error:
            show("sidecar", sidecar, error)


def _version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "not installed"


def _window() -> str:
    from ssrdesk.gui.system_check import check_system

    try:
        check_system()
    except UserError as error:
        return " ".join(str(error).split())
    return "ready"
