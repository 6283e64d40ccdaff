"""The labels that come close to the tagger's best."""

import numpy as np

from ghmt_dist.jit import Floats, Integers, kernel
from ghmt_dist.parsing.parse import GAP_STEPS, MOST_GAP, MOST_RUNNERS_UP, RUNNER_UP_CODES


@kernel
def pack_runners_up(scores: Floats, best: Integers) -> Integers:
    """For each row the columns that come close to its best, as `Parse.runners_up` has them."""
    packed = np.zeros(len(scores), np.int64)
    close = np.empty(MOST_RUNNERS_UP + 1, np.int64)
    for row in range(len(scores)):
        top, count = scores[row, best[row]], 0
        floor = top - np.float32(MOST_GAP)
        # Counting is vectorised, and most rows have nothing to search for.
        left = np.int32(-1)
        for label in range(scores.shape[1]):
            left = np.int32(left + np.int32(scores[row, label] > floor))
        label = -1
        while left:
            label += 1
            if scores[row, label] > floor and label != best[row]:
                place = count
                while place and scores[row, close[place - 1]] < scores[row, label]:
                    close[place] = close[place - 1]
                    place -= 1
                close[place] = label
                count, left = min(count + 1, MOST_RUNNERS_UP), np.int32(left - 1)
        for place in range(count - 1, -1, -1):
            steps = int((top - scores[row, close[place]]) * GAP_STEPS / MOST_GAP)
            code = (close[place] + 1) * GAP_STEPS + min(steps, GAP_STEPS - 1)
            packed[row] = packed[row] * RUNNER_UP_CODES + code
    return packed
