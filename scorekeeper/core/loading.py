"""Makes importing large libraries quicker."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector while modules are imported.

    Importing makes no garbage, but sets off many collections. Whatever exists when the block ends
    is left out of all later collections.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # What was loaded stays, so it need never be scanned.
        if was_on:
            gc.enable()
