"""Tuning the feature weights: decode, merge the n-best lists, optimise, and decode again."""

from array import array
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from statistics import fmean, harmonic_mean

import numpy as np
from numpy.typing import NDArray

from ghmt_dist.experiments.mert import BLEU_COLUMNS, Floats, Lists, Objective, optimise
from ghmt_dist.experiments.metrics import BLEU, CHRF, Groups
from ghmt_dist.experiments.tuning_options import TuningOptions
from ghmt_dist.parsing.lines import ParsedLine
from ghmt_dist.results import Candidate, Translation
from ghmt_dist.settings import unknown_name
from ghmt_dist.translator import Translator

#: Every line's candidates stay in memory, at about 100 kB a line.
MOST_LINES = 50_000
_BATCH = 100
_DECIMALS = 3


@dataclass(frozen=True)
class DevSet:
    lines: Sequence[ParsedLine]
    references: Groups


@dataclass(frozen=True)
class Round:
    """Some weights and what they really gave. Scores are listed by set."""

    number: int
    weights: dict[str, float]
    bleu: list[float]
    chrf: list[float]
    length_ratio: list[float]
    objective: float
    #: Lines that fell back or were rejected, and so say little about the weights.
    failures: int

    def __str__(self) -> str:
        def mean(scores: list[float], form: str) -> str:
            by_set = " ".join(format(score, form) for score in scores)
            return f"{fmean(scores):{form}} ({by_set})" if len(scores) > 1 else by_set

        return (
            f"Round {self.number}: objective {self.objective:.2f}, BLEU {mean(self.bleu, '.2f')},"
            f" chrF {mean(self.chrf, '.2f')}, length ratio {mean(self.length_ratio, '.3f')}"
            + (f"; {self.failures:,} lines fell back or were rejected" if self.failures else "")
        )


def tune(
    translator: Translator,
    sets: Sequence[DevSet],
    options: TuningOptions,
    on_round: Callable[[Round], object] = lambda _: None,
) -> Round:
    """The best round. Round 0 has the translator's own weights, so the result is never worse."""
    names = list(translator.weights)
    weights = np.array(list(translator.weights.values()), np.float64)
    free = _free(names, options.fixed)
    pools = [_Pool(dev, names) for dev in sets]
    generator = np.random.default_rng(options.seed)
    rounds: list[Round] = []
    for number in range(options.rounds + 1):
        is_last = number == options.rounds
        named = dict(zip(names, weights.tolist(), strict=True))
        if any(named == earlier.weights for earlier in rounds):
            break
        changes = {"weights": named, "nbest": 1 if is_last else options.nbest}
        trial = translator.with_settings(translator.settings.updated(changes))
        totals = [pool.decode(trial) for pool in pools]
        if not rounds:
            objective = _objective(weights, totals, sets, options)
        failures = sum(pool.failures for pool in pools)
        rounds.append(_round(number, named, totals, objective, failures))
        on_round(rounds[-1])
        best = max(rounds, key=lambda each: each.objective)
        if not is_last:
            # Lists that hold a bad round's candidates know better than to lead there again.
            weights = np.array(list(best.weights.values()))
            found = optimise([pool.lists() for pool in pools], objective, weights, free, generator)
            weights = np.where(found == weights, weights, found.round(_DECIMALS))
    return best


def _free(names: list[str], fixed: Collection[str]) -> NDArray[np.bool_]:
    for name in fixed:
        if name not in names:
            raise unknown_name("feature", name, names)
    # The search's thresholds are in the language model's units, so its weight sets the scale.
    return np.array([name != "lm" and name not in fixed for name in names])


def _objective(
    start: Floats, totals: list[Floats], sets: Sequence[DevSet], options: TuningOptions
) -> Objective:
    # The pull is a prior: it counts for less as the evidence grows.
    evidence = len(sets) * harmonic_mean([len(dev.lines) for dev in sets])
    ratio = fmean(each[0] / max(each[1], 1) for each in totals)
    least = min(ratio, 1.0) if options.min_ratio is None else options.min_ratio
    return Objective(start, options.pull / evidence, options.chrf_share, least)


def _counts(hypotheses: Groups, references: Groups) -> Floats:
    return np.hstack([BLEU.count(hypotheses, references), CHRF.count(hypotheses, references)])


def _round(
    number: int,
    weights: dict[str, float],
    totals: list[Floats],
    objective: Objective,
    failures: int,
) -> Round:
    terms = objective.terms(np.array(totals))
    return Round(
        number,
        weights,
        bleu=[BLEU.score(each[:BLEU_COLUMNS]) for each in totals],
        chrf=[CHRF.score(each[BLEU_COLUMNS:]) for each in totals],
        length_ratio=terms[:, 1].tolist(),
        objective=float(objective.value(terms.mean(0), np.array(list(weights.values())))),
        failures=failures,
    )


class _Pool:
    """Every distinct candidate that any round has found for a set's lines."""

    def __init__(self, dev: DevSet, names: list[str]) -> None:
        #: In the last decoding.
        self.failures = 0
        self._dev = dev
        self._columns = {name: column for column, name in enumerate(names)}
        self._seen: list[set[int]] = [set() for _ in dev.lines]
        self._blocks: list[tuple[NDArray[np.int64], NDArray[np.float32], NDArray[np.float32]]] = []

    def decode(self, translator: Translator) -> Floats:
        """The total counts of this translator's translations. Its n-best lists join the pool."""
        best: list[list[str]] = []
        self.failures = 0
        for first in range(0, len(self._dev.lines), _BATCH):
            rows = slice(first, first + _BATCH)
            results = translator.generate(self._dev.lines[rows])
            best += [[result.text] for result in results]
            self.failures += sum(result.status in ("fallback", "rejected") for result in results)
            self._add(rows, results)
        totals: Floats = _counts(best, self._dev.references).sum(0)
        return totals

    def lists(self) -> Lists:
        lines, features, counts = (np.concatenate(part) for part in zip(*self._blocks, strict=True))
        order = lines.argsort(kind="stable")
        bounds = np.cumsum([0, *np.bincount(lines)])
        return Lists(np.asfortranarray(features[order]), counts[order], bounds)

    def _add(self, rows: slice, results: list[Translation]) -> None:
        texts: list[list[str]] = []
        vectors: list[bytes] = []
        for result, seen in zip(results, self._seen[rows], strict=True):
            texts.append([])
            # A rejected line has no list, but its reference still counts.
            for candidate in result.nbest or [Candidate(result.text, 0.0, {})]:
                # Features tell candidates apart: no weights could part two with the same.
                vector = self._vector(candidate)
                if hash(vector) not in seen:
                    seen.add(hash(vector))
                    vectors.append(vector)
                    texts[-1].append(candidate.text)
        if vectors:
            lines = rows.start + np.arange(len(texts)).repeat([len(each) for each in texts])
            features = np.frombuffer(b"".join(vectors), np.float32).reshape(len(vectors), -1)
            counts = _counts(texts, self._dev.references[rows]).astype(np.float32)
            self._blocks.append((lines, features, counts))

    def _vector(self, candidate: Candidate) -> bytes:
        vector = array("f", bytes(4 * len(self._columns)))
        for name, value in candidate.features.items():
            vector[self._columns[name]] = value
        return vector.tobytes()
