"""sacrebleu's BLEU, chrF and TER, as counts for each line that add up over a corpus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import sacrebleu
from numpy.typing import NDArray

from ghmt_dist.experiments.ngrams import matches, of_characters, of_words

Counts = NDArray[np.float64]
#: For each line, its hypotheses or its references.
Groups = Sequence[Sequence[str]]

_WORD_ORDER = 4
_CHARACTER_ORDER = 6
_TINY = 1e-9
_tokenizer = sacrebleu.BLEU().tokenizer


@dataclass(frozen=True)
class Metric:
    label: str
    #: One row for each hypothesis, given the hypotheses and the references of some lines.
    count: Callable[[Groups, Groups], Counts]
    #: The score of a row of counts, or of the sum of many.
    score: Callable[[Counts], float]
    #: sacrebleu's class for the metric.
    scorer: Callable[..., Any]

    def signature(self, references: int) -> str:
        return str(self.scorer(references=[[""]] * references).get_signature())


def tokens(line: str) -> list[str]:
    # No rule of 13a looks past white space, and word by word its cache nearly always answers.
    return " ".join(map(_tokenizer, line.split())).split()


def bleu_counts(
    hypotheses: Groups, references: Groups, split: Callable[[str], list[str]] = tokens
) -> Counts:
    """Columns: length, the nearest reference's length, matches by order, n-grams by order."""
    numbers: dict[str, int] = {}
    said = of_words([split(line) for line in chain.from_iterable(hypotheses)], numbers)
    wanted = of_words([split(line) for line in chain.from_iterable(references)], numbers)
    sizes = np.array([len(group) for group in hypotheses])
    length = said.ngrams(1)
    lengths = np.sort(wanted.ngrams(1).reshape(len(sizes), -1)).repeat(sizes, axis=0)
    nearest = np.take_along_axis(lengths, abs(lengths - length).argmin(1, keepdims=True), 1)
    found = matches(said, sizes, wanted, _WORD_ORDER)
    return np.hstack([length, nearest, found, said.ngrams(_WORD_ORDER)], dtype=np.float64)


def chrf_counts(hypotheses: Groups, references: Groups) -> Counts:
    """Columns, for each order in turn: n-grams, the best reference's n-grams, matches."""
    said = of_characters(list(chain.from_iterable(hypotheses)))
    sizes = np.array([len(group) for group in hypotheses])
    by_reference = []
    for lines in zip(*references, strict=True):
        wanted = of_characters(lines)
        possible = wanted.ngrams(_CHARACTER_ORDER).repeat(sizes, axis=0)
        offered = said.ngrams(_CHARACTER_ORDER) * (possible > 0)
        found = matches(said, sizes, wanted, _CHARACTER_ORDER)
        by_reference.append(np.dstack([offered, possible, found]).reshape(len(found), -1))
    counts = np.array(by_reference, np.float64)
    best: Counts = counts[chrf_of(counts).argmax(0), np.arange(counts.shape[1])]
    return best


def ter_counts(hypotheses: Groups, references: Groups) -> Counts:
    """Columns: edits, the references' mean length."""
    scorer = sacrebleu.TER()
    scores = [
        scorer.sentence_score(line, wanted)
        for group, wanted in zip(hypotheses, references, strict=True)
        for line in group
    ]
    return np.array([(score.num_edits, score.ref_length) for score in scores], np.float64)


def bleu_score(totals: Counts) -> float:
    length, nearest, *ngrams = map(int, totals)
    found, offered = ngrams[:_WORD_ORDER], ngrams[_WORD_ORDER:]
    return float(sacrebleu.BLEU.compute_bleu(found, offered, length, nearest, "exp").score)


def chrf_score(totals: Counts) -> float:
    """sacrebleu has no public way from counts to chrF or to TER, so these formulas are ours."""
    return float(chrf_of(totals))


def ter_score(totals: Counts) -> float:
    edits, length = totals
    return float(100 * (edits / length if length else min(edits, 1)))


def bleu_of(totals: Counts) -> Counts:
    """Unsmoothed BLEU for many rows of totals at once."""
    found, offered = totals[..., 2 : 2 + _WORD_ORDER], totals[..., 2 + _WORD_ORDER :]
    precision = np.log((found + _TINY) / np.maximum(offered, 1)).mean(-1)
    brevity = np.minimum(1 - totals[..., 1] / (totals[..., 0] + _TINY), 0)
    scores: Counts = 100 * np.exp(precision + brevity)
    return scores


def chrf_of(totals: Counts) -> Counts:
    """chrF for many rows of totals at once."""
    offered, possible, found = totals[..., 0::3], totals[..., 1::3], totals[..., 2::3]
    orders = np.maximum((offered > 0).sum(-1), 1)
    precision = (found / np.maximum(offered, 1)).sum(-1) / orders
    recall = (found / np.maximum(possible, 1)).sum(-1) / orders
    scores: Counts = 500 * precision * recall / np.maximum(4 * precision + recall, _TINY)
    return scores


BLEU = Metric("BLEU", bleu_counts, bleu_score, sacrebleu.BLEU)
CHRF = Metric("chrF", chrf_counts, chrf_score, sacrebleu.CHRF)
TER = Metric("TER", ter_counts, ter_score, sacrebleu.TER)
METRICS = {"bleu": BLEU, "chrf": CHRF, "ter": TER}
