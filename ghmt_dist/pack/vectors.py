"""The `vectors` part: pretrained English word vectors, in bytes, for choosing among senses.

Every product of matrices here is of whole numbers that a float holds exactly. The order of its
sums then makes no difference, and every machine builds the same table.
"""

from pathlib import Path

import numpy as np
import wordfreq
from numpy.typing import NDArray
from spacy.strings import StringStore
from spacy.vectors import Vectors

from ghmt_dist.generation.context import FULL_WEIGHT, UNIT
from ghmt_dist.pack.exerge.dependencies import read_arcs
from ghmt_dist.tables import write_table

Matrix = NDArray[np.float64]

_WORDS = 60_000
#: The words by which the space is measured: not the function words, and not the long tail.
_TYPICAL = slice(100, 20_000)
#: On the Zipf scale, a word this common tells nothing of a topic, and one this rare counts in full.
_COMMON, _RARE = 6.3, 4.3
_GRAIN = 2.0**16
_ITERATIONS = 25


def build_vectors(into: Path, spacy_model_folder: Path, dependencies: Path) -> None:
    words, vectors = _commonest(spacy_model_folder)
    weights = np.array([_weight(word) for word in words])
    table = reduced(vectors, _uses(words, dependencies) * weights)
    np.save(into / "vectors.npy", table)
    rows = {word: f"{row} {weights[row]}" for row, word in enumerate(words)}
    write_table(into / "words.lmdb", rows)


def reduced(vectors: Matrix, uses: NDArray[np.int64]) -> NDArray[np.int8]:
    """Vectors whose product says how much more two words go together than each does with any text.

    The broadest directions, such as frequency and register, are damped by the covariance's fourth
    root. The origin is the mean of running text. Lengths are kept: a vague word has a short vector.
    """
    fixed = np.rint(vectors * 1024)
    typical = fixed[_TYPICAL] - np.rint(fixed[_TYPICAL].mean(axis=0))
    damping = _roots(_roots(typical.T @ typical)[0])[1]
    damped = np.rint(fixed @ np.rint(damping * _GRAIN) / _GRAIN).astype(np.int64)
    damped -= uses @ damped // uses.sum()
    length = np.median(np.sqrt((damped[_TYPICAL] ** 2).sum(axis=1)))
    table: NDArray[np.int8] = np.rint(damped * (UNIT / length)).clip(-127, 127).astype(np.int8)
    return table


def _roots(matrix: Matrix) -> tuple[Matrix, Matrix]:
    """A square root and its inverse, each up to a factor, by the Newton-Schulz iteration."""
    identity = np.eye(len(matrix))
    root, inverse = matrix / np.abs(matrix).sum(axis=0).max(), identity
    for _ in range(_ITERATIONS):
        step = (3 * identity - _product(inverse, root)) / 2
        root, inverse = _product(root, step), _product(step, inverse)
    return np.rint(root * _GRAIN), inverse


def _product(left: Matrix, right: Matrix) -> Matrix:
    product: Matrix = np.rint(left * _GRAIN) @ np.rint(right * _GRAIN) / _GRAIN**2
    return product


def _commonest(model: Path) -> tuple[list[str], Matrix]:
    """The commonest English words that the model has, in order, and their vectors."""
    vectors = Vectors().from_disk(model / "vocab")
    keys = StringStore()
    rows = {word: vectors.key2row.get(keys[word]) for word in wordfreq.iter_wordlist("en")}
    words = [w for w, row in rows.items() if row is not None and w.isascii() and w.isalpha()]
    del words[_WORDS:]
    return words, vectors.data[[rows[word] for word in words]].astype(np.float64)


def _weight(word: str) -> int:
    rarity = (_COMMON - wordfreq.zipf_frequency(word, "en")) / (_COMMON - _RARE)
    return round(FULL_WEIGHT * min(max(rarity, 0.0), 1.0))


def _uses(words: list[str], dependencies: Path) -> NDArray[np.int64]:
    """How often each word is a head or a dependent in the parsed English text."""
    uses = dict.fromkeys(words, 0)
    for head, relation, dependent, count in read_arcs(dependencies):
        for word in (head, dependent):
            if relation != "prep" and word in uses:
                uses[word] += count
    return np.array(list(uses.values()), np.int64)
