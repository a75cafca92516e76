"""Decides whose a sidecar is, when its name fits more than one photo of the library, past or present."""

import json

from ssrdesk.organise.recognition import appearance_of
from ssrdesk.photos.identity import as_edit, same_moment
from ssrdesk.store.records import File, from_seconds
from ssrdesk.store.store import Store


def assign_sidecars(store: Store) -> None:
    """For those that are newly beside a picture. One stays with the photo that had it first."""
    states = {
        sidecar: "ok" if _is_own(store, sidecar) else "foreign"
        for sidecar in store.catalog.files.disputed_sidecars()
    }
    if changed := {sidecar.id: state for sidecar, state in states.items() if state != sidecar.state}:
        with store.catalog.changing() as changes:
            for sidecar_id, state in changed.items():
                changes.update_file(sidecar_id, state=state)


def _is_own(store: Store, sidecar: File) -> bool:
    files = store.catalog.files
    namesakes = [each for each in files.at(sidecar.location) if each.id != sidecar.id]
    pictures = {each.id: each for each in files.with_ids(s.describes or 0 for s in [sidecar, *namesakes])}
    picture = pictures[sidecar.describes or 0]
    earlier = [
        (other, pictures[other.describes])
        for other in namesakes
        if other.describes and _comes_first(other, pictures[other.describes], sidecar, picture)
    ]
    owners = [owner for other, owner in earlier if other.state != "foreign"]
    owners += [each for each in files.at(picture.location) if _was_written_for(store, sidecar, each, picture)]
    if not owners:
        return not earlier
    return any(_is_same_photo(store, owner, picture) for owner in owners)


def _comes_first(other: File, its_picture: File, sidecar: File, picture: File) -> bool:
    """`other` and `sidecar` are one file on disk, as it is known for two pictures."""
    if its_picture.is_present and other.state != "missing":  # photo.xmp, between photo.dng and photo.jpg
        is_for_raw = its_picture.role == "raw" and picture.role != "raw"  # as raw converters name theirs
        return is_for_raw if other.unsettled else other.state == "ok"
    return other.id < sidecar.id and other.stamp[:2] == sidecar.stamp[:2]


def _was_written_for(store: Store, sidecar: File, gone: File, picture: File) -> bool:
    """For a sidecar that the library has no record of beside the photo that had this name before."""
    if gone.is_present:
        return False
    if not gone.digest and _was_known_in_first_format(store, sidecar, gone):
        return True
    seconds = json.loads(sidecar.facts).get("taken")
    taken = from_seconds(seconds).isoformat() if seconds is not None else None
    return bool(same_moment(taken, gone.captured) and not same_moment(taken, picture.captured))


def _was_known_in_first_format(store: Store, sidecar: File, gone: File) -> bool:
    """Catalog format 1 noted only a sidecar's time, and not even that of one which it had just written."""
    if json.loads(gone.facts).get("sidecar_mtime_ns") == sidecar.mtime_ns:
        return True
    said, [item] = json.loads(sidecar.facts), store.catalog.items([gone.item_id])
    agreements = [said.get(name) == item.edits[name] for name in ("rating", "caption") if name in item.edits]
    agreements += [(tag in said.get("tags", [])) == has for tag, has in item.edits.get("tags", {}).items()]
    return bool(agreements) and all(agreements)


def _is_same_photo(store: Store, first: File, second: File) -> bool:
    if first.item_id == second.item_id or (first.digest and first.digest == second.digest):
        return True
    return bool(as_edit(appearance_of(store, first), appearance_of(store, second), in_doubt=False))
