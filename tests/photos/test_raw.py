import io
from datetime import datetime

import pytest
from PIL.ExifTags import Base

from ssrdesk.photos.decode import UnreadablePhoto, decode, make_preview, open_preview
from ssrdesk.photos.raw_tags import read_raw_tags
from tests.photos.samples import dng, encoded, exif, is_upright, quadrants, stored_with_orientation

TAKEN = "2015:06:07 08:09:10"


def tiff_block(*tags):
    return exif(*tags).removeprefix(b"Exif\0\0")


def test_a_raw_file_is_developed_upright(write):
    path = write("a.DNG", dng(orientation=6))
    preview, image = make_preview(path), decode(path).convert("L")
    assert image.size == (preview.width, preview.height) == (480, 640)
    assert image.getpixel((360, 160)) > image.getpixel((120, 160)) + 100
    assert (preview.metadata.camera, preview.metadata.taken) == ("Acme R1", datetime(2015, 6, 7, 8, 9, 10))


def test_the_embedded_preview_is_used_where_large_enough(write):
    path = write("a.dng", dng(orientation=8, preview=stored_with_orientation(8, (300, 400))))
    assert is_upright(open_preview(make_preview(path).jpeg))
    assert decode(path).size == (480, 640)


def test_an_unknown_raw_file_is_not_replaced_by_its_tiny_tiff(write):
    with pytest.raises(UnreadablePhoto, match="RAW"):
        decode(write("a.nef", encoded(quadrants(), "TIFF")))


def test_tags_in_an_olympus_container():
    block = tiff_block({Base.Model: "E-M5"}, {Base.DateTimeOriginal: TAKEN})
    tags = read_raw_tags(io.BytesIO(b"MMOR" + block[4:]))
    assert (tags.main[Base.Model], tags.exif[Base.DateTimeOriginal]) == ("E-M5", TAKEN)


def test_tags_in_a_cr3_container():
    boxes = b"CMT1" + tiff_block({Base.Model: "R5"}) + b"CMT2" + tiff_block({Base.DateTimeOriginal: TAKEN})
    tags = read_raw_tags(io.BytesIO(b"\0\0\0\x18ftypcrx " + boxes))
    assert (tags.main[Base.Model], tags.exif[Base.DateTimeOriginal], tags.gps) == ("R5", TAKEN, {})
