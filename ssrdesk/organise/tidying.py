"""Takes out of the cache what the library no longer has."""

import shutil
from collections.abc import Callable

from ssrdesk.arrays import is_among
from ssrdesk.store.rows import Schema, read_numbers
from ssrdesk.store.store import Store

SchemaOf = Callable[[str], Schema | None]  # a pass's, by its name


def tidy_cache(store: Store, schema_of: SchemaOf) -> None:
    """Only for the holder of the indexing lock."""
    store.discard_unused_previews()
    kept = store.catalog.frame_keys()
    for folder in store.table_folders():
        if is_among(read_numbers(folder / "keys", "<i8"), kept).all():
            continue
        if schema := schema_of(folder.name.partition(".")[0]):
            store.table(schema).keep_only(kept)
        else:  # of a pass that is no more
            shutil.rmtree(folder, ignore_errors=True)


def tidy_cache_soon(store: Store, schema_of: SchemaOf) -> None:
    """At once or, if an indexer is running, the previews at once and the rest when that ends."""
    from filelock import Timeout

    with store.explaining_faults():
        try:
            with store.indexing_lock().acquire(0):
                tidy_cache(store, schema_of)
        except Timeout:
            store.discard_unused_previews()
