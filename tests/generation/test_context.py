"""Senses chosen by the other words of a sentence."""

import numpy as np
import pytest

from ghmt_dist.experiments.explain.explanation import Explanation
from ghmt_dist.features import feature_weights
from ghmt_dist.generation.context import Context
from ghmt_dist.generation.similarity import compare
from ghmt_dist.translator import Translator
from ghmt_dist.tree import Gloss, Node, Pos

SAW = "El carpintero cortó la tabla con una sierra."
FEATURES = {"noun_context", "other_context", "out_of_context"}


@pytest.fixture(scope="module")
def fit(pack):
    """The fit of a gloss of the first word. A word is written as its glosses: `bank/bench`."""
    context = Context(pack.root / "vectors", feature_weights({}))

    def fit_of(gloss, *words):
        nodes = [Node(word, word, Pos.NOUN, position) for position, word in enumerate(words)]
        for node in nodes:
            node.glosses = [Gloss(text, Pos.NOUN) for text in node.word.split("/")]
        context.read([nodes])
        return context.senses(0).fit(Gloss(gloss, Pos.NOUN))

    return fit_of


@pytest.mark.parametrize(
    ("word", "later", "suits", "does_not"),
    [
        ("entry/ticket", "ticket", "sell", "diary"),
        ("bank/bench", "bench", "sit", "loan"),
        ("enrollment/license plate", "license plate", "truck", "university"),
        ("hope/wait", "wait for", "queue", "faith"),
    ],
)
def test_a_gloss_leads_beside_the_words_of_its_sense(fit, word, later, suits, does_not):
    assert fit(later, word, suits) > 0 > fit(later, word, does_not)


def test_a_word_is_not_its_own_context(fit):
    assert fit("bench", "bank/bench") == fit("bench", "bank/bench", "bank/bench") == 0


def test_a_word_without_a_vector_says_nothing(fit):
    assert fit("zzqx", "bank/zzqx", "loan") == fit("bank", "zzqx/bank", "loan") == 0
    assert fit("bench", "bank/bench", "sit", "zzqx") == fit("bench", "bank/bench", "sit")


def test_the_kernel_follows_its_formula():
    table = np.random.default_rng(0).integers(-127, 128, (5, 300), np.int8)
    packed = np.array([2, 0, -1, 40, 2, 1, 2, 10, 1, 3, -1, 64, 1, 4, -1, 16], np.int32)
    vectors = table.astype(float)
    first, second = vectors[0], (vectors[1] + vectors[2]) * 2 / 3
    others = (64 * vectors[3] + 16 * vectors[4]) / (64 + 16 + 20)
    distance = 1 - first @ second / np.linalg.norm(first) / np.linalg.norm(second)
    expected = [0, distance * (second - first) @ others, 0, 0]
    assert compare(table, packed, 20).tolist() == pytest.approx(expected)


def test_context_is_a_feature_of_structural_ngrams(translator_for):
    [on] = translator_for("es", nbest=5).translate([SAW])
    [off] = translator_for("es", nbest=5, structural_ngrams=False).translate([SAW])
    assert "a saw" in on.text
    assert on.nbest[0].features["noun_context"] > 0
    assert "a saw" not in off.text
    assert not any(FEATURES & candidate.features.keys() for candidate in off.nbest)


def test_explain_names_the_feature_by_which_a_sense_lost():
    translator = Translator("es", weights={"noun_context": 0.01, "noun_rank": 0.0})
    explanation = Explanation(translator, SAW)
    rival = "a mountain range" if "a saw" in explanation.translation.text else "a saw"
    told = explanation.wanted(rival)
    assert "noun_context" in "\n".join(told)


def test_no_row_is_another_rows_context(translator):
    line = "Vimos una sierra."
    [alone] = translator.translate([line])
    _, beside, _ = translator.translate([SAW, line, SAW])
    assert (beside.text, beside.stats.score) == (alone.text, alone.stats.score)


def test_a_pack_without_vectors_translates_by_its_bigrams(old_pack):
    weightless = Translator("es", weights=dict.fromkeys(FEATURES, 0))
    [old] = Translator(pack=old_pack).translate([SAW])
    assert (old.status, old.text) == ("ok", weightless.translate([SAW])[0].text)


def test_a_sentence_is_no_context_for_the_next(translator):
    first, second = "El cajero contó el dinero del préstamo.", "Nos sentamos en un banco."
    alone, together = translator.translate([second, f"{first} {second}"])
    assert together.stats.score == pytest.approx(
        alone.stats.score + translator.translate([first])[0].stats.score
    )
