"""When a file goes and a copy of the photo remains, what the user said of it passes to the copy."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ssrdesk.organise.heirs import Heir, find_heirs
from ssrdesk.organise.recognition import appearance_of
from ssrdesk.organise.searches import follow_files
from ssrdesk.organise.turning import Turn, changing_and_turning
from ssrdesk.photos.identity import as_edit
from ssrdesk.store import facts
from ssrdesk.store.items import Item
from ssrdesk.store.records import NEW, File, shot_name
from ssrdesk.store.sidecar_files import pass_on_sidecar
from ssrdesk.store.store import Store


def hand_on(store: Store) -> None:
    """For all that has gone since items were last matched. To copy a photo and then delete it is to move it,
    so a copy of which nothing has been said simply becomes the photo's file."""
    lost_files = store.catalog.files.lost()
    heirs = find_heirs(store, lost_files)
    _leave_sidecars_to_partners(store, [file for file in lost_files if file not in heirs])
    if not heirs:
        return
    with changing_and_turning(store, _turns(store, heirs)) as changes:
        bare = {heir.file.item_id for heir in heirs.values() if not heir.file.is_annotated}
        for lost, heir in heirs.items():
            old, new = changes.item_with(lost.id), changes.item_with(heir.file.id)
            if not (old and new):
                continue
            pass_on_sidecar(changes, lost.id, heir.file.id)
            is_move = new.id in bare and (lost.has_work or heir.file.unsettled == NEW)
            if is_move and old.id != new.id and not old.shown.is_present:
                changes.merge(new.id, old.id)
            elif old.id != new.id:
                changes.set_edits(new.id, facts.inherited(new.edits, old.edits))
                changes.share_albums(old.id, new.id)
                changes.update_file(lost.id, handed_on=True)
                bare -= {new.id} if lost.is_annotated else set()
                continue
            changes.retire_file(lost)
    follow_moves(store, {lost.full_path: heir.file.full_path for lost, heir in heirs.items()})


def _leave_sidecars_to_partners(store: Store, lost: Sequence[File]) -> None:
    """A photo that lives on through its RAW file keeps what its JPEG's sidecar said, and the reverse."""
    if with_sidecars := [file for file in lost if file.has_sidecar and file.unsettled]:
        with store.catalog.changing() as changes:
            for file in with_sidecars:
                if (item := changes.item_with(file.id)) and item.shown.is_present and item.shown != file:
                    pass_on_sidecar(changes, file.id, item.shown.id)


def share_with_edits_of_originals(store: Store) -> None:
    """An editor may put the untouched file into `Originals/`, and save the edit later or in another format.
    The annotations have followed the file by then, and hold for the edit too."""
    originals = {_name_of_edit(file): file for file in store.catalog.files.annotated_originals()}
    for file in store.catalog.files.new_pictures() if originals else []:
        if (original := originals.get(file.shot_name)) and not file.is_annotated:
            old, new = appearance_of(store, original), appearance_of(store, file)
            if edit := as_edit(old, new, in_doubt=False):
                turns = _turns(store, {original: Heir(file, edit.turn)})
                with changing_and_turning(store, turns) as changes:
                    for item in changes.read([original.item_id]):
                        changes.set_edits(file.item_id, item.edits)
                        changes.share_albums(item.id, file.item_id)


def _name_of_edit(original: File) -> tuple[int, str] | None:
    *above, folder, name = original.path.split(b"/")
    is_set_aside = folder.lower() in (b"original", b"originals")
    return shot_name(original.root_id, b"/".join([*above, name])) if is_set_aside else None


def merge_into_copies(store: Store, copies: Sequence[tuple[Item, Heir]]) -> None:
    """For items that went to the trash with their sidecars: the copy that stays gets all that was known."""
    with changing_and_turning(store, _turns(store, {old.shown: heir for old, heir in copies})) as changes:
        for old, heir in copies:
            if (new := changes.item_with(heir.file.id)) and new.id != old.id:
                changes.set_edits(
                    new.id, facts.combined(new.edits, new.file_facts(), old.edits, old.file_facts())
                )
                changes.share_albums(old.id, new.id)
    follow_moves(store, {old.shown.full_path: heir.file.full_path for old, heir in copies})


def follow_moves(store: Store, moves: Mapping[Path, Path]) -> None:
    follow_files(store.catalog, lambda path: moves.get(path, path))


def _turns(store: Store, heirs: Mapping[File, Heir]) -> list[Turn]:
    degrees = {
        heir.file.item_id: lost.rotation - heir.turn
        for lost, heir in heirs.items()
        if lost.rotation and not heir.file.rotation
    }
    return [(file, degrees[item.id]) for item in store.catalog.items(degrees) for file in item.pictures]
