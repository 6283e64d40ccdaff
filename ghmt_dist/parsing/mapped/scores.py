"""The tagger's best label for each token, and those that come close to it."""

import numpy as np

from ghmt_dist.parsing.mapped.jit import Floats, Integers, kernel
from ghmt_dist.parsing.parse import GAP_STEPS, MOST_GAP, MOST_RUNNERS_UP, RUNNER_UP_CODES


@kernel
def rank_labels(scores: Floats) -> tuple[Integers, Integers]:
    """Each row's best column, and its runners-up packed as `Parse.runners_up` has them."""
    best, packed = np.empty(len(scores), np.int64), np.zeros(len(scores), np.int64)
    close = np.empty(scores.shape[1], np.int64)
    for row in range(len(scores)):
        top, count = scores[row, 0], 0
        for label in range(scores.shape[1]):
            if scores[row, label] > top - MOST_GAP:
                top = max(top, scores[row, label])
                place = count
                while place and scores[row, close[place - 1]] < scores[row, label]:
                    close[place] = close[place - 1]
                    place -= 1
                close[place] = label
                count = min(count + 1, MOST_RUNNERS_UP + 1)
        best[row] = close[0]
        for place in range(count - 1, 0, -1):
            gap = top - scores[row, close[place]]
            if gap < MOST_GAP:
                code = (close[place] + 1) * GAP_STEPS + int(gap * GAP_STEPS / MOST_GAP)
                packed[row] = packed[row] * RUNNER_UP_CODES + code
    return best, packed
