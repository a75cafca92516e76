"""What is known of a photo: what its file says, and what the user says, which counts over it.

Both are kept as JSON, so that reading a file again loses no edit and an edit can be taken back. The columns
that queries use are always written from the two.
"""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any

from ssrdesk.store.database import AMONG, id_list

# From a file: size, taken, taken_source, place, camera, rating, caption, tags (a list).
# By the user: taken, place, rating, caption, favourite, rotation, tags (each added, or removed: false).
Facts = dict[str, Any]


def read(connection: sqlite3.Connection, ids: Iterable[int]) -> list[tuple[int, int, Facts, Facts]]:
    """Each photo's id, content key, and facts from its file and by the user."""
    sql = f"""SELECT id, content, coalesce(from_file, json_object('taken', taken)), by_user
        FROM photos WHERE id {AMONG}"""
    rows = connection.execute(sql, [id_list(ids)])
    return [(photo_id, content, json.loads(file), json.loads(user)) for photo_id, content, file, user in rows]


def write(connection: sqlite3.Connection, photo_id: int, from_file: Facts, by_user: Facts) -> None:
    facts = from_file | by_user
    rotation = facts.get("rotation", 0)
    width, height = facts.get("size", [None, None])[:: -1 if rotation % 180 else 1]
    latitude, longitude = facts.get("place") or (None, None)
    columns = {
        "from_file": json.dumps(from_file),
        "by_user": json.dumps(by_user),
        "width": width,
        "height": height,
        "rotation": rotation,
        "taken": facts["taken"],
        "taken_source": "corrected" if "taken" in by_user else facts.get("taken_source", "file time"),
        "latitude": latitude,
        "longitude": longitude,
        "camera": facts.get("camera"),
        "rating": facts.get("rating") or None,
        "favourite": facts.get("favourite", False),
        "caption": facts.get("caption") or None,
        "tags": "\n".join(_tags(from_file.get("tags", []), by_user.get("tags", {}))),
    }
    connection.execute(
        f"""UPDATE photos SET {", ".join(f"{name} = :{name}" for name in columns)},
        town = iif(latitude IS :latitude AND longitude IS :longitude, town, NULL) WHERE id = :id""",
        columns | {"id": photo_id},
    )


def _tags(from_file: list[str], by_user: dict[str, bool]) -> list[str]:
    said = {tag.casefold() for tag in by_user}
    untouched = [" ".join(tag.split()) for tag in from_file if tag.casefold() not in said]
    return untouched + [tag for tag, added in by_user.items() if added]
