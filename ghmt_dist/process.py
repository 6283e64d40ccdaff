"""Settings for a process that is ours alone: the command, a worker, or a pack's builder."""

import atexit
import gc
import os

# Translating and building make many small objects and leave few cycles, so that at Python's usual
# threshold the collector takes a tenth of the time or more, and frees nothing.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 3_000_000
# Only the collector could free a list that holds itself, and `dedicate` stops it at the exit.
_KEPT: list[object] = []
_KEPT.append(_KEPT)


def keep_to_the_end(thing: object) -> None:
    """Spare the process from freeing a translator's caches, one object at a time, as it exits."""
    _KEPT.append(thing)


def dedicate() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    # Python would look for cycles among the caches once more as it exits.
    atexit.register(gc.freeze)
    # NumPy's idle BLAS threads spin, and no product here is large enough to need them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
