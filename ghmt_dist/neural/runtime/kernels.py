"""The arithmetic on a CPU that must treat each token alone, whatever else is in its batch."""

import numpy as np

from ghmt_dist.jit import Floats, Integers, inlined, kernel, reordering_kernel

#: `rotate` lengthens every row by this factor.
ROTATION_GAIN = 8


@inlined
def _butterflies(source: Floats, row: int, target: Floats, place: int) -> None:
    """Mix a row's four quarters, and interleave the results."""
    quarter = source.shape[1] // 4
    for i in range(quarter):
        a, b = source[row, i], source[row, np.uint64(quarter + i)]
        c, d = source[row, np.uint64(2 * quarter + i)], source[row, np.uint64(3 * quarter + i)]
        target[place, np.uint64(4 * i)] = (a + b) + (c + d)
        target[place, np.uint64(4 * i + 1)] = (a - b) + (c - d)
        target[place, np.uint64(4 * i + 2)] = (a + b) - (c + d)
        target[place, np.uint64(4 * i + 3)] = (a - b) - (c - d)


@kernel
def rotate(rows: Floats) -> Floats:
    """A partial Hadamard transform of each row, whose width must be a multiple of 4.

    A transformer has a few channels with huge values, which would leave the others almost none of
    8 bits. Rotating inputs and weights alike spreads those out, and keeps their products.
    """
    rotated = np.empty_like(rows)
    once, twice = np.empty_like(rows[:1]), np.empty_like(rows[:1])
    for row in range(len(rows)):
        _butterflies(rows, row, once, 0)
        _butterflies(once, 0, twice, 0)
        _butterflies(twice, 0, rotated, row)
    return rotated


@reordering_kernel
def attend(queries: Floats, keys: Floats, values: Floats, seen: Integers, scale: float) -> Floats:
    """Attention of each query, [token, head, channel], over its row of `seen`, which -1 pads."""
    tokens, heads, width = queries.shape
    sharers = heads // keys.shape[1]
    mixed = np.zeros((tokens, heads, width), np.float32)
    shares = np.empty(seen.shape[1], np.float32)
    for token in range(tokens):
        count = (seen[token] >= 0).sum()
        for head in range(heads):
            shared = np.uint64(head // sharers)
            most, total = np.float32(-np.inf), np.float32(0)
            for step in range(count):
                row, product = np.uint64(seen[token, step]), np.float32(0)
                for i in range(width):
                    product += queries[token, head, i] * keys[row, shared, i]
                shares[step] = np.float32(scale) * product
                most = max(most, shares[step])
            for step in range(count):
                row, share = np.uint64(seen[token, step]), np.exp(shares[step] - most)
                total += share
                for i in range(width):
                    mixed[token, head, i] += share * values[row, shared, i]
            for i in range(width):
                mixed[token, head, i] /= total
    return mixed
