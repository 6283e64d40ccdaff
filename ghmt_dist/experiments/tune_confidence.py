"""Fitting `confidence`: a logistic regression of each line's chrF on the line's figures."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ghmt_dist.confidence import FIGURES, confidence_coefficients
from ghmt_dist.experiments.mert import Floats
from ghmt_dist.experiments.metrics import CHRF
from ghmt_dist.experiments.tune import DevSet
from ghmt_dist.translator import Translator

#: The starting coefficients count as this many lines, so that a small set moves them little.
_PRIOR_LINES = 30.0
#: Of a figure that hardly varies in the lines, as if it varied so much.
_LEAST_SPREAD = 0.03
_STEPS = 12
_DECIMALS = 4


@dataclass(frozen=True)
class Fit:
    coefficients: dict[str, float]
    lines: int
    #: Spearman's, with sentence chrF, on the lines that were fitted.
    correlation: float

    def __str__(self) -> str:
        return f"Confidence: Spearman {self.correlation:.2f} with chrF on {self.lines:,} lines"


def fit_confidence(translator: Translator, sets: Sequence[DevSet]) -> Fit:
    start = confidence_coefficients(translator.settings.confidence)
    figures, quality, origins = _measure(translator, sets)
    if not len(quality):
        return Fit(start, 0, 0.0)
    # Some sets' references are freer than others'. An offset for each keeps that out of the model.
    offsets = np.eye(len(sets))[origins]
    first = np.array([*start.values(), *[0.0] * len(sets)])
    fitted = _regress(np.hstack([figures, offsets]), quality, first)[: len(start)].round(_DECIMALS)
    named = dict(zip(FIGURES, fitted.tolist(), strict=True))
    return Fit(named, len(quality), spearman(figures @ fitted, quality))


def spearman(one: Floats, other: Floats) -> float:
    """The correlation of the ranks, or 0 if either side is constant."""
    a, b = _centred_ranks(one), _centred_ranks(other)
    return float(a @ b / (np.sqrt((a @ a) * (b @ b)) or 1.0))


def _centred_ranks(values: Floats) -> Floats:
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = (counts.cumsum() - counts / 2)[inverse] - len(values) / 2
    return ranks


def _measure(translator: Translator, sets: Sequence[DevSet]) -> tuple[Floats, Floats, list[int]]:
    """The figures of each line that the model speaks for, its chrF from 0 to 1, and its set."""
    figures: list[list[float]] = []
    quality: list[float] = []
    origins: list[int] = []
    for number, dev in enumerate(sets):
        for line, references in zip(dev.lines, dev.references, strict=True):
            [result] = translator.generate([line])
            evidence = translator.stages.evidence
            if result.status == "ok" and evidence.length:
                figures.append(evidence.figures(result.stats))
                quality.append(CHRF.score(CHRF.count([[result.text]], [references])[0]) / 100)
                origins.append(number)
    return np.array(figures), np.array(quality), origins


def _regress(figures: Floats, quality: Floats, start: Floats) -> Floats:
    """Minimise the cross-entropy, with a ridge towards `start`.

    The logistic's slope is at most 1/4, and steps that assume so cannot overshoot.
    """
    ridge = _PRIOR_LINES / 4 * np.maximum(figures.std(0), _LEAST_SPREAD) ** 2
    curvature = figures.T @ figures / 4 + np.diag(ridge)
    fitted = start.copy()
    for _ in range(_STEPS):
        predicted = (1 + np.tanh(figures @ fitted / 2)) / 2
        slope = figures.T @ (quality - predicted) - ridge * (fitted - start)
        fitted += np.linalg.solve(curvature, slope)
    return fitted
