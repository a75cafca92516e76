from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Wanted = TypeVar("Wanted")
Offered = TypeVar("Offered")


def pair_by_key(
    wanted: Iterable[Wanted],
    wanted_key: Callable[[Wanted], Hashable | None],
    offered: Iterable[Offered],
    offered_key: Callable[[Offered], Hashable | None],
) -> Iterator[tuple[Wanted, Offered | None]]:
    """Gives each of `wanted` the first of `offered` that has its key and is still free, in linear time.

    None is no key. If nothing is on offer, nothing is yielded, and no `wanted_key` is worked out.
    """
    waiting: dict[Hashable, deque[Offered]] = defaultdict(deque)
    for offer in offered:
        if (key := offered_key(offer)) is not None:
            waiting[key].append(offer)
    for each in wanted if waiting else ():
        queue = waiting.get(wanted_key(each))
        yield each, queue.popleft() if queue else None
