"""Confidence intervals and paired tests by bootstrap resampling (Koehn 2004).

The draws and the formulas are those of `sacrebleu --paired-bs`, which holds all resamples in
memory at once. Here they are drawn a few at a time.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sacrebleu.significance import estimate_ci

from ghmt_dist.experiments.metrics import Counts, Metric

RESAMPLES = 1000
SEED = 12345
#: Past this many lines, several share a row and are drawn together, which bounds the memory.
MOST_ROWS = 50_000
_DRAWN_AT_ONCE = 20


@dataclass(frozen=True)
class Estimate:
    score: float
    #: Half the width of the 95% interval.
    ci: float
    #: The chance of so large a difference from the baseline if there were none.
    p: float | None
    #: Half the width of the 95% interval of that difference, on the same resampled lines.
    difference_ci: float | None


class Tally:
    """One system's counts under one metric."""

    def __init__(self) -> None:
        self._rows = np.zeros((0, 0))
        self.lines = 0

    def add(self, counts: Counts) -> None:
        if not self.lines:
            self._rows = np.zeros((MOST_ROWS, counts.shape[1]))
        np.add.at(self._rows, (self.lines + np.arange(len(counts))) % MOST_ROWS, counts)
        self.lines += len(counts)

    @property
    def rows(self) -> Counts:
        return self._rows[: self.lines]


def estimates(metric: Metric, tallies: Sequence[Tally]) -> list[Estimate]:
    """Each system's score, interval and p-value against the first."""
    scores = [metric.score(tally.rows.sum(0)) for tally in tallies]
    samples = [
        np.array([metric.score(totals) for totals in resampled]) for resampled in _resample(tallies)
    ]
    results = [Estimate(scores[0], float(estimate_ci(samples[0])[1]), None, None)]
    for score, sample in zip(scores[1:], samples[1:], strict=True):
        gaps = abs(sample - samples[0])
        larger = np.count_nonzero(gaps - gaps.mean() > abs(score - scores[0]))
        # sacrebleu's formula calls a system significantly different from itself.
        p = (int(larger) + 1) / (len(gaps) + 1) if gaps.any() else 1.0
        difference_ci = float(estimate_ci(sample - samples[0])[1])
        results.append(Estimate(score, float(estimate_ci(sample)[1]), p, difference_ci))
    return results


def _resample(tallies: Sequence[Tally]) -> list[Counts]:
    rows = np.hstack([tally.rows for tally in tallies])
    generator = np.random.default_rng(SEED)
    totals = []
    for _ in range(RESAMPLES // _DRAWN_AT_ONCE):
        draws = generator.choice(len(rows), size=(_DRAWN_AT_ONCE, len(rows)))
        totals.append(np.array([np.bincount(draw, minlength=len(rows)) for draw in draws]) @ rows)
    return np.hsplit(np.vstack(totals), len(tallies))
