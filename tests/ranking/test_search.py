import itertools
import random

import pytest

from ghmt_dist.ranking.forest import Choice, Leaf, Sequence, Words, pack
from ghmt_dist.ranking.search import Search
from ghmt_dist.tree import Affinity

WORDS = [
    "the",
    "a",
    "house",
    "of",
    "in",
    "white",
    "is",
    "said",
    "that",
    "he",
    "zzyzx",
    "",
    "of the",
]


@pytest.fixture(scope="module")
def model(translator):
    return translator.stages.model


def random_forest(rng, depth, shared):
    if shared and rng.random() < 0.3:
        return rng.choice(shared)
    if depth == 0 or rng.random() < 0.2:
        words = Words(rng.choice(WORDS), (("noun_rank", rng.random()),))
        return Leaf(words, affinity=Affinity(-rng.random(), rng.uniform(-1, 1), rng.random() < 0.5))
    children = [random_forest(rng, depth - 1, shared) for _ in range(rng.randint(1, 3))]
    shared.append(rng.choice([Sequence, Choice])(children))
    return shared[-1]


def small_forests(count):
    rng = random.Random(1)
    forests = (random_forest(rng, 4, []) for _ in itertools.count())
    return itertools.islice((forest for forest in forests if 2 < forest.paths < 400), count)


def score(model, path):
    for leaf in path:
        model.prepare(leaf.words)
    return sum(model.weights[name] * value for name, value in model.features(path).items())


def text(path):
    return " ".join(leaf.words.text for leaf in path if leaf.words.text)


def nested(depth):
    """Each level says the one below twice, so that unpacking it doubles with each."""
    forest = Choice([Leaf(Words("house")), Leaf(Words("home"))])
    for _ in range(depth):
        before = Sequence([Leaf(Words("the")), forest])
        forest = Choice([before, Sequence([forest, Leaf(Words("of"))])])
    return forest


def test_a_wide_beam_finds_what_brute_force_finds(model, all_paths):
    for forest in [*small_forests(150), nested(7)]:
        paths = all_paths(forest)
        assert len(paths) == forest.paths
        ((found, path),) = Search(model, 2000, 1).best(forest)
        assert found == pytest.approx(max(score(model, path) for path in paths), abs=1e-4)
        assert found == pytest.approx(score(model, path), abs=1e-4)


def test_the_n_best_are_brute_forces_n_best(model, all_paths):
    for forest in small_forests(300):
        if forest.unpacked <= 3 * forest.nodes and forest.unpacked < 30:
            expected = sorted((score(model, path) for path in all_paths(forest)), reverse=True)
            found = Search(model, 2000, 10).best(forest)
            assert [value for value, _ in found] == pytest.approx(expected[:10], abs=1e-4)
            assert [score(model, path) for _, path in found] == pytest.approx(
                expected[:10], abs=1e-4
            )


def test_a_paths_lm_feature_is_kenlms_score_of_its_string(model):
    for forest in small_forests(50):
        for _, path in Search(model, 5, 3).best(forest):
            assert model.features(path)["lm"] == pytest.approx(
                model.lm.kenlm.score(text(path)), abs=1e-3
            )


def test_deeply_nested_sharing_is_searched_without_unpacking(model):
    forest = nested(60)
    assert forest.unpacked > 1e18
    ((_, path),) = Search(model, 5, 1).best(forest)
    assert len(path) == 61


def test_packing_says_a_shared_start_and_end_once(all_paths):
    start, one, other, end = (Leaf(Words(word)) for word in ("the", "big", "large", "house"))
    packed = Sequence(pack([[start, one, end], [start, other, end], [start, end]]))
    assert [text(path) for path in all_paths(packed)] == [
        "the big house",
        "the large house",
        "the house",
    ]
    assert start.parents == end.parents == 1
