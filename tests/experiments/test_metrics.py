import random

import numpy as np
import pytest
import sacrebleu

from ghmt_dist.experiments import bootstrap
from ghmt_dist.experiments.bootstrap import Tally, estimates
from ghmt_dist.experiments.metrics import BLEU, CHRF, METRICS, bleu_of, chrf_of

PIECES = [
    *["the", "cat", "a", "The", "sat", "on", "1", "20", "é", "😀", "&amp;", "&quot;", "<skipped>"],
    *".,.,-'\"($",
    *[" "] * 14,
    *"\t\u00a0\u2028",
]


def random_line(generator):
    return "".join(generator.choices(PIECES, k=generator.choice([0, 1, 3, 30, 60])))


@pytest.mark.parametrize("references", [1, 3])
@pytest.mark.parametrize("name", METRICS)
def test_lines_and_their_sum_score_as_in_sacrebleu(name, references):
    generator = random.Random(1)
    metric = METRICS[name]
    said = [[random_line(generator) for _ in range(generator.randrange(4))] for _ in range(150)]
    wanted = [[random_line(generator) for _ in range(references)] for _ in said]
    pairs = [(line, lines) for group, lines in zip(said, wanted, strict=True) for line in group]
    scorer, counts = metric.scorer(), metric.count(said, wanted)
    expected = [scorer.corpus_score([line], [[each] for each in lines]) for line, lines in pairs]
    assert list(map(metric.score, counts)) == pytest.approx([e.score for e in expected], abs=1e-9)
    lines, groups = zip(*pairs, strict=True)
    whole = scorer.corpus_score(lines, list(zip(*groups, strict=True)))
    assert metric.score(counts.sum(0)) == pytest.approx(whole.score, abs=1e-9)
    assert metric.signature(references) == str(scorer.get_signature())
    if metric is BLEU:
        assert counts.tolist() == [[e.sys_len, e.ref_len, *e.counts, *e.totals] for e in expected]


@pytest.mark.parametrize(
    ("metric", "formula", "theirs"),
    [(BLEU, bleu_of, sacrebleu.corpus_bleu), (CHRF, chrf_of, sacrebleu.corpus_chrf)],
)
def test_formulas_for_many_rows_are_sacrebleus(metric, formula, theirs):
    wanted = [["the cat sat on the mat today"]]
    said = ["the cat sat on the mat", "the cat sat on a mat today , I think", "", *wanted[0]]
    expected = [theirs([line], wanted).score for line in said]
    assert formula(metric.count([said], wanted)) == pytest.approx(expected, abs=1e-6)


def tally_of(counts):
    tally = Tally()
    for batch in np.array_split(counts, 7):
        tally.add(batch)
    return tally


def random_counts(seed, lines=4000):
    generator = random.Random(seed)
    said, wanted = ([[random_line(generator)] for _ in range(lines)] for _ in range(2))
    return CHRF.count(said, wanted)


def test_a_system_does_not_differ_from_itself():
    tally = tally_of(random_counts(1, 50))
    assert estimates(CHRF, [tally, tally])[1].p == 1


def test_lines_that_share_rows_keep_their_score_and_about_their_interval(monkeypatch):
    counts = random_counts(1)
    [apart] = estimates(CHRF, [tally_of(counts)])
    monkeypatch.setattr(bootstrap, "MOST_ROWS", 500)
    tally = tally_of(counts)
    [shared] = estimates(CHRF, [tally])
    assert len(tally.rows) == 500
    assert shared.score == apart.score
    assert shared.ci == pytest.approx(apart.ci, rel=0.15)
