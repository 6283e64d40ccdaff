"""The table of word vectors."""

import numpy as np
import pytest

from ghmt_dist.generation.context import UNIT
from ghmt_dist.pack.vectors import reduced


@pytest.fixture(scope="module")
def vectors():
    """Off centre, and 4 times as wide in one direction as in the others."""
    return np.random.default_rng(0).normal(0.3, 0.1, (3000, 300)) * [4, *[1] * 299]


def test_vectors_are_centred_on_the_words_in_use_and_damped(vectors):
    uses = np.array([1] * 10 + [0] * 2990)
    table = reduced(vectors, uses)
    assert np.abs(table[:10].mean(axis=0)).max() < 1
    assert np.median(np.linalg.norm(table, axis=1)) == pytest.approx(UNIT, rel=0.02)
    assert table[:, 0].std() / table[:, 1].std() == pytest.approx(2, rel=0.1)


def test_the_order_of_sums_changes_no_byte(vectors):
    """Each CPU's matrix library adds in an order of its own, as a shuffle makes this one do."""
    uses, order = np.arange(3000), np.random.default_rng(1).permutation(300)
    assert (reduced(vectors[:, order], uses) == reduced(vectors, uses)[:, order]).all()
