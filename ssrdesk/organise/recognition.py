"""What the library remembers of how a file looked, and whether the file on disk is still that photo."""

from contextlib import suppress

from ssrdesk.errors import UserError
from ssrdesk.photos.fingerprint import Stamp, digest
from ssrdesk.photos.identity import Appearance, as_edit
from ssrdesk.photos.unreadable import UnreadablePhoto, failures_explained
from ssrdesk.store import files
from ssrdesk.store.records import File
from ssrdesk.store.store import Store


def appearance_of(store: Store, file: File) -> Appearance:
    """From its preview or, where the cache has none, from the miniature in the catalog."""
    from ssrdesk.photos.decode import open_preview, turn
    from ssrdesk.photos.reading import open_miniature, pixel_hash

    picture, known_hash = None, file.pixel_hash
    is_damaged = file.state != "failed" and bool(file.error)
    jpeg, small = store.previews.get(file.frame_key), store.catalog.files.miniature(file.id)
    with suppress(UnreadablePhoto), failures_explained():
        # The preview of a file that has become damaged shows less than is known of the photo.
        if jpeg and not (is_damaged and small and pixel_hash(jpeg) != known_hash):
            picture = turn(open_preview(jpeg), -file.rotation)
            known_hash = known_hash or (None if file.rotation else pixel_hash(jpeg))
        elif small:
            picture = open_miniature(small).convert("L")
    return Appearance(picture, file.captured, known_hash, is_damaged)


def is_unchanged(file: File) -> bool:
    """Byte for byte, as far as is known. Raises OSError if it is not there."""
    now = Stamp.of(file.full_path.stat())
    if file.stamp.describes(now):
        return True
    if file.digest and file.state == "ok":
        return now.size == file.size and digest(file.full_path) == file.digest
    return now[:2] == file.stamp[:2]


def is_replaced(store: Store, file: File) -> bool:
    """Whether another photo has taken its name since it was indexed."""
    with suppress(OSError):
        if file.was_read and not is_unchanged(file):
            from ssrdesk.photos.reading import read_picture

            reading = read_picture(file.full_path)
            return bool(reading and not as_edit(appearance_of(store, file), Appearance.of(reading)))
    return False


def refuse_if_replaced(store: Store, file: File) -> None:
    if is_replaced(store, file):
        raise UserError("another photo has taken its name since it was indexed")


def remember_likenesses(store: Store) -> None:
    """Gives a miniature to the annotated photos that come from catalog format 1, out of their previews."""
    lacking = store.catalog.files.annotated_without_miniatures()
    likenesses = []
    for file in lacking:
        if jpeg := store.previews.get(file.frame_key):
            from ssrdesk.photos.decode import turn_preview
            from ssrdesk.photos.reading import miniature, pixel_hash

            with suppress(UnreadablePhoto):
                small = miniature(turn_preview(jpeg, -file.rotation))
                likenesses.append((file.id, None if file.rotation else pixel_hash(jpeg), small))
    if likenesses:
        with store.catalog.changing() as changes:
            for likeness in likenesses:
                files.record_likeness(changes, *likeness)
