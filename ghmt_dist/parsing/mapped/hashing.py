"""The hashes by which spaCy's weights and tables know a string."""

import numpy as np

from ghmt_dist.jit import Hashes, Integers, inlined, kernel

_U = np.uint64
_GUESSES = 4


def hash_strings(strings: list[str]) -> Hashes:
    """MurmurHash64A, with seed 1, of strings that hold no line break."""
    lines = ("\n".join(strings) + "\n").encode(errors="surrogatepass")
    hashes = np.empty(len(strings), _U)
    _hash_lines(np.frombuffer(lines, np.uint8), hashes)
    return hashes


@kernel
def _hash_lines(lines: "np.typing.NDArray[np.uint8]", hashes: Hashes) -> None:
    prime, shift = _U(0xC6A4A7935BD1E995), _U(47)
    start = 0
    for line in range(len(hashes)):
        end = start
        while lines[end] != 10:
            end += 1
        state = _U(1) ^ (_U(end - start) * prime)
        for block_start in range(start, end, 8):
            block = _U(0)
            for byte in range(min(8, end - block_start)):
                block |= _U(lines[block_start + byte]) << _U(8 * byte)
            if end - block_start >= 8:
                block *= prime
                block = (block ^ (block >> shift)) * prime
            state = (state ^ block) * prime
        state = (state ^ (state >> shift)) * prime
        hashes[line] = state ^ (state >> shift)
        start = end + 1


@inlined
def _avalanche(state: np.uint64) -> np.uint64:
    state = (state ^ (state >> _U(33))) * _U(0xFF51AFD7ED558CCD)
    state = (state ^ (state >> _U(33))) * _U(0xC4CEB9FE1A85EC53)
    return state ^ (state >> _U(33))


@kernel
def choose_rows(ids: Hashes, tables: Integers, rows: Integers) -> None:
    """The four rows that each of a word's ids takes in its table, by thinc's MurmurHash3.

    `tables` gives each table's seed, first row and size.
    """
    for word in range(len(ids)):
        for table in range(len(tables)):
            seed, first, size = _U(tables[table, 0]), _U(tables[table, 1]), _U(tables[table, 2])
            key = ids[word, table] * _U(0x87C37B91114253D5)
            key = ((key << _U(31)) | (key >> _U(33))) * _U(0x4CF5AD432745937F)
            high = seed ^ _U(8)
            low = (key ^ high) + high
            low, high = _avalanche(low), _avalanche(high + low)
            low += high
            high += low
            for quarter, bits in enumerate((low, low >> _U(32), high, high >> _U(32))):
                rows[word, 4 * table + quarter] = first + (bits & _U(0xFFFFFFFF)) % size


@kernel
def look_up(table: Hashes, keys: Hashes, defaults: Hashes) -> Hashes:
    """Values from a table of two rows: sorted hashes, and their values.

    Hashes are spread evenly, so a few guesses by interpolation come within a step or two of one.
    """
    found, last = defaults.copy(), table.shape[1] - 1
    for index, key in enumerate(keys):
        place = 0
        for _ in range(_GUESSES):
            distance = (float(key) - float(table[0, place])) * last / 2.0**64
            place = min(max(place + int(distance), 0), last)
        while place > 0 and table[0, place] > key:
            place -= 1
        while place < last and table[0, place] < key:
            place += 1
        if table[0, place] == key:
            found[index] = table[1, place]
    return found
