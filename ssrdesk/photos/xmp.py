"""Reads the simple properties of an XMP packet or sidecar."""

from pathlib import Path
from typing import Any

from lxml import etree

from ssrdesk.errors import UserError

# "dc:subject" and the like, to their values. A property that is present but empty has none.
Properties = dict[str, list[str]]
Element = Any  # lxml's, which has no type hints

LARGEST_SIDECAR = 8_000_000  # bytes
RDF_NAMESPACE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDF = f"{{{RDF_NAMESPACE}}}"
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_PREFIXES = {
    "http://purl.org/dc/elements/1.1/": "dc",
    "http://ns.adobe.com/xap/1.0/": "xmp",
    "http://ns.adobe.com/exif/1.0/": "exif",
    "http://ns.adobe.com/tiff/1.0/": "tiff",
    "http://ns.adobe.com/photoshop/1.0/": "photoshop",
}
NAMESPACES = {prefix: namespace for namespace, prefix in _PREFIXES.items()}


class UnreadableXmp(UserError):
    """The message goes on from "its sidecar"."""


def parse_xmp(packet: bytes) -> Properties:
    """Of a packet inside a picture. A broken one costs only itself."""
    try:
        return properties_of(parse_document(packet)) if packet else {}
    except UnreadableXmp:
        return {}


def read_packet(sidecar: Path) -> bytes:
    with sidecar.open("rb") as file:
        packet = file.read(LARGEST_SIDECAR + 1)
    if len(packet) > LARGEST_SIDECAR:
        raise UnreadableXmp(f"is larger than the {LARGEST_SIDECAR // 10**6} MB limit")
    return packet


def parse_document(packet: bytes) -> Element:
    """The parser refuses elements that are nested more than 256 deep."""
    try:
        root = etree.fromstring(packet, etree.XMLParser(resolve_entities=False, strip_cdata=False))
    except etree.XMLSyntaxError as error:
        is_deep = "excessive depth" in str(error).lower()
        raise UnreadableXmp("is nested too deeply" if is_deep else "is not sound XMP") from error
    if root.getroottree().docinfo.doctype or next(root.iter(f"{RDF}RDF"), None) is None:
        raise UnreadableXmp("is not sound XMP")
    return root


def descriptions_of(root: Element) -> list[Element]:
    """Only top-level ones: nested ones describe faces, history or other files."""
    return list(next(root.iter(f"{RDF}RDF")).iterchildren(etree.Element))


def properties_of(root: Element) -> Properties:
    properties: Properties = {}
    for description in descriptions_of(root):
        for name, value in description.items():
            properties[prefixed(name)] = [value]
        for element in description.iterchildren(etree.Element):
            items = sorted(element.iter(f"{RDF}li"), key=lambda item: item.get(LANGUAGE) != "x-default")
            texts = [(item.text or "").strip() for item in items or [element]]
            name = prefixed(element.tag)
            earlier = properties.get(name, []) if name == "dc:subject" else []  # two programs, a list each
            properties[name] = earlier + [text for text in texts if text]
    return properties


def prefixed(name: str) -> str:
    namespace, _, local_name = name.removeprefix("{").rpartition("}")
    return f"{_PREFIXES.get(namespace, namespace)}:{local_name}"
