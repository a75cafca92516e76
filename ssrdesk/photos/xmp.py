"""Reads the simple properties of an XMP packet or sidecar."""

import os
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import ParseError

from defusedxml import ElementTree

# "dc:subject" and the like, to their values. A property that is present but empty has none.
Properties = dict[str, list[str]]

_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_PREFIXES = {
    "http://purl.org/dc/elements/1.1/": "dc",
    "http://ns.adobe.com/xap/1.0/": "xmp",
    "http://ns.adobe.com/exif/1.0/": "exif",
    "http://ns.adobe.com/tiff/1.0/": "tiff",
    "http://ns.adobe.com/photoshop/1.0/": "photoshop",
}
NAMESPACES = {prefix: namespace for namespace, prefix in _PREFIXES.items()}


def parse_xmp(packet: bytes) -> Properties:
    if not packet:
        return {}
    try:
        root = ElementTree.fromstring(packet)
    except (ParseError, ValueError, LookupError):  # Also forbidden entities and unknown encodings.
        return {}
    properties: Properties = {}
    # Only top-level descriptions: nested ones describe faces, history or other files.
    for description in (child for rdf in root.iter(f"{_RDF}RDF") for child in rdf):
        for name, value in description.attrib.items():
            properties[_prefixed(name)] = [value]
        for element in description:
            items = sorted(element.iter(f"{_RDF}li"), key=lambda item: item.get(_LANGUAGE) != "x-default")
            texts = [(item.text or "").strip() for item in items or [element]]
            properties[_prefixed(element.tag)] = [text for text in texts if text]
    return properties


def read_sidecar(photo: Path) -> Properties:
    with suppress(OSError):
        if sidecar := find_sidecar(photo):
            return parse_xmp(sidecar.read_bytes())
    return {}


def find_sidecar(photo: Path) -> Path | None:
    """photo.jpg.xmp, or else photo.xmp."""
    names = (f"{photo.name}.xmp", f"{photo.name}.XMP", f"{photo.stem}.xmp", f"{photo.stem}.XMP")
    return next(filter(os.path.isfile, map(photo.with_name, names)), None)


def _prefixed(name: str) -> str:
    namespace, _, local_name = name.removeprefix("{").rpartition("}")
    return f"{_PREFIXES.get(namespace, namespace)}:{local_name}"
