import io
import os
import random
import struct
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import pillow_heif
import pytest
from PIL import Image

from ssrdesk.photos.decode import UnreadablePhoto, decode, make_preview, open_preview
from tests.photos.samples import (
    BLUE,
    RED,
    as_from_camera,
    close,
    encoded,
    exif,
    exif_with_thumbnail,
    is_upright,
    noise,
    profile_with_red_and_blue_swapped,
    quadrants,
    stored_with_orientation,
    xmp,
)

ORIENTATION = 0x0112

# pytest discards the filter that the package sets.
pytestmark = pytest.mark.filterwarnings("ignore:::PIL.Image", "ignore:::PIL.TiffImagePlugin")


def heic(image, **options):
    buffer = io.BytesIO()
    pillow_heif.from_pillow(image).save(buffer, **options)
    return buffer.getvalue()


def preview_image(path):
    return open_preview(make_preview(path).jpeg)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF", "HEIF"])
def test_every_orientation_is_applied_once(write, format, orientation):
    stored, tags = stored_with_orientation(orientation), exif({ORIENTATION: orientation})
    path = write("a.jpg", heic(stored, exif=tags) if format == "HEIF" else encoded(stored, format, exif=tags))
    preview, image = make_preview(path), decode(path)
    assert image.size == (preview.width, preview.height) == (96, 64)
    assert is_upright(image) and is_upright(open_preview(preview.jpeg))
    assert ORIENTATION not in image.getexif()


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ((1200, 800), (384, 256)),
        ((800, 1200), (256, 384)),
        ((4000, 400), (1024, 102)),
        ((9000, 2), (1024, 1)),
    ],
)
def test_preview_size(write, size, expected):
    preview = make_preview(write("a.jpg", encoded(quadrants(size))))
    assert (preview.width, preview.height) == size
    assert open_preview(preview.jpeg).size == expected
    assert preview.damage is None


def test_decode_reduces_but_never_enlarges(write):
    path = write("a.jpg", encoded(stored_with_orientation(6, (900, 600)), exif=exif({ORIENTATION: 6})))
    assert decode(path, 100).size == (150, 100)
    assert decode(path, 5000).size == (900, 600)


def test_preview_carries_no_metadata(write):
    options = {"exif": exif({271: "Acme"}), "xmp": xmp(), "icc_profile": profile_with_red_and_blue_swapped()}
    preview = preview_image(write("a.jpg", encoded(quadrants(), comment="secret", **options)))
    assert [name for name, _ in preview.applist] == ["APP0"]


@pytest.mark.parametrize("name", ["a.heic", "a.JPG", "a.png", "a.dng", "a"])
def test_content_picks_the_decoder(write, name):
    assert is_upright(decode(write(name, encoded(quadrants()))))


@pytest.mark.parametrize("format", ["GIF", "WEBP", "MPO", "PNG", "TIFF"])
def test_the_first_of_several_pictures_is_shown(write, format):
    content = encoded(quadrants(), format, save_all=True, append_images=[Image.new("RGB", (96, 64))])
    assert is_upright(decode(write("a.jpg", content)))


@pytest.mark.parametrize(
    ("mode", "format"), [("I;16", "PNG"), ("I;16", "TIFF"), ("I;16B", "TIFF"), ("I", "TIFF")]
)
def test_deep_grey_is_scaled(write, mode, format):
    path = write("a.tif", encoded(Image.new(mode, (600, 600), 100 * 257), format))
    assert decode(path, 50).getpixel((9, 9)) == (100, 100, 100)


def test_cmyk_is_not_inverted(write):
    assert is_upright(decode(write("a.jpg", encoded(quadrants().convert("CMYK")))))


@pytest.mark.parametrize(("mode", "options"), [("RGBA", {}), ("LA", {}), ("P", {"transparency": 0})])
def test_transparency_turns_white(write, mode, options):
    path = write("a.png", encoded(Image.new(mode, (40, 40)), "PNG", **options))
    assert decode(path, 20).getpixel((9, 9)) == (255, 255, 255)


@pytest.mark.parametrize(("mode", "format"), [("RGB", "JPEG"), ("RGBA", "PNG")])
def test_a_colour_profile_is_applied(write, mode, format):
    content = encoded(Image.new(mode, (16, 16), RED), format, icc_profile=profile_with_red_and_blue_swapped())
    assert close(decode(write("a.jpg", content)).getpixel((9, 9)), BLUE)


def test_a_broken_colour_profile_is_ignored(write):
    assert is_upright(decode(write("a.jpg", encoded(quadrants(), icc_profile=b"junk" * 50))))


def test_display_p3_named_by_code(write):
    srgb_red_in_p3 = Image.new("RGB", (64, 64), (234, 51, 35))
    content = heic(srgb_red_in_p3, quality=100, color_primaries=12, transfer_characteristics=13)
    assert close(decode(write("a.heic", content)).getpixel((9, 9)), (255, 0, 0))


def test_hdr_grey_keeps_its_brightness(write):
    pq_26_nits = Image.new("RGB", (64, 64), (97, 97, 97))
    content = heic(pq_26_nits, quality=100, color_primaries=9, transfer_characteristics=16)
    assert close(decode(write("a.heic", content)).getpixel((9, 9)), (100, 100, 100), tolerance=3)


def test_adobe_rgb_named_only_in_exif(write):
    srgb_green_in_adobe = Image.new("RGB", (16, 16), (144, 255, 60))
    content = encoded(srgb_green_in_adobe, exif=exif(details={0xA001: 0xFFFF, 0xA005: {1: "R03"}}))
    assert close(decode(write("a.jpg", content)).getpixel((9, 9)), (0, 255, 0), tolerance=20)


@pytest.mark.parametrize(
    ("format", "options"),
    [("JPEG", {}), ("JPEG", {"progressive": True}), ("PNG", {}), ("GIF", {}), ("TIFF", {})],
)
def test_a_file_cut_short_shows_what_is_there(write, format, options):
    content = encoded(noise(), format, **options)
    path = write("a.jpg", content[: len(content) // 2])
    assert make_preview(path).damage == "the file is cut short"
    darkest, brightest = decode(path).crop((0, 0, 320, 50)).convert("L").getextrema()
    assert brightest - darkest > 100


def test_a_jpeg_without_its_end_marker_is_shown_whole(write):
    preview = make_preview(write("a.jpg", encoded(quadrants())[:-2]))
    assert preview.damage and is_upright(open_preview(preview.jpeg))


def test_a_heic_cut_short_is_not_passed_as_whole(write):
    content = heic(noise((128, 128)))
    assert make_preview(write("whole.heic", content)).damage is None
    with pytest.raises(UnreadablePhoto, match="cut short"):
        make_preview(write("cut.heic", content[:-2000]))


def with_red_thumbnail(size):
    return encoded(quadrants((1200, 900)), exif=exif_with_thumbnail(Image.new("RGB", size, RED)))


def test_a_camera_thumbnail_serves_the_preview_only(write):
    path = write("a.jpg", as_from_camera(with_red_thumbnail((320, 240))))
    preview = make_preview(path)
    assert (preview.width, preview.height) == (1200, 900)
    assert close(open_preview(preview.jpeg).getpixel((300, 200)), RED)
    assert is_upright(decode(path, 100))


def test_a_large_thumbnail_behind_the_picture_serves_the_preview(write):
    content = encoded(
        quadrants((1200, 900)), "MPO", save_all=True, append_images=[Image.new("RGB", (640, 480), RED)]
    )
    with Image.open(io.BytesIO(content)) as image:
        entry = image.mpinfo[0xB002][1]
    place = struct.pack("<II", entry["Size"], entry["DataOffset"])
    content = content.replace(bytes(4) + place, struct.pack("<I", 0x010001) + place)
    content = content.replace(b"JFIF", b"none", 1)
    assert close(preview_image(write("a.jpg", content)).getpixel((300, 200)), RED)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(as_from_camera(with_red_thumbnail((160, 120))), id="small"),
        pytest.param(as_from_camera(with_red_thumbnail((400, 400))), id="other shape"),
        pytest.param(with_red_thumbnail((320, 240)), id="edited"),
        pytest.param(as_from_camera(with_red_thumbnail((320, 240)))[:-2], id="cut short"),
    ],
)
def test_a_doubtful_thumbnail_is_passed_over(write, content):
    assert is_upright(preview_image(write("a.jpg", content)))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "the file is empty"),
        (b"<html>Not found</html>", "not a picture in a known format"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 1 1\n", "not a picture in a known format"),
    ],
)
def test_what_is_no_picture_gets_a_reason(write, content, reason):
    with pytest.raises(UnreadablePhoto, match=f"^{reason}$"):
        make_preview(write("a.jpg", content))


def test_a_missing_file_gets_a_reason_without_its_path(tmp_path):
    with pytest.raises(UnreadablePhoto, match=r"^no such file or directory$"):
        decode(tmp_path / "gone.jpg")


def test_jpeg_xl_names_its_extra(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_jxl", None)
    with pytest.raises(UnreadablePhoto, match="jxl extra"):
        decode(write("a.jxl", b"\xff\x0a" + bytes(50)))


@pytest.mark.parametrize("repacked", [False, True])
def test_jpeg_xl_is_upright(write, repacked):
    plugin = pytest.importorskip("pillow_jxl", reason="needs the jxl extra")
    if repacked:
        jpeg = encoded(stored_with_orientation(6), exif=exif({ORIENTATION: 6}))
        content = plugin.Encoder(mode="RGB", lossless=True, quality=100)(jpeg, 64, 96, jpeg_encode=True)
    else:
        content = encoded(quadrants(), "JXL")
    assert is_upright(decode(write("a.jxl", content)))


@pytest.mark.parametrize("side", [18_000, 60_000])
def test_a_picture_past_the_limit_is_refused(write, side):
    png = encoded(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    with pytest.raises(UnreadablePhoto, match="300 megapixel limit"):
        decode(write("a.png", png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]))


def test_200_megapixels_open(write):
    jpeg = encoded(Image.new("L", (16, 16)))
    frame = b"\xff\xc0\x00\x0b\x08"
    jpeg = jpeg.replace(frame + struct.pack(">HH", 16, 16), frame + struct.pack(">HH", 12_240, 16_320))
    preview = make_preview(write("a.jpg", jpeg))
    assert (preview.width, preview.height) == (16_320, 12_240)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_corruption_gives_a_picture_or_a_reason(write, format):
    original = encoded(quadrants(), format, exif=exif({271: "Acme", ORIENTATION: 6}, {0x9003: "2020:01:02"}))
    chance = random.Random(0)
    for _ in range(40):
        content = bytearray(original)
        content[chance.randrange(len(content))] = chance.randrange(256)
        try:
            assert preview_image(write("a.jpg", content)).mode == "RGB"
        except UnreadablePhoto as error:
            assert "a.jpg" not in str(error)


def test_threads_get_the_same_previews(write):
    content = encoded(noise(), icc_profile=profile_with_red_and_blue_swapped())
    path = write("a.jpg", content)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(make_preview, [path] * 8)) == {make_preview(path)}
    assert path.read_bytes() == content


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8(write):
    assert is_upright(preview_image(write(os.fsdecode(b"caf\xe9\n%<b>.jpg"), encoded(quadrants()))))


def test_a_jpeg_needs_no_heavy_import(write):
    script = (
        "import pathlib, sys, ssrdesk.photos.walk; assert 'PIL' not in sys.modules;"
        "from ssrdesk.photos.decode import make_preview; make_preview(pathlib.Path(sys.argv[1]));"
        "print({'numpy', 'pillow_heif', 'rawpy'} & set(sys.modules))"
    )
    path = write("a.jpg", encoded(quadrants()))
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True).strip() == "set()"
