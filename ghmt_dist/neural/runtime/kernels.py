"""The arithmetic on a CPU that must treat each token alone, whatever else is in its batch."""

import numpy as np
from numpy.typing import NDArray

from ghmt_dist.jit import Floats, Integers, inlined, kernel, reordering_kernel
from ghmt_dist.parsing.mapped.products import quantise_rows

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


@kernel
def rotated_bytes(rows: Floats) -> tuple[NDArray[np.uint8], Floats]:
    """The rows rotated and quantised, a few at a time so that they stay in the cache."""
    levels, scales = np.empty(rows.shape, np.uint8), np.empty(len(rows), np.float32)
    for first in range(0, len(rows), 4):
        some, their_scales = quantise_rows(rotate(rows[first : first + 4]))
        for row in range(len(some)):
            scales[first + row] = their_scales[row]
            for i in range(rows.shape[1]):
                levels[first + row, i] = some[row, i]
    return levels, scales


@kernel
def join_panels(
    sums: NDArray[np.int32], row_scales: Floats, scales: Floats, bias: Floats
) -> Floats:
    """The floats [row, output] that the sums [panel, row, column] stand for."""
    panels, rows, width = sums.shape
    outputs = np.empty((rows, len(scales)), np.float32)
    for row in range(rows):
        row_scale = row_scales[row]
        for panel in range(panels):
            for i in range(min(width, len(scales) - panel * width)):
                at = np.uint64(panel * width + i)
                outputs[row, at] = (
                    np.float32(sums[panel, row, i]) * row_scale * scales[at] + bias[at]
                )
    return outputs


@inlined
def _softmax(rows: Floats, row: int, count: int) -> None:
    most, total = rows[row, 0], np.float32(0)
    for i in range(count):
        most = max(most, rows[row, i])
    for i in range(count):
        rows[row, i] = np.exp(rows[row, i] - most)
        total += rows[row, i]
    for i in range(count):
        rows[row, i] /= total


@reordering_kernel
def attend(queries: Floats, keys: Floats, values: Floats, seen: Integers, scale: float) -> Floats:
    """Attention of each query, [token, head, channel], over its row of `seen`, which -1 pads."""
    tokens, heads, width = queries.shape
    sharers = heads // keys.shape[1]
    mixed = np.zeros((tokens, heads, width), np.float32)
    shares = np.empty((heads, seen.shape[1]), np.float32)
    for token in range(tokens):
        count = (seen[token] >= 0).sum()
        for step in range(count):
            row = np.uint64(seen[token, step])
            for head in range(heads):
                shared, product = np.uint64(head // sharers), np.float32(0)
                for i in range(width):
                    product += queries[token, head, i] * keys[row, shared, i]
                shares[head, step] = np.float32(scale) * product
        for head in range(heads):
            _softmax(shares, head, count)
        for step in range(count):
            row = np.uint64(seen[token, step])
            for head in range(heads):
                shared, share = np.uint64(head // sharers), shares[head, step]
                for i in range(width):
                    mixed[token, head, i] += share * values[row, shared, i]
    return mixed
