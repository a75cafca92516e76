"""The API that the window, the command line and scripts all use. Any thread may call any method."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ssrdesk.engines.icon_map import IconMap
from ssrdesk.engines.outline import outline
from ssrdesk.engines.registry import DEFAULT_ENGINE, get_engine
from ssrdesk.errors import UserError
from ssrdesk.organise import export, folders
from ssrdesk.organise.albums import Albums
from ssrdesk.organise.any_picture import AnyPicture
from ssrdesk.organise.copies import Choice, choose_extras, identical
from ssrdesk.organise.edits import Edit, edit_photos
from ssrdesk.organise.recognition import is_replaced
from ssrdesk.organise.report import OnProgress, Report
from ssrdesk.organise.searches import SavedSearches
from ssrdesk.organise.sidecars import write_sidecars
from ssrdesk.organise.tidying import tidy_cache_soon
from ssrdesk.organise.trash import trash
from ssrdesk.organise.undo import Undo
from ssrdesk.passes.registry import OPTIONAL_PASSES, get_pass, passes_on, schema_of
from ssrdesk.passes.status import PassStatus, pass_status
from ssrdesk.query.model import Conjunct, Query
from ssrdesk.query.vocabulary import TAUGHT, Icon, Vocabulary
from ssrdesk.search.duplicates import Group, find_groups
from ssrdesk.search.examples import rows_of
from ssrdesk.search.ranking import Order, Results
from ssrdesk.search.search import Reason, Search
from ssrdesk.search.snapshot import Snapshot
from ssrdesk.search.subjects.registry import vocabulary_of
from ssrdesk.store import files
from ssrdesk.store.facets import Facets, count_facets
from ssrdesk.store.records import Photo
from ssrdesk.store.store import Store
from ssrdesk.teaching import Mark, TaughtExample, Teaching

if TYPE_CHECKING:
    from PIL import Image

    from ssrdesk.indexing.indexer import Indexer
    from ssrdesk.photos.places import Town

__all__ = [
    "Choice",
    "Edit",
    "Facets",
    "Group",
    "Library",
    "Mark",
    "Order",
    "PassStatus",
    "Photo",
    "Reason",
    "Report",
    "Results",
    "TaughtExample",
    "Undo",
]


class Library:
    def __init__(self, folder: Path | None = None) -> None:
        """The catalog and cache go under `folder`, or else in the user's own data and cache folders."""
        self._store = Store(folder)
        self._teaching = Teaching(self._store)
        self.albums = Albums(self._store.catalog)
        self.searches = SavedSearches(self._store.catalog, self.vocabulary)
        self.notices = self._store.notices  # for the user, such as that the catalog was restored

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def folders(self) -> list[Path]:
        return [root.path for root in self._store.catalog.roots.current()]

    def add_folder(self, folder: Path) -> None:
        """Its photos join the library when an indexer next runs."""
        folders.add(self._store.catalog, folder)

    def remove_folder(self, folder: Path) -> None:
        """Its files are left alone, and its stars and albums are there again if it is added again."""
        folders.remove(self._store, folder)
        self._tidy_cache()

    def removed_folders(self) -> list[Path]:
        """Those whose photos are still remembered."""
        return [root.path for root in self._store.catalog.roots.removed()]

    def forget_folder(self, folder: Path) -> int:
        """Erases all that is known of a removed or excluded folder. Returns how many photos it had."""
        count = folders.forget(self._store, folder)
        self._tidy_cache()
        return count

    def relocate_folder(self, old: Path, new: Path) -> None:
        folders.relocate(self._store, old, new)

    def excluded_folders(self) -> list[Path]:
        return self._store.catalog.excluded()

    def exclude_folder(self, folder: Path, excluded: bool = True) -> None:
        if excluded:
            folders.exclude(self._store, folder)
            self._tidy_cache()
        else:
            folders.include(self._store.catalog, folder)

    def cache(self) -> tuple[Path, int]:
        """Where the previews and the index are, and their bytes."""
        return self._store.cache_folder, self._store.cache_bytes()

    def move_cache(self, parent: Path | None) -> None:
        """Into a folder of its own under `parent`, or back to the usual one. No indexer may be running."""
        self._store.move_cache(parent)

    def clear_cache(self) -> None:
        """The next indexer makes it again. None may be running."""
        self._store.clear_cache()

    def indexer(
        self, model_folder: Path | None = None, engine: str = DEFAULT_ENGINE, workers: int | None = None
    ) -> "Indexer":
        """`model_folder` holds a model's published files, for a computer that cannot download them."""
        from ssrdesk.indexing.indexer import Indexer

        return Indexer(self._store, get_engine(engine), passes_on(self._store.catalog), model_folder, workers)

    def passes(self) -> dict[str, PassStatus]:
        """The optional ones, by name: whether each is on, and what it would cost."""
        return {each.name: pass_status(self._store, each) for each in OPTIONAL_PASSES}

    def set_pass(self, name: str, on: bool) -> None:
        """While it is on, an indexer fetches its models and runs it."""
        self._store.catalog.set_setting(get_pass(name).name, on)

    def set_words(self, on: bool) -> None:
        self.set_pass("words", on)

    def retry_failed(self) -> None:
        """The next indexer reads the files that failed again."""
        with self._store.catalog.changing() as changes:
            files.retry_failed(changes)

    def vocabulary(self) -> Vocabulary:
        """The built-in icons, then the taught ones."""
        return vocabulary_of(self._store)

    def search(self, query: Query, engine: str = DEFAULT_ENGINE, order: Order = "best") -> Results:
        """A query that asks for nothing gives every photo, newest first."""
        with self._store.explaining_faults():
            return Search(self._store, get_engine(engine), query).results(order)

    def reasons(self, query: Query, photo_id: int, engine: str = DEFAULT_ENGINE) -> list[Reason]:
        """Why a photo matched, or did not: the truth of each part of the query."""
        return Search(self._store, get_engine(engine), query).reasons(photo_id)

    def teach(self, name: str, marks: Sequence[Mark], engine: str = DEFAULT_ENGINE) -> Icon:
        """Makes an icon, or refines one. Every engine that can be taught learns from the same marks."""
        if not get_engine(engine).knows(Icon(name, "", True, kind=TAUGHT)):
            get_engine(engine).refuse("be taught icons")
        return self._teaching.teach(name, marks)

    def taught_examples(self, name: str) -> list[TaughtExample]:
        return self._teaching.examples(name)

    def forget_example(self, example_id: int) -> None:
        self._teaching.forget(example_id)

    def rename_icon(self, old: str, new: str) -> None:
        self._teaching.rename(old, new)

    def delete_icon(self, name: str) -> None:
        self._teaching.delete(name)

    def photo(self, photo_id: int) -> Photo:
        if found := self._store.catalog.photos([photo_id]):
            return found[0]
        raise UserError("That photo is no longer in the library.")

    def photo_at(self, path: Path) -> Photo:
        if not (found := self._store.catalog.photo_at(path)):
            raise UserError(f"{path} is not in the library. `ssrdesk index FOLDER` adds a folder.")
        if any(is_replaced(self._store, item.shown) for item in self._store.catalog.items([found.id])):
            raise UserError(f"{path} is another photo than when it was indexed. Run `ssrdesk index` first.")
        return found

    def photos(self, ids: Iterable[int] | None = None) -> Iterator[Photo]:
        """Those with these ids, in this order; or all, the missing and failed ones too."""
        return self._store.catalog.all_photos() if ids is None else iter(self._store.catalog.photos(ids))

    def paths(self, ids: Iterable[int]) -> dict[int, str]:
        """Where these photos' files are, by id."""
        return self._store.catalog.paths(ids)

    def problems(self) -> list[Photo]:
        """The files that are unreadable or damaged. `error` says how."""
        return self._store.catalog.problems()

    def preview(self, photo_id: int) -> bytes | None:
        """A small upright JPEG, once indexing has reached the photo."""
        found = self._store.catalog.photos([photo_id])
        return self._store.previews.get(found[0].frame_key) if found else None

    def preview_of(self, path: Path) -> bytes:
        """The preview of any image file, in the library or not."""
        return AnyPicture(self._store, path).preview()

    def icon_map(self, path: Path, engine: str = DEFAULT_ENGINE) -> IconMap:
        """What is where in any image file, in the library or not."""
        chosen = get_engine(engine)
        [row] = rows_of([AnyPicture(self._store, path)], chosen, Snapshot(self._store).indexed(chosen))
        return chosen.icon_map(row)

    def layout_of(self, path: Path, engine: str = DEFAULT_ENGINE) -> Conjunct:
        """A few terms that describe any image file. Read with `fit`, they find it."""
        return outline(self.icon_map(path, engine))

    def picture(self, photo_id: int, short_side: int | None = None) -> "Image.Image":
        """The original, upright, in sRGB and turned as the user has turned it."""
        photo = self.photo(photo_id)
        return export.picture(photo.path, photo.rotation, short_side)

    def facets(self) -> Facets:
        return count_facets(self._store.catalog)

    def edit(self, ids: Iterable[int], edit: Edit) -> Undo:
        """A photo that is turned can be searched again once an indexer has run."""
        return edit_photos(self._store, ids, edit)

    def find_towns(self, name: str) -> list["Town"]:
        from ssrdesk.photos.places import Gazetteer

        return Gazetteer().named(name)

    def duplicates(self) -> list[Group]:
        """Copies, exact or resized or recompressed, and bursts. Newest first."""
        return find_groups(Snapshot(self._store))

    def identical(self, ids: Iterable[int]) -> list[list[int]]:
        """The sets among these photos whose files are the same byte for byte."""
        return [[photo.id for photo in twins] for twins in identical(self.photos(ids))]

    def extra_copies(self, ids: Iterable[int]) -> list[Choice]:
        """For each set of identical files among these photos: which to keep, why, and which can go."""
        return choose_extras(self._store, self.photos(ids))

    def export(
        self, ids: Iterable[int], folder: Path, size: int | None = None, on_progress: OnProgress | None = None
    ) -> Report:
        """Copies or, given the `size` of the longer side, upright sRGB JPEGs. Nothing is overwritten."""
        return export.export(self._store, self._all_of(ids), folder, size, on_progress)

    def write_sidecars(self, ids: Iterable[int], on_progress: OnProgress | None = None) -> Report:
        """Writes what the user has set to XMP sidecars, keeping whatever else they hold."""
        return write_sidecars(self._store, self._all_of(ids), on_progress)

    def trash(
        self, ids: Iterable[int], on_progress: OnProgress | None = None, keep: Mapping[int, int] | None = None
    ) -> Report:
        """Moves each photo's files to the system's trash. A copy that stays gets its annotations.

        `keep` names that copy, by the id of the photo that goes; the photo goes only if the copy is there.
        """
        try:
            return trash(self._store, self._all_of(ids), keep or {}, on_progress)
        finally:
            self._tidy_cache()

    def _all_of(self, ids: Iterable[int]) -> list[Photo]:
        ids = list(ids)
        self._store.catalog.refuse_unknown(ids)
        return self._store.catalog.photos(ids)

    def _tidy_cache(self) -> None:
        tidy_cache_soon(self._store, schema_of)
