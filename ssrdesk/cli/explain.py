import io
import os
from argparse import Namespace
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from ssrdesk.cli.terminal import show
from ssrdesk.engines.icon_map import IconMap
from ssrdesk.errors import UserError
from ssrdesk.library import Library
from ssrdesk.photos.decode import UnreadablePhoto, decode, open_preview

LONG_SIDE = 1000
MADE_BY = "ssrdesk explain"


def run(library: Library, options: Namespace) -> None:
    out: Path = options.out
    if out.is_file() and out.stat().st_size and not _is_explanation(out):
        raise UserError(
            f"{out} exists and was not made by `explain`, so it is left alone. Choose another name."
        )
    icon_map = library.icon_map(options.photo, options.engine)
    try:
        photo = library.picture(library.photo_at(options.photo).id, LONG_SIDE)
    except UnreadablePhoto:  # its drive is unplugged
        photo = open_preview(library.preview_of(options.photo))
    except UserError:  # it is not in the library
        photo = decode(Path(os.path.expanduser(options.photo)), LONG_SIDE)
    note = PngImagePlugin.PngInfo()
    note.add_text("Software", MADE_BY)
    png = io.BytesIO()
    draw_icon_map(photo, icon_map).save(png, "PNG", pnginfo=note, compress_level=3)
    try:
        out.write_bytes(png.getvalue())
    except OSError as error:
        raise UserError(f"Cannot write {out}: {error.strerror}.") from error
    for region in icon_map.regions():
        show(region.icon.name, f"{region.share:.0%}")


def draw_icon_map(photo: Image.Image, icon_map: IconMap) -> Image.Image:
    width, height = (max(1, round(side * LONG_SIDE / max(photo.size))) for side in photo.size)
    picture = photo.resize((width, height), Image.Resampling.LANCZOS).convert("RGBA")
    picture.alpha_composite(icon_map.tint(width, height))
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(20)
    for region in icon_map.regions():
        margin = font.getlength(region.icon.name) / 2 + 6
        x = min(max(region.anchor[0] * width, margin), width - margin)
        y = min(max(region.anchor[1] * height, 16), height - 16)
        draw.text((x, y), region.icon.name, "white", font, "mm", stroke_width=3, stroke_fill="black")
    return picture.convert("RGB")


def _is_explanation(path: Path) -> bool:
    try:
        with Image.open(path, formats=["PNG"]) as image:
            return image.info.get("Software") == MADE_BY
    except OSError:
        return False
