"""The kernel that compares each gloss with the rest of its piece. Its sums are of whole numbers."""

import numpy as np
from numpy.typing import NDArray

from ghmt_dist.jit import inlined, kernel

#: A gloss's vector is three times its word's, or twice the sum of its two words'.
_SCALE = 3


@inlined
def _dot(one: NDArray[np.int32], other: NDArray[np.int32]) -> int:
    total = 0
    for index in range(len(one)):
        total += one[index] * other[index]
    return total


@inlined
def _vectors(table: NDArray[np.int8], glosses: NDArray[np.int32]) -> NDArray[np.int32]:
    vectors = np.zeros((len(glosses), table.shape[1]), np.int32)
    for gloss in range(len(glosses)):
        row, second = glosses[gloss, 1], glosses[gloss, 2]
        if second >= 0:
            for index in range(table.shape[1]):
                vectors[gloss, index] = 2 * (table[row, index] + table[second, index])
        elif row >= 0:
            for index in range(table.shape[1]):
                vectors[gloss, index] = _SCALE * table[row, index]
    return vectors


@inlined
def _add(total: NDArray[np.int32], vector: NDArray[np.int32], weight: int) -> None:
    for index in range(len(total)):
        total[index] += weight * vector[index]


@kernel
def compare(
    table: NDArray[np.int8], packed: NDArray[np.int32], steadying: int
) -> NDArray[np.float64]:
    """For each gloss, its lead over its word's first, or 0 if either has no vector.

    `packed` has four numbers for each gloss: how many glosses its word has, two rows of the table
    or -1, and its weight as context. The lead is in the product with the other words' mean vector,
    whose total weight has `steadying` added. It is scaled by 1 less the cosine of the two glosses,
    which leaves the choice between synonyms to the n-grams.
    """
    glosses = packed.reshape(-1, 4)
    vectors = _vectors(table, glosses)
    context = np.zeros(table.shape[1], np.int32)
    weight = steadying
    for gloss in range(len(glosses)):
        _add(context, vectors[gloss], glosses[gloss, 3])
        weight += glosses[gloss, 3]

    leads = np.zeros(len(glosses))
    others = np.empty_like(context)
    end = 0
    while end < len(glosses):
        first, end = end, end + glosses[end, 0]
        if end - first < 2 or glosses[first, 1] < 0:
            continue
        for index in range(len(context)):
            others[index] = context[index]
        others_weight = weight
        for gloss in range(first, end):
            _add(others, vectors[gloss], -glosses[gloss, 3])
            others_weight -= glosses[gloss, 3]
        usual = vectors[first]
        usual_fit, usual_square = _dot(usual, others), _dot(usual, usual)
        for gloss in range(first + 1, end):
            if glosses[gloss, 1] >= 0:
                vector = vectors[gloss]
                lead = _dot(vector, others) - usual_fit
                lengths = np.sqrt(_dot(vector, vector) * usual_square)
                distance = 1 - _dot(vector, usual) / lengths
                leads[gloss] = distance * lead / (others_weight * _SCALE * _SCALE)
    return leads
