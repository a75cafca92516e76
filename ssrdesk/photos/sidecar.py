"""Writes the user's changes into an XMP sidecar as it is at that moment, keeping whatever else it holds."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from lxml import etree

from ssrdesk.errors import UserError
from ssrdesk.photos import xmp
from ssrdesk.photos.companions import is_shared
from ssrdesk.photos.xmp import LANGUAGE, NAMESPACES, RDF, Element, Properties, UnreadableXmp

_EMPTY = f"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="{xmp.RDF_NAMESPACE}">
</rdf:RDF>
</x:xmpmeta>""".encode()
_CONTAINERS = {"dc:description": "Alt", "dc:subject": "Bag"}


def write_sidecar(
    photo: Path, found: Path | None, partners: list[Path], changes: Callable[[Properties], Properties]
) -> Path:
    """`changes` is given what the sidecar that was `found` holds, and says what to set. `partners` are the
    other files of the same shot. A new sidecar is photo.jpg.xmp."""
    is_own = found and not is_shared(found, [photo, *partners])
    path = Path(os.path.realpath(found if found and is_own else photo.with_name(f"{photo.name}.xmp")))
    try:
        packet = xmp.read_packet(found) if found else b""
        root = xmp.parse_document(packet if packet.strip() else _EMPTY)
    except UnreadableXmp as error:
        raise UserError(f"its sidecar {found} {error}, so it was left alone") from error
    wanted = changes(xmp.properties_of(root))
    if found and is_own and not wanted:
        return path
    for name, values in wanted.items():
        _set(root, name, values)
    unfinished = path.with_name(f".ssrdesk-{os.getpid()}.unfinished")
    try:
        with unfinished.open("wb") as file:
            root.getroottree().write(file, encoding="utf-8", xml_declaration=True)
            file.flush()
            os.fsync(file.fileno())
        if (not is_own and path.exists()) or (found and xmp.read_packet(found) != packet):
            raise UserError("another program is writing its sidecar, so it was left alone")
        if path.exists():
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    return path


def _set(root: Element, name: str, values: list[str]) -> None:
    prefix, local_name = name.split(":")
    tag = f"{{{NAMESPACES[prefix]}}}{local_name}"
    descriptions = xmp.descriptions_of(root) or [
        etree.SubElement(next(root.iter(f"{RDF}RDF")), f"{RDF}Description", {f"{RDF}about": ""})
    ]
    translations = []
    for description in descriptions:
        description.attrib.pop(tag, "")
        for old in description.findall(tag):
            items = old.iter(f"{RDF}li")
            translations += [item for item in items if item.get(LANGUAGE) not in (None, "x-default")]
            description.remove(old)
    element = etree.SubElement(descriptions[0], tag, nsmap={prefix: NAMESPACES[prefix]})
    element.tail = "\n"
    if name not in _CONTAINERS:
        element.text = values[0]
        return
    container = etree.SubElement(element, RDF + _CONTAINERS[name])
    is_translated = _CONTAINERS[name] == "Alt"
    for value in values:
        etree.SubElement(container, f"{RDF}li", {LANGUAGE: "x-default"} if is_translated else {}).text = value
    if is_translated:
        container.extend(translations)
