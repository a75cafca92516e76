import threading

import pytest

from ssrdesk.photos.budget import MemoryBudget


def reserve_in_thread(budget, size):
    served = threading.Event()

    def reserve():
        with budget.reserve(size):
            served.set()

    threading.Thread(target=reserve, daemon=True).start()
    return served


def test_large_requests_wait_and_negligible_ones_do_not():
    budget = MemoryBudget(total=100, negligible=10)
    with budget.reserve(60):
        assert reserve_in_thread(budget, 40).wait(5)
        oversized = reserve_in_thread(budget, 500)
        assert not oversized.wait(0.05)
        assert reserve_in_thread(budget, 10).wait(5)
    assert oversized.wait(5)


def test_a_failure_gives_the_memory_back():
    budget = MemoryBudget(total=100)
    with pytest.raises(OSError), budget.reserve(100):
        raise OSError
    assert reserve_in_thread(budget, 100).wait(5)
