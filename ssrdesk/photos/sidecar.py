"""Writes an XMP sidecar, keeping whatever else it holds."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from xml.dom import minidom
from xml.parsers.expat import ExpatError

from defusedxml.minidom import parseString

from ssrdesk.errors import UserError
from ssrdesk.photos.suffixes import PHOTO_SUFFIXES, RAW_SUFFIXES
from ssrdesk.photos.xmp import NAMESPACES, find_sidecar

_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_EMPTY = (
    f'<x:xmpmeta xmlns:x="adobe:ns:meta/">\n<rdf:RDF xmlns:rdf="{_RDF}">\n</rdf:RDF>\n</x:xmpmeta>'.encode()
)
_CONTAINERS = {"dc:description": "Alt", "dc:subject": "Bag"}


def write_sidecar(photo: Path, properties: Mapping[str, list[str]]) -> Path:
    """`properties` are as `parse_xmp` gives them. A new sidecar is photo.jpg.xmp."""
    found = find_sidecar(photo)
    # photo.xmp may speak for photo.png as well, so it is only written to if it is this photo's alone.
    path = found if found and not _is_shared(found, photo) else photo.with_name(f"{photo.name}.xmp")
    path = Path(os.path.realpath(path))
    try:
        document = parseString((found and found.read_bytes()) or _EMPTY)
        [rdf] = document.getElementsByTagNameNS(_RDF, "RDF")
    except (ExpatError, ValueError, LookupError) as error:
        raise UserError(f"its sidecar {found} is not XMP that can be kept, so it was left alone") from error
    for name, values in properties.items():
        _set(document, rdf, name, values)
    unfinished = path.with_name(f".{path.name}.unfinished")
    try:
        with unfinished.open("wb") as file:
            file.write(document.toxml("utf-8"))
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    return path


def _is_shared(sidecar: Path, photo: Path) -> bool:
    others = (
        photo.with_suffix(case)
        for suffix in PHOTO_SUFFIXES - RAW_SUFFIXES
        for case in (suffix, suffix.upper())
    )
    return sidecar.stem != photo.name and any(
        other.exists() and not other.samefile(photo) for other in others
    )


def _set(document: minidom.Document, rdf: minidom.Element, name: str, values: list[str]) -> None:
    prefix, local_name = name.split(":")
    namespace = NAMESPACES[prefix]
    descriptions = _children(rdf, _RDF, "Description")
    translations = []
    for description in descriptions:
        if description.hasAttributeNS(namespace, local_name):
            description.removeAttributeNS(namespace, local_name)
        for old in _children(description, namespace, local_name):
            items = old.getElementsByTagNameNS(_RDF, "li")
            translations += [item for item in items if item.getAttribute("xml:lang") not in ("", "x-default")]
            description.removeChild(old)

    def add(parent: minidom.Element, namespace: str, name: str, text: str = "") -> minidom.Element:
        element = parent.appendChild(document.createElementNS(namespace, name))
        if text:
            element.appendChild(document.createTextNode(text))
        return element

    in_rdf = f"{rdf.prefix}:" if rdf.prefix else ""
    if not descriptions:
        descriptions = [add(rdf, _RDF, f"{in_rdf}Description")]
        descriptions[0].setAttribute(f"{in_rdf}about", "")
    element = add(descriptions[0], namespace, name, "" if name in _CONTAINERS else values[0])
    element.setAttribute(f"xmlns:{prefix}", namespace)
    if name in _CONTAINERS:
        container = add(element, _RDF, in_rdf + _CONTAINERS[name])
        for value in values:
            item = add(container, _RDF, f"{in_rdf}li", value)
            if _CONTAINERS[name] == "Alt":
                item.setAttribute("xml:lang", "x-default")
        for translation in translations:
            container.appendChild(translation)


def _children(parent: minidom.Element, namespace: str, name: str) -> list[minidom.Element]:
    return [child for child in parent.getElementsByTagNameNS(namespace, name) if child.parentNode is parent]
