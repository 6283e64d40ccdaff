"""The network's arithmetic, all but its matrix products.

The encoder's layers are convolutions over three words. Winograd's F(4, 3) computes a tile of four
words with six products in place of twelve (Lavin and Gray 2016, "Fast algorithms for
convolutional neural networks"): `WINOGRAD` transforms the weights, `spread_tiles` the input, and
`finish_tiles` the products.
"""

import numpy as np

from ghmt_dist.jit import Floats, Integers, inlined, kernel

TILE = 4
#: A vector's width must be a multiple of this.
SUMS = 4
#: That of spaCy's own pipelines. Loops whose length the compiler knows take half the time.
_USUAL_WIDTH = 96
WINOGRAD = np.array([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24

_2, _4, _5, _8 = np.float32(2), np.float32(4), np.float32(5), np.float32(8)


@inlined
def _add_maxout(
    pieces: Floats, piece: int, norm: Floats, vectors: Floats, row: int, width: int
) -> None:
    """Add to a row the greatest of three pieces, under layer normalisation."""
    for i in range(width):
        first, second = pieces[piece, i], pieces[piece, np.uint64(width + i)]
        pieces[piece, i] = max(first, second, pieces[piece, np.uint64(2 * width + i)])
    # The quarters are added side by side, so that few additions wait for the one before.
    quarter = width // SUMS
    mean = variance = np.float32(0)
    for i in range(quarter):
        a, b = pieces[piece, i], pieces[piece, np.uint64(quarter + i)]
        c, d = pieces[piece, np.uint64(2 * quarter + i)], pieces[piece, np.uint64(3 * quarter + i)]
        mean += (a + b) + (c + d)
        variance += (a * a + b * b) + (c * c + d * d)
    mean /= np.float32(width)
    variance = max(variance / np.float32(width) - mean * mean, np.float32(0))
    scale = np.float32(1) / np.sqrt(variance + np.float32(1e-8))
    for i in range(width):
        vectors[row, i] += (pieces[piece, i] - mean) * scale * norm[0, i] + norm[1, i]


@kernel
def embed(table: Floats, rows: Integers, norm: Floats, vectors: Floats) -> None:
    """Each word's vector out of context, from the sum of its 18 rows of the table."""
    pieces = np.empty((1, table.shape[1]), np.float32)
    for word in range(len(rows)):
        pieces[:] = 0
        # Six rows at a time, so that they come from memory side by side.
        for first in range(0, rows.shape[1], 6):
            a, b, c, d, e, f = rows[word, first : first + 6]
            for i in range(table.shape[1]):
                total = pieces[0, i] + table[a, i] + table[b, i] + table[c, i]
                pieces[0, i] = total + table[d, i] + table[e, i] + table[f, i]
        vectors[word] = 0
        _add_maxout(pieces, 0, norm, vectors, word, vectors.shape[1])


@kernel
def lay_out(
    table: Floats, types: Integers, lengths: Integers, margin: int
) -> tuple[Floats, Integers]:
    """The words' vectors, with blank rows around each text, and the row at which each starts."""
    # No tile reaches another text's rows: that would change how its sums are rounded.
    between = 2 * margin + TILE
    vectors = np.zeros((len(types) + len(lengths) * between, table.shape[1]), np.float32)
    firsts = np.empty_like(lengths)
    word = 0
    for text, length in enumerate(lengths):
        firsts[text] = word + text * between + margin
        for row in range(firsts[text], firsts[text] + length):
            for i in range(table.shape[1]):
                vectors[row, i] = table[types[word], i]
            word += 1
    return vectors, firsts


@kernel
def gather(vectors: Floats, firsts: Integers, lengths: Integers) -> Floats:
    """The rows of the words, each with a 1 after it."""
    width = vectors.shape[1]
    words = np.empty((lengths.sum(), width + 1), np.float32)
    word = 0
    for text, length in enumerate(lengths):
        for row in range(firsts[text], firsts[text] + length):
            for i in range(width):
                words[word, i] = vectors[row, i]
            words[word, width] = 1
            word += 1
    return words


@kernel
def spread_tiles(
    vectors: Floats, firsts: Integers, lengths: Integers, reach: int
) -> tuple[Integers, Floats]:
    """Cover each text, and `reach` rows around it, with tiles. Gives their first rows, and each
    one transformed with the row on either side of it."""
    tiles, count = np.empty(len(vectors), np.int64), 0
    for text, first in enumerate(firsts):
        for start in range(first - reach, first + lengths[text] + reach, TILE):
            tiles[count] = start
            count += 1
    tiles, spread = tiles[:count], np.empty((len(WINOGRAD), count, vectors.shape[1]), np.float32)
    for tile, row in enumerate(tiles):
        # One loop for all six would have too many arrays for the compiler to vectorise it.
        for i in range(vectors.shape[1]):
            a, c, e = vectors[row - 1, i], vectors[row + 1, i], vectors[row + 3, i]
            spread[0, tile, i] = _4 * a - _5 * c + e
        for i in range(vectors.shape[1]):
            b, d, f = vectors[row, i], vectors[row + 2, i], vectors[row + 4, i]
            spread[5, tile, i] = _4 * b - _5 * d + f
        for i in range(vectors.shape[1]):
            even = vectors[row + 3, i] - _4 * vectors[row + 1, i]
            odd = vectors[row + 2, i] - _4 * vectors[row, i]
            spread[1, tile, i], spread[2, tile, i] = even + odd, even - odd
        for i in range(vectors.shape[1]):
            even = vectors[row + 3, i] - vectors[row + 1, i]
            odd = _2 * (vectors[row + 2, i] - vectors[row, i])
            spread[3, tile, i], spread[4, tile, i] = even + odd, even - odd
    return tiles, spread


@inlined
def _finish_tiles(
    products: Floats, tiles: Integers, bias: Floats, norm: Floats, vectors: Floats, width: int
) -> None:
    pieces = np.empty((TILE, 3 * width), np.float32)
    for tile, row in enumerate(tiles):
        for i in range(3 * width):
            a, b, c = products[0, tile, i], products[1, tile, i], products[2, tile, i]
            d, e, f = products[3, tile, i], products[4, tile, i], products[5, tile, i]
            even, odd = bias[i] + b + c, bias[i] + b - c
            pieces[0, i] = even + (d + e) + a
            pieces[1, i] = odd + _2 * (d - e)
            pieces[2, i] = even + _4 * (d + e)
            pieces[3, i] = odd + _8 * (d - e) + f
        for word in range(TILE):
            _add_maxout(pieces, word, norm, vectors, row + word, width)


@kernel
def finish_tiles(
    products: Floats, tiles: Integers, bias: Floats, norm: Floats, vectors: Floats
) -> None:
    """Turn each tile's six products into its four words' outputs, and add those to the rows."""
    if vectors.shape[1] == _USUAL_WIDTH:
        _finish_tiles(products, tiles, bias, norm, vectors, _USUAL_WIDTH)
    else:
        _finish_tiles(products, tiles, bias, norm, vectors, vectors.shape[1])
