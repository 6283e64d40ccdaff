"""Score a text by py3langid's naive Bayes model of byte n-grams.

The library's own loop is interpreted, keeps a private table in each process, and leaves its sums to
BLAS, which rounds them in each kind of CPU's own way.
"""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ghmt_dist.jit import Floats, kernel

Table = NDArray[Any]

#: The value of each half-precision number, by its bits. Numba has no such type.
_HALVES = np.arange(2**16, dtype=np.uint16).view(np.float16).astype(np.float32)


class Ngrams:
    def __init__(self, arrays: Sequence[Table]) -> None:
        weights, priors, labels, *automaton = arrays
        self.languages: list[str] = list(dict.fromkeys(labels.tolist()))
        # A language may have a label for each of its scripts.
        languages = np.array([self.languages.index(label) for label in labels.tolist()])
        self._model = (*automaton, weights.view(np.uint16), _HALVES, priors, languages)
        self.scores("")  # Numba loads a kernel at its first call.

    def scores(self, text: str) -> NDArray[np.float64]:
        """The log-likelihood of each of the `languages`."""
        encoded = unicodedata.normalize("NFC", text).encode(errors="surrogatepass")
        return _scores(np.frombuffer(encoded, np.uint8), *self._model)


@kernel
def _scores(
    text: Table,
    moves: Table,
    rows: Table,
    features: Table,
    weights: Table,
    halves: Floats,
    priors: Floats,
    languages: Table,
) -> NDArray[np.float64]:
    """An automaton finds the n-grams. One that is found k times counts log(1 + k) times."""
    counts, by_label, state = np.zeros(len(weights), np.uint16), priors.astype(np.float64), 0
    for byte in text:
        state = moves[256 * np.int64(rows[state]) + byte]
        feature = features[state]
        if feature >= 0:
            counts[feature] += 1
            step = np.log(1 + 1 / counts[feature])
            for label in range(len(by_label)):
                by_label[label] += step * halves[weights[feature, label]]
    best = np.full(languages.max() + 1, -np.inf)
    for label, language in enumerate(languages):
        best[language] = max(best[language], by_label[label])
    return best
