"""Where shards end. That depends on the input alone, and not on the number of workers."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

#: A number for each of some consecutive rows.
Sizes = NDArray[np.int64]

#: The characters of a row past this many count towards the end of its shard.
SENTENCE_CHARS = 300
# Long rows are spread over this many shards, if each then has between these many such characters.
_SHARDS = 64
_LEAST_EXCESS, _MOST_EXCESS = 20_000, 500_000
#: Larger shards, if the user asks for them, still end here, so that a worker's memory is bounded.
_BOUND = 16_000_000
_EXCESS_FOR_A_ROW = 250


def excesses_of(lengths: Sizes) -> Sizes:
    return np.maximum(lengths - SENTENCE_CHARS, 0)


def shard_sizes(excesses: Iterable[Sizes], total: int, shard_rows: int) -> Iterator[int]:
    """The rows in each shard, given each row's characters past `SENTENCE_CHARS`, and their total.

    Sentences go `shard_rows` to a shard. As many paragraphs would keep one worker busy for a
    minute, and in a small corpus would leave the others idle.
    """
    most = min(max(_MOST_EXCESS, _EXCESS_FOR_A_ROW * shard_rows), _BOUND)
    limit = min(max(total // _SHARDS, _LEAST_EXCESS), most)
    rows = filled = 0
    for part in excesses:
        sums, start = np.concatenate([[0], part.cumsum()]), 0
        while True:
            full = int(sums.searchsorted(sums[start] + limit - filled))
            if (end := min(start + shard_rows - rows, full)) > len(part):
                break
            yield rows + end - start
            start, rows, filled = end, 0, 0
        rows += len(part) - start
        filled += int(sums[-1] - sums[start])
    if rows:
        yield rows
