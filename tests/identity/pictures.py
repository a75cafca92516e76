"""Pictures of the kinds that are hard to tell apart, and a library to lose them in."""

import random
import struct

from PIL import Image, ImageDraw, ImageFont
from PIL.ExifTags import Base

from ssrdesk.library import Edit
from tests.photos.samples import exif

RAW_TAKEN = "2015:06:07 08:09:10"  # as in `samples.dng`


def scene(seed, size=(240, 160)):
    """Overlapping shapes: as much detail as a simple photo, and different for each seed."""
    choose, image = random.Random(seed), Image.new("RGB", size, "grey")
    draw = ImageDraw.Draw(image)
    for reach in [*[size[0] // 4] * 15, *[size[0] // 12] * 90]:
        x, y = choose.randrange(size[0]), choose.randrange(size[1])
        box = (
            x - choose.randint(2, reach),
            y - choose.randint(2, reach),
            x + choose.randint(2, reach),
            y + choose.randint(2, reach),
        )
        choose.choice([draw.ellipse, draw.rectangle])(box, tuple(choose.choices(range(20, 236), k=3)))
    return image


def page(seed):
    choose, image, font = (
        random.Random(seed),
        Image.new("RGB", (850, 1100), "white"),
        ImageFont.load_default(20),
    )
    draw = ImageDraw.Draw(image)
    for top in range(90, 1000, 30):
        line = ""
        while draw.textlength(line, font) < 640:
            line += "".join(choose.choices("etaoinshrdlucmfwypg", k=choose.randint(2, 9))) + " "
        draw.text((80, top), line, "black", font)
    return image


def form(seed):
    """One invoice, filled in differently for each seed."""
    choose, image = random.Random(seed), Image.new("RGB", (850, 1100), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(22)
    draw.rectangle((60, 50, 790, 150), "navy")
    draw.text((80, 75), "Invoice", "white", font_size=48)
    for top in range(200, 1000, 55):
        draw.rectangle((60, top, 620, top + 55), outline="black", width=2)
        draw.rectangle((620, top, 790, top + 55), outline="black", width=2)
        words = ("".join(choose.choices("etaoinshrdlu", k=6)) for _ in range(choose.randint(2, 6)))
        draw.text((75, top + 15), " ".join(words), "black", font)
        draw.text((640, top + 15), f"{choose.random() * 900:.2f}", "black", font)
    return image


def scan_with_margins(seed):
    """Uncompressed, it is white wherever a fingerprint looks."""
    image = Image.new("RGB", (400, 600), "white")
    image.paste(scene(seed, (300, 200)), (50, 50))
    return image


def save(path, image, taken=None, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    if taken:
        options["exif"] = exif(details={Base.DateTimeOriginal: taken})
    image.save(path, **({"quality": 90} if path.suffix.lower() == ".jpg" else {}), **options)
    return path


def add_comment(path, text="tagged elsewhere"):
    """A metadata edit, which leaves the JPEG's picture data as it is."""
    data, comment = path.read_bytes(), text.encode()
    path.write_bytes(data[:2] + b"\xff\xfe" + struct.pack(">H", len(comment) + 2) + comment + data[2:])
    return path


class Shelf:
    """A library with one folder. Which engine indexes it makes no difference here, so a quick one does."""

    def __init__(self, library, folder):
        self.library, self.folder = library, folder
        folder.mkdir()
        (folder / "notes.txt").write_text("so that the folder is never empty")
        library.add_folder(folder)

    def __truediv__(self, name):
        return self.folder / name

    def index(self):
        return self.library.indexer(engine="histogram").run()

    def star(self, path):
        self.index()
        photo = self.library.photo_at(self.folder / path).id
        self.library.edit([photo], Edit(rating=5, add_tags=("mine",)))
        self.library.albums.add("Best", [photo])
        return photo

    def shown(self):
        self.index()
        return {self._name(photo.path): photo for photo in self.library.photos() if photo.state == "ok"}

    def starred(self):
        """The photos that have what `star` gives. None may have only part of it."""
        marks = {
            name: (photo.rating == 5, "mine" in photo.tags, "Best" in photo.albums)
            for name, photo in self.shown().items()
        }
        assert all(all(each) or not any(each) for each in marks.values())
        return {name for name, each in marks.items() if all(each)}

    def _name(self, path):
        return path.relative_to(
            self.folder if path.is_relative_to(self.folder) else self.folder.parent
        ).as_posix()
