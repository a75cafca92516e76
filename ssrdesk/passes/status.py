"""What turning a pass on would cost."""

import os
import time
from dataclasses import dataclass
from functools import cache

from ssrdesk.engines.registry import DEFAULT_ENGINE, get_engine
from ssrdesk.models import hub
from ssrdesk.passes.protocol import OptionalPass
from ssrdesk.store.store import Store

SLOW_CORE_SECONDS = 0.05


@dataclass(frozen=True)
class PassStatus:
    on: bool
    megabytes: int  # still to download
    seconds: float  # about how long the photos that it has not reached will take
    seconds_each: float


def default_workers() -> int:
    return min(os.cpu_count() or 1, 16)


def pass_status(store: Store, optional: OptionalPass) -> PassStatus:
    listing = store.catalog.listing()
    lacking = len(listing.ids) - len(store.indexed(optional.schema, listing))
    engine_seconds = _default_engine_seconds() if hub.DINO.is_built else SLOW_CORE_SECONDS
    each = optional.cost * engine_seconds / default_workers()
    is_on = store.catalog.setting(optional.name, False)
    return PassStatus(is_on, optional.megabytes_to_fetch, lacking * each, each)


@cache
def _default_engine_seconds() -> float:
    """Processors differ threefold at this arithmetic, so it is timed."""
    from PIL import Image

    engine, blank = get_engine(DEFAULT_ENGINE), Image.new("RGB", (256, 256))
    engine.describe(blank)
    started = time.thread_time()
    engine.describe(blank)
    return time.thread_time() - started
