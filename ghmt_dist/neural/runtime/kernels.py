"""The arithmetic on a CPU that must treat each token alone, whatever else is in its batch."""

import numba
import numpy as np

from ghmt_dist.jit import Floats, Integers, inlined, kernel

#: Pairs of these rounds mix each value with 63 others.
_DOUBLE_ROUNDS = 3
#: `rotate` lengthens every row by this factor.
ROTATION_GAIN = 2**_DOUBLE_ROUNDS


@inlined
def _butterflies(source: Floats, target: Floats) -> None:
    half = len(source) // 2
    for i in range(half):
        a, b = source[i], source[np.uint64(half + i)]
        target[np.uint64(2 * i)], target[np.uint64(2 * i + 1)] = a + b, a - b


@kernel
def rotate(rows: Floats) -> Floats:
    """A partial Hadamard transform of each row, whose width must be even.

    A transformer has a few channels with huge values, which would leave the others almost none of
    8 bits. Rotating inputs and weights alike spreads those out, and keeps their products.
    """
    rotated, spare = rows.copy(), np.empty(rows.shape[1], np.float32)
    for row in range(len(rows)):
        for _ in range(_DOUBLE_ROUNDS):
            _butterflies(rotated[row], spare)
            _butterflies(spare, rotated[row])
    return rotated


@numba.njit(fastmath={"reassoc", "contract"})
def _dot(one: Floats, other: Floats) -> np.float32:
    """Free to add in any order, which is the same order for all vectors of one length."""
    total = np.float32(0)
    for i in range(len(one)):
        total += one[i] * other[i]
    return total


@kernel
def attend(queries: Floats, keys: Floats, values: Floats, seen: Integers, scale: float) -> Floats:
    """Attention of each query, [token, head, channel], over its row of `seen`, which -1 pads."""
    tokens, heads, width = queries.shape
    sharers = heads // keys.shape[1]
    mixed = np.zeros((tokens, heads, width), np.float32)
    shares = np.empty((seen.shape[1], heads), np.float32)
    for token in range(tokens):
        count = (seen[token] >= 0).sum()
        for step in range(count):
            for head in range(heads):
                key = keys[seen[token, step], head // sharers]
                shares[step, head] = np.float32(scale) * _dot(queries[token, head], key)
        for head in range(heads):
            most, total = shares[:count, head].max(), np.float32(0)
            for step in range(count):
                shares[step, head] = np.exp(shares[step, head] - most)
                total += shares[step, head]
            for step in range(count):
                shares[step, head] /= total
        for step in range(count):
            for head in range(heads):
                share, value = shares[step, head], values[seen[token, step], head // sharers]
                target = mixed[token, head]
                for i in range(width):
                    target[i] += share * value[i]
    return mixed
