"""What turning words on would cost."""

import os
import time
from dataclasses import dataclass
from functools import cache

from ssrdesk.engines.registry import DEFAULT_ENGINE, get_engine, words_pass
from ssrdesk.models import hub
from ssrdesk.store.store import Store

WORDS_TO_REGIONS = 5.5  # how much longer the words pass takes over a photo than the default engine
SLOW_CORE_SECONDS = 0.05


@dataclass(frozen=True)
class WordsStatus:
    on: bool
    megabytes: int  # still to download
    seconds: float  # about how long the photos that lack words will take
    seconds_each: float


def default_workers() -> int:
    return min(os.cpu_count() or 1, 16)


def words_status(store: Store) -> WordsStatus:
    listing = store.catalog.listing()
    lacking = len(listing.ids) - len(store.indexed(words_pass().schema, listing))
    each = (
        WORDS_TO_REGIONS
        * (_regions_seconds() if hub.DINO.is_built else SLOW_CORE_SECONDS)
        / default_workers()
    )
    megabytes = 0 if hub.SIGLIP.is_built else hub.SIGLIP.megabytes
    return WordsStatus(store.catalog.setting("words", False), megabytes, lacking * each, each)


@cache
def _regions_seconds() -> float:
    """Processors differ threefold at this arithmetic, so it is timed."""
    from PIL import Image

    engine, blank = get_engine(DEFAULT_ENGINE), Image.new("RGB", (256, 256))
    engine.describe(blank)
    started = time.thread_time()
    engine.describe(blank)
    return time.thread_time() - started
