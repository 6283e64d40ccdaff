import random

import pytest

from ghmt_dist import Settings, Translator
from ghmt_dist.confidence import FIGURES
from ghmt_dist.experiments.explain.explanation import Explanation
from ghmt_dist.experiments.explain.trace import Trace
from ghmt_dist.experiments.tune import DevSet, tune
from ghmt_dist.experiments.tuning_options import TuningOptions
from ghmt_dist.neural.contests import Verdict
from ghmt_dist.neural.detours import Detours, spoken
from ghmt_dist.neural.paths import path_saying
from ghmt_dist.ranking.forest import Choice, Leaf, Sequence, Words
from ghmt_dist.ranking.search import Search
from ghmt_dist.settings import read_toml
from ghmt_dist.shipped import JOBS


def said(text):
    return [Leaf(Words(word)) for word in text.split()]


def texts(path):
    return [leaf.words.text for leaf in spoken(path)]


def test_every_choice_of_a_long_sentence_is_one_edit_with_its_exact_cost(translator):
    model = translator.stages.model
    parts = []
    for position in range(20):
        options = [Leaf(Words(word), position) for word in ("house", "home")]
        parts += [*said("and they went to the"), Choice(options)]
    final = Search(model, 15, 2).finals(Sequence([*parts, *said("of the old man")]))[0]
    best, edits = final.path()[:-1], Detours(final, 7).edits()
    assert sorted((edit.start, edit.end) for edit in edits) == [
        (i, i + 1) for i in range(5, 120, 6)
    ]
    for edit in edits:
        features = model.features(best[: edit.start] + edit.leaves + best[edit.end :])
        score = sum(model.weights[name] * value for name, value in features.items())
        assert score == pytest.approx(final.score - edit.cost, abs=1e-3)


def test_edits_that_no_path_has_together_are_not_found(translator):
    forest = Choice([Sequence(said("he walks home")), Sequence(said("they walk home"))])
    model = translator.stages.model
    assert texts(path_saying(forest, said("they walk home"), model)) == ["they", "walk", "home"]
    assert path_saying(forest, said("they walks home"), model) is None
    assert path_saying(forest, said("they walk"), model) is None


class Whimsical:
    """The worst of models: it has strong opinions, at random."""

    def __init__(self):
        self.random = random.Random(1)
        self.contests = []

    def score(self, contests):
        self.contests += contests
        return [Verdict(0.0, [self.random.uniform(-9, 9) for _ in c.rivals]) for c in contests]


def with_scorer(scorer, **changes):
    return Translator("es", neural_model="any", find_scorer=lambda _: scorer, **changes)


def test_whatever_the_model_says_the_result_is_a_path_of_the_forest(translator, sample, all_paths):
    whimsical, changed = with_scorer(Whimsical()), 0
    for line in [line for line in sample if len(line.split()) < 9][:12]:
        trace = Trace(whimsical, line)
        [piece] = trace.pieces
        assert piece.best in all_paths(piece.forest)
        assert trace.spelt(piece.best) == trace.translation.text
        changed += trace.translation.text != translator.translate([line])[0].text
    assert changed > 3


def test_whatever_the_model_says_numbers_negations_spans_and_terms_stay():
    line = "El <b>banco</b> no aprobó los 1.250 créditos de https://example.org/a?b=1 en 2019."
    results = with_scorer(Whimsical(), glossary={"crédito": "facility"}).translate([line] * 40)
    assert len({result.text for result in results}) > 5
    for result in results:
        assert result.status == "ok"
        for kept in (
            "<b>",
            "</b>",
            " not ",
            "1,250",
            "facilit",
            "https://example.org/a?b=1",
            "2019",
        ):
            assert kept in result.text


def test_senses_and_pronouns_that_pruning_drops_are_offered(translator):
    line = "El libro empieza con una cita de un poeta."
    scorer = Whimsical()
    with_scorer(scorer).translate([line, "Dijo que vendría."])
    senses, pronouns = (
        {*c.words, *(w for r in c.rivals for w in r.words)} for c in scorer.contests
    )
    assert {"appointment", "quote"} <= senses
    assert {"he", "i", "it"} <= {word.lower() for word in pronouns}


def test_a_piece_is_read_after_the_earlier_ones_of_its_row_only():
    scorer = Whimsical()
    with_scorer(scorer).translate(["El perro ladra.\tEl gato duerme.", "La niña canta."])
    first, second, third = scorer.contests
    assert (first.context, second.context, third.context) == ([], first.words, [])


def test_a_failure_of_the_model_is_raised_and_not_hidden_in_a_fallback(neural, monkeypatch):
    translator = neural()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(translator.stages.chooser.scorer, "score", lambda _: 1 / 0)
        translator.translate(["El perro ladra."])
    assert translator.translate(["Hola."])[0].status == "ok"


def test_a_row_does_not_depend_on_its_batch(neural, sample):
    lines = [
        *sample[:30],
        "",
        "https://example.org",
        "日本語 " * 80,
        "<p>Hola.</p><p>Es tarde.</p>",
    ]
    together = neural().translate(lines)
    alone = [neural().translate([line])[0] for line in lines]
    assert [(r.text, r.stats.score) for r in together] == [(r.text, r.stats.score) for r in alone]
    assert all(result.stats.ms["neural"] > 0 for result in together[:30])


def test_a_row_with_more_pieces_than_may_wait_comes_out_whole(neural):
    [result] = neural().translate(["\t".join(f"Tengo {n} libros." for n in range(2, 602))])
    assert [piece.split()[2] for piece in result.text.split("\t")] == [*map(str, range(2, 602))]


def test_an_nbest_list_is_led_by_the_translation_and_its_scores_add_up(neural, sample):
    translator = neural(nbest=10)
    results = translator.translate(sample[:20])
    assert [r.text for r in results] == [r.text for r in neural().translate(sample[:20])]
    assert sum(len(result.nbest) for result in results) > 60
    for result in results:
        scores = [candidate.score for candidate in result.nbest]
        assert result.nbest[0].text == result.text and scores == sorted(scores, reverse=True)
        for candidate in result.nbest:
            assert candidate.features["neural"] < 0
            total = sum(translator.weights[name] * x for name, x in candidate.features.items())
            assert total == pytest.approx(candidate.score, abs=1e-3)


def test_explain_shows_the_close_calls_and_the_feature(neural):
    text = Explanation(neural(), "Vivo en una casa grande.").text(want="home")
    assert "Close calls" in text and "house. → home." in text
    assert "neural " in text.partition("Wanted: home")[2]


def test_tuning_moves_its_weight(neural, sample):
    translator = neural().with_settings(neural().settings.updated({"weights": {"neural": -0.5}}))
    english = (JOBS / "sample" / "sample.en").read_text("utf-8").splitlines()
    dev = DevSet(translator.parse(sample[:40]), list(zip(english[:40])))
    fixed = [name for name in translator.weights if name != "neural"]
    best = tune(translator, [dev], TuningOptions(rounds=1, nbest=10, fixed=fixed))
    assert best.weights["neural"] > -0.5


def test_confidence_has_its_figure(neural):
    translator = neural(nbest=2)
    [result] = translator.translate(["El perro duerme en la casa."])
    figures = dict(zip(FIGURES, translator.stages.evidence.figures(result.stats), strict=True))
    features = result.nbest[0].features
    assert figures["neural"] == pytest.approx(features["neural"] / features["words"])
    assert figures["lm"] == pytest.approx(features["lm"] / features["words"], abs=1e-3)


def test_the_shipped_job_chooses_senses_by_their_context():
    settings = Settings().updated(read_toml(JOBS / "neural.toml")["settings"])
    lines = {
        "El libro empieza con una cita de un poeta.": "quote",
        "El agricultor sembró trigo en el campo.": "field",
    }
    for result, word in zip(
        Translator("es", settings).translate(lines), lines.values(), strict=True
    ):
        assert word in result.text
