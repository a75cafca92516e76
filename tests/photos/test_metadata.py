import os
from datetime import datetime

import pytest
from PIL.ExifTags import Base
from PIL.PngImagePlugin import PngInfo
from PIL.TiffImagePlugin import IFDRational

from ssrdesk.photos.dates import date_in_name, parse_date
from ssrdesk.photos.decode import make_preview
from ssrdesk.photos.metadata import read_sidecar
from tests.photos.samples import encoded, exif, iptc_segment, quadrants, xmp

EVENING = exif(details={Base.DateTimeOriginal: "2009:08:29 23:50:00", Base.OffsetTimeOriginal: "-08:00"})
DESCRIBED = xmp(
    'xap:Rating="4"',
    "<dc:subject><rdf:Bag><rdf:li>sea</rdf:li><rdf:li>Åland</rdf:li><rdf:li>sea</rdf:li></rdf:Bag></dc:subject>"
    '<dc:description><rdf:Alt><rdf:li xml:lang="sv">Hav</rdf:li><rdf:li xml:lang="x-default">Sea</rdf:li>'
    "</rdf:Alt></dc:description>",
)


@pytest.fixture
def read(write):
    def read(name="a.jpg", **options):
        return make_preview(write(name, encoded(quadrants(), **options))).metadata

    return read


def test_the_order_of_dates(read, write):
    named = read("IMG_20120304_050607.jpg")
    assert (named.taken, named.taken_source) == (datetime(2012, 3, 4, 5, 6, 7), "file name")
    tagged = read("IMG_20120304_050607.jpg", exif=EVENING)
    assert (tagged.taken, tagged.taken_source) == (datetime(2009, 8, 29, 23, 50), "metadata")
    sidecar = write("a.xmp", xmp('exif:DateTimeOriginal="1999-12-31T23:30:00-05:00"'))
    assert read_sidecar(sidecar).taken == datetime(1999, 12, 31, 23, 30)


@pytest.mark.parametrize(
    "written", ["0000:00:00 00:00:00", "12009:08:29 13:18:08", "    :  :  ", "2009:13:45"]
)
def test_an_impossible_date_leaves_the_file_time(write, written):
    path = write("a.jpg", encoded(quadrants(), exif=exif(details={Base.DateTimeOriginal: written})))
    os.utime(path, (1e9, 1e9))
    metadata = make_preview(path).metadata
    assert (metadata.taken, metadata.taken_source) == (datetime.fromtimestamp(1e9), "file time")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2009-08-29T13:18:08.25Z", datetime(2009, 8, 29, 13, 18, 8)),
        ("2009-08-29T13:18+02:00", datetime(2009, 8, 29, 13, 18)),
        ("20090829 131808+0200", datetime(2009, 8, 29, 13, 18, 8)),
        ("2009:08:29   :  :  ", datetime(2009, 8, 29)),
        ("1923", datetime(1923, 1, 1)),
        ("20091:08:29 13:18:08", None),
        ("1970:01:01 00:00:00", None),
    ],
)
def test_written_dates(text, expected):
    assert parse_date(text) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("PXL_20210304_050607123", datetime(2021, 3, 4, 5, 6, 7)),
        ("IMG-20210304-WA0001", datetime(2021, 3, 4)),
        ("2021-03-04 05.06.07", datetime(2021, 3, 4, 5, 6, 7)),
        ("Screenshot 2021-03-04 at 5.06.07\u202fPM", datetime(2021, 3, 4, 17, 6, 7)),
        ("DSC_2021", None),
        ("2013081512_a1b2c3", None),
        ("20990304", None),
    ],
)
def test_dates_in_names(name, expected):
    assert date_in_name(name) == expected


@pytest.mark.parametrize(
    ("gps", "expected"),
    [
        ({1: "S", 2: (33, 30, 0), 3: "W", 4: (70, 15, 0)}, (-33.5, -70.25)),
        ({1: "N", 2: (51, 30, 0), 3: "E", 4: (0, 0, 0)}, (51.5, 0)),
        ({1: "N", 2: (0, 0, 0), 3: "E", 4: (0, 0, 0)}, (None, None)),
        ({1: "N", 2: (IFDRational(0, 0),) * 3, 3: "E", 4: (5, 0, 0)}, (None, None)),
        ({1: "N", 2: (95, 0, 0), 3: "E", 4: (5, 0, 0)}, (None, None)),
        ({1: "N", 2: (51, 30, 0)}, (None, None)),
    ],
)
def test_places(read, gps, expected):
    metadata = read(exif=exif(gps=gps))
    assert (metadata.latitude, metadata.longitude) == expected


def test_a_place_in_xmp(read):
    metadata = read(xmp=xmp('exif:GPSLatitude="33,30.0S" exif:GPSLongitude="70,15,0E"'))
    assert (metadata.latitude, metadata.longitude) == (-33.5, 70.25)


@pytest.mark.parametrize(
    ("make", "model", "expected"),
    [
        ("NIKON CORPORATION", "NIKON D90", "NIKON D90"),
        ("Apple", "iPhone 5  ", "Apple iPhone 5"),
        (b"Acme\0junk", b"R1\x01\xff\xfejunk", "Acme R1"),
    ],
)
def test_camera_names(read, make, model, expected):
    assert read(exif=exif({Base.Make: make, Base.Model: model})).camera == expected


@pytest.mark.parametrize(
    ("description", "expected"),
    [("OLYMPUS DIGITAL CAMERA  ", None), ("SONY DSC", None), ("   ", None), ("Café".encode(), "Café")],
)
def test_exif_captions(read, description, expected):
    assert read(exif=exif({Base.ImageDescription: description})).caption == expected


def test_stars_caption_and_tags_in_the_file(read):
    metadata = read(xmp=DESCRIBED)
    assert (metadata.rating, metadata.caption, metadata.tags) == (4, "Sea", ("sea", "Åland"))


@pytest.mark.parametrize("rating", ["0", "-1", "99", "many", "nan", "inf"])
def test_only_one_to_five_stars_are_a_rating(read, rating):
    assert read(xmp=xmp(f'xap:Rating="{rating}"')).rating is None


@pytest.mark.parametrize(("declared", "encoding"), [([], "cp1252"), ([(1, 90, b"\x1b%G")], "utf-8")])
def test_iptc(read, declared, encoding):
    records = [(2, 25, b"sea"), (2, 25, b"boat"), (2, 55, b"20040226"), (2, 120, "Café".encode(encoding))]
    metadata = read(extra=iptc_segment(*declared, *records))
    assert (metadata.caption, metadata.tags) == ("Café", ("sea", "boat"))
    assert metadata.taken == datetime(2004, 2, 26)


def test_windows_tags(read):
    tags = exif({Base.XPKeywords: "sea;boat\0".encode("utf-16-le"), Base.Rating: 5})
    assert (read(exif=tags).tags, read(exif=tags).rating) == (("sea", "boat"), 5)


def test_exif_in_a_png_text_chunk(read):
    text = PngInfo()
    text.add_text("Raw profile type exif", f"\nexif\n{len(EVENING):8}\n{EVENING.hex()}\n$junk")
    assert read(format="PNG", pnginfo=text).taken == datetime(2009, 8, 29, 23, 50)


@pytest.mark.parametrize(
    "broken",
    [
        {"exif": b"Exif\0\0junk" * 3},
        {"exif": b"Exif\0\0II*\0\xff\xff\xff\x7f"},
        {"extra": iptc_segment((99, 1, b"junk"))},
    ],
)
@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_a_broken_block_costs_only_itself(read, broken):
    assert read(xmp=DESCRIBED, **broken).rating == 4
