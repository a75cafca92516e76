"""Files from public format test sets, against what ExifTool reads from them."""

import json
from datetime import datetime
from pathlib import Path

import pytest

from ssrdesk.photos.decode import make_preview, open_preview
from ssrdesk.photos.metadata import read_sidecar

FORMATS = Path(__file__).parents[3] / "shared" / "data" / "formats"
if not FORMATS.is_dir():
    pytest.skip(f"the format samples are not in {FORMATS}", allow_module_level=True)

EXPECTED = json.loads((FORMATS / "expected.json").read_bytes())
CUT_SHORT = {"pillow/truncated_jpeg.jpg", "pillow/ultrahdr.jpg"}


@pytest.mark.parametrize("name", EXPECTED)
def test_agrees_with_exiftool(name):
    if name.endswith(".jxl"):
        pytest.importorskip("pillow_jxl", reason="needs the jxl extra")
    preview = make_preview(FORMATS / name)
    metadata = preview.metadata
    found = {
        "width": preview.width,
        "height": preview.height,
        "taken": metadata.taken.isoformat(),
        "latitude": pytest.approx(metadata.latitude, abs=1e-5),
        "longitude": pytest.approx(metadata.longitude, abs=1e-5),
        "rating": metadata.rating,
        "tags": list(metadata.tags),
    }
    expected = {"latitude": None, "longitude": None, "rating": None} | EXPECTED[name]
    assert {key: found[key] for key in expected} == expected
    assert (preview.damage is not None) == (name in CUT_SHORT)
    image = open_preview(preview.jpeg)
    assert image.width / image.height == pytest.approx(preview.width / preview.height, rel=0.01)


def test_a_lightroom_sidecar_in_utf16(write):
    sidecar = write("a.xmp", (FORMATS / "immich-test-assets/2010.xmp").read_bytes())
    assert read_sidecar(sidecar).taken.date() == datetime(2010, 9, 27).date()


def test_a_tiled_heic_cut_in_half_is_reported(write):
    content = (FORMATS / "exif-samples/IMG_5195.HEIC").read_bytes()
    assert make_preview(write("a.heic", content[: len(content) // 2])).damage == "the file is cut short"
