"""What a sidecar holds beyond the stars, caption, tags, date and place that the catalog can take over."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from ssrdesk.photos import xmp
from ssrdesk.photos.fingerprint import digest

Work = frozenset[tuple[str, object]]  # properties with their values, or whole files by their digests

_TAKEN_OVER = {
    *("xmp:Rating", "dc:description", "dc:subject", "exif:GPSLatitude", "exif:GPSLongitude"),
    *("exif:DateTimeOriginal", "photoshop:DateCreated", "xmp:CreateDate"),
}
# What programs note about the sidecar itself.
_BOOKKEEPING = (
    *("xmp:MetadataDate", "xmp:ModifyDate", "xmp:CreatorTool", "exif:GPSVersionID", "dc:format"),
    *(f"{xmp.RDF_NAMESPACE}:", "http://ns.adobe.com/xap/1.0/mm/:"),
)
_DEVELOPING = ("http://darktable.sf.net/:history", "http://ns.adobe.com/camera-raw-settings/")
_REJECTED = "-1"
_WHOLE_FILE = "file"


def own_work(sidecar: Path) -> Work:
    """Faces, a title, a colour label, an editor's settings: whatever is not known to be safe to lose."""
    if sidecar.suffix.lower() == ".xmp":
        try:
            packet = xmp.read_packet(sidecar)
            return frozenset(_other_properties(xmp.parse_document(packet)) if packet.strip() else ())
        except xmp.UnreadableXmp:
            pass
    return frozenset([(_WHOLE_FILE, digest(sidecar))])


def has_developing(work: Work) -> bool:
    return any(name == _WHOLE_FILE or name.startswith(_DEVELOPING) for name, _ in work)


def _other_properties(root: xmp.Element) -> Iterator[tuple[str, object]]:
    for description in xmp.descriptions_of(root):
        attributes = [(xmp.prefixed(name), (value.strip(),)) for name, value in description.items()]
        elements = [
            (xmp.prefixed(each.tag), _contents(each)) for each in description.iterchildren(etree.Element)
        ]
        for name, value in attributes + elements:
            is_rejection = name == "xmp:Rating" and value == (_REJECTED,)
            if is_rejection or not (name in _TAKEN_OVER or name.startswith(_BOOKKEEPING)):
                yield name, value
        for caption in description.iterfind(f"{{{xmp.NAMESPACES['dc']}}}description"):
            texts = {each.text for each in caption.iter(f"{xmp.RDF}li") if each.text}
            if len(texts) > 1:  # in several languages
                yield "dc:description", frozenset(texts)


def _contents(element: xmp.Element) -> tuple[object, ...]:
    """The same however the file is indented, and whichever prefixes it uses."""
    children = [(each.tag, _contents(each)) for each in element.iterchildren(etree.Element)]
    return (element.text or "").strip(), *sorted(element.items()), *children
