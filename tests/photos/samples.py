"""Small picture files for the tests."""

import io
import random
import struct

from PIL import Image, ImageCms, ImageOps
from PIL.ExifTags import IFD
from PIL.TiffImagePlugin import ImageFileDirectory_v2

RED, GREEN, BLUE, YELLOW = (220, 30, 30), (30, 200, 30), (30, 30, 220), (230, 230, 30)
UPRIGHT = (RED, GREEN, BLUE, YELLOW)


def quadrants(size=(96, 64)):
    image = Image.new("RGB", (2, 2))
    image.putdata(UPRIGHT)
    return image.resize(size, Image.Resampling.NEAREST)


def stored_with_orientation(orientation, size=(96, 64)):
    """The pixels that a camera would store for `quadrants` under this EXIF orientation."""
    image = quadrants(size)
    image.getexif()[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)
    return ImageOps.exif_transpose(image)


def noise(size=(320, 320)):
    return Image.frombytes("RGB", size, random.Random(0).randbytes(size[0] * size[1] * 3))


def close(actual, expected, tolerance=12):
    return all(abs(a - b) <= tolerance for a, b in zip(actual, expected, strict=True))


def is_upright(image):
    centres = [(image.width * x // 4, image.height * y // 4) for y in (1, 3) for x in (1, 3)]
    return all(close(image.getpixel(at), colour) for at, colour in zip(centres, UPRIGHT, strict=True))


def encoded(image, format="JPEG", **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def exif(main=(), details=None, gps=None):
    tags = Image.Exif()
    tags.update(main)
    if details:
        tags[IFD.Exif] = details
    if gps:
        tags[IFD.GPSInfo] = gps
    return tags.tobytes()


def xmp(attributes="", elements=""):
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        '<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xap="http://ns.adobe.com/xap/1.0/"'
        f' xmlns:exif="http://ns.adobe.com/exif/1.0/" {attributes}>{elements}</rdf:Description>'
        "</rdf:RDF></x:xmpmeta>"
    ).encode()


def iptc_segment(*records):
    """A JPEG segment from (record, dataset, bytes) triples."""
    body = b"".join(struct.pack(">BBBH", 0x1C, *key, len(value)) + value for *key, value in records)
    block = (
        b"Photoshop 3.0\x008BIM\x04\x04\0\0" + struct.pack(">I", len(body)) + body + b"\0" * (len(body) % 2)
    )
    return b"\xff\xed" + struct.pack(">H", len(block) + 2) + block


def exif_with_thumbnail(thumbnail):
    jpeg = encoded(thumbnail)
    no_tags_then_next = struct.pack("<HI", 0, 14)
    thumbnail_tags = struct.pack("<HHHIIHHIII", 2, 0x201, 4, 1, 44, 0x202, 4, 1, len(jpeg), 0)
    return b"Exif\0\0II*\0\x08\0\0\0" + no_tags_then_next + thumbnail_tags + jpeg


def as_from_camera(jpeg):
    """Cameras write no JFIF segment."""
    return jpeg[:2] + jpeg[20:]


def profile_with_red_and_blue_swapped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")


def dng(size=(640, 480), orientation=1, preview=None):
    """A Bayer RAW file, bright in its top left quarter only, with an optional JPEG preview."""
    sensor = Image.new("I;16", size, 500)
    sensor.paste(Image.new("I;16", (size[0] // 2, size[1] // 2), 40_000))
    pixels = sensor.tobytes()
    tags = ImageFileDirectory_v2()
    tags.update({254: 0, 256: size[0], 257: size[1], 258: 16, 259: 1, 262: 32803, 271: "Acme", 272: "R1"})
    tags.update({273: 0, 274: orientation, 277: 1, 278: size[1], 279: len(pixels)})
    tags.update({36867: "2015:06:07 08:09:10", 50706: b"\1\4\0\0", 33421: (2, 2), 33422: b"\0\1\1\2"})
    raw = b"II*\0\x08\0\0\0" + tags.tobytes(8) + pixels
    if not preview:
        return raw
    jpeg = encoded(preview)
    preview_tags = ImageFileDirectory_v2()
    preview_tags.update({254: 1, 256: preview.width, 257: preview.height, 258: (8, 8, 8), 259: 7, 262: 6})
    preview_tags.update({273: 0, 274: orientation, 277: 3, 278: preview.height, 279: len(jpeg)})
    link = 10 + 12 * len(tags)
    return raw[:link] + struct.pack("<I", len(raw)) + raw[link + 4 :] + preview_tags.tobytes(len(raw)) + jpeg
