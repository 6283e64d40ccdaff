"""Interpolated modified Kneser-Ney estimation (Chen and Goodman 1998; Heafield et al. 2013)."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghmt_dist.pack.ngrams.model import BEGIN, END, UNKNOWN, Floats, Level, Model, unigrams

Integers = NDArray[np.int64]

_BREAK = -1
_BEGIN = 1
_USUAL_DISCOUNTS = np.array([0, 0.5, 1, 1.5])


class _Counts(NamedTuple):
    """The distinct n-grams of one length. `prefix` and `suffix` are rows of the length below."""

    place: Integers
    prefix: Integers
    suffix: Integers
    seen: Integers
    seen_first: Integers


def estimate(
    lines: Iterable[Sequence[str]],
    order: int,
    prune: Sequence[int] = (),
    vocabulary: Iterable[str] | None = None,
) -> Model:
    """A model of lines of words. A sentence brings its own BEGIN and END; a fragment has none.

    N-grams seen no more than `prune[n - 1]` times are left out; the numbers must not fall.
    Given a `vocabulary`, the model has just those words, and takes any other for UNKNOWN.
    """
    words, text = _numbered(lines, vocabulary)
    counts = _count(text, len(words), order)
    probabilities = [np.array([1 / (len(words) - 1)])]
    backoffs, kept = [], []
    for length, current in enumerate(counts, 1):
        adjusted = _adjusted(text, counts, length)
        threshold = prune[length - 1] if 1 < length <= len(prune) else -1
        kept.append(current.seen > threshold)
        own = (adjusted - _discounts(adjusted)[adjusted.clip(max=3)]) * kept[-1]
        lower = probabilities[-1]
        total = np.bincount(current.prefix, adjusted, len(lower)).clip(1)
        backoffs.append(1 - np.bincount(current.prefix, own, len(lower)) / total)
        backed_off = backoffs[-1][current.prefix] * lower[current.suffix]
        probabilities.append(own / total[current.prefix] + backed_off)
    probabilities[1][_BEGIN] = 0
    backoffs.append(np.ones(len(kept[-1])))
    levels = [Level(unigrams(len(words)), probabilities[1], backoffs[1])]
    for length, rows in enumerate(kept[1:], 2):
        grams = text[counts[length - 1].place[rows, None] + np.arange(length)]
        levels.append(Level(grams, probabilities[length][rows], backoffs[length][rows]))
    return Model(words, levels)


def _adjusted(text: NDArray[np.int32], counts: Sequence[_Counts], length: int) -> Integers:
    """Below the highest order an n-gram counts once for each word that it is seen after."""
    current = counts[length - 1]
    adjusted = current.seen.copy()
    if length < len(counts):
        opens_sentence = text[current.place] == _BEGIN
        first = np.where(opens_sentence, current.seen_first, current.seen_first.clip(max=1))
        adjusted = first + np.bincount(counts[length].suffix, minlength=len(first))
    if length == 1:
        adjusted[_BEGIN] = 0
    return adjusted


def _numbered(
    lines: Iterable[Sequence[str]], vocabulary: Iterable[str] | None
) -> tuple[list[str], NDArray[np.int32]]:
    """The vocabulary, and the lines as its indexes with a break before and after each."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    given = max(numbers[word] for word in (UNKNOWN, BEGIN, END, *(vocabulary or ()))) + 1
    stream = array("i", [_BREAK])
    for line in lines:
        stream.extend(map(numbers.__getitem__, line))
        stream.append(_BREAK)
    text = np.frombuffer(stream, np.int32)
    size = len(numbers) if vocabulary is None else given
    text[text >= size] = numbers[UNKNOWN]
    return list(numbers)[:size], text


def _count(text: NDArray[np.int32], size: int, order: int) -> list[_Counts]:
    places = np.flatnonzero(text != _BREAK)
    rows = text.astype(np.int64)  # at each place, the row of the n-gram that starts there
    counts = []
    for length in range(1, order + 1):
        if length == 1:
            place = np.zeros(size, np.int64)
            place[text[places]] = places
            prefix = suffix = np.zeros(size, np.int64)
        else:
            places = places[text[places + length - 1] != _BREAK]
            pairs = rows[places] * size + text[places + length - 1]
            distinct, inverse = np.unique(pairs, return_inverse=True)
            # Any of an n-gram's places will do, and asking for the first takes a slower sort.
            place = np.empty(len(distinct), np.int64)
            place[inverse] = places
            prefix, suffix = rows[place], rows[place + 1]
            rows[places] = inverse
        seen = np.bincount(rows[places], minlength=len(place))
        seen_first = np.bincount(rows[places[text[places - 1] == _BREAK]], minlength=len(place))
        counts.append(_Counts(place, prefix, suffix, seen, seen_first))
    return counts


def _discounts(adjusted: Integers) -> Floats:
    """What is taken off a count of 0, 1, 2 and more. A small text gets the usual values."""
    having = np.bincount(adjusted.clip(max=5), minlength=5)[1:5]
    if not having.all():
        return _USUAL_DISCOUNTS
    sizes = np.arange(1, 4)
    share = having[0] / (having[0] + 2 * having[1])
    discounts = sizes - (sizes + 1) * share * having[1:] / having[:3]
    return np.append(0, discounts) if (discounts > 0).all() else _USUAL_DISCOUNTS
