import json
from argparse import Namespace
from typing import Any

from ssrdesk.cli.terminal import show
from ssrdesk.library import Library, Photo


def run(library: Library, options: Namespace) -> None:
    for photo in library.photos():
        if options.json:
            print(json.dumps(_as_json(photo)))
        else:
            show(photo.state, f"{photo.taken:%Y-%m-%d %H:%M}", photo.path, *filter(None, [photo.error]))


def _as_json(photo: Photo) -> dict[str, Any]:
    return {
        "path": str(photo.path),
        "files": list(map(str, photo.files)),
        "state": photo.state,
        "error": photo.error,
        "width": photo.width,
        "height": photo.height,
        "taken": photo.taken.isoformat() if photo.width else None,
        "taken_source": photo.taken_source if photo.width else None,
        "latitude": photo.latitude,
        "longitude": photo.longitude,
        "rating": photo.rating,
        "caption": photo.caption,
        "tags": photo.tags,
        "albums": sorted(photo.albums),
        "favourite": photo.favourite,
        "country": photo.country,
        "town": photo.town,
    }
