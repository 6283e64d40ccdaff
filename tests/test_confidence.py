import tomllib

import pytest

from ghmt_dist.confidence import FIGURES, SHIPPED
from ghmt_dist.errors import GhmtError
from ghmt_dist.text.pieces import MAX_LINE_CHARS
from ghmt_dist.translator import Translator

PLAIN = "El presidente visitó la ciudad el lunes."
GARBLED = "Se le frubló que ya zarpicó le de tan murfo lo cual pues."


def test_a_plain_sentence_is_trusted_more_than_a_garbled_one(translator):
    plain, garbled = translator.translate([PLAIN, GARBLED])
    assert 0 < garbled.confidence < plain.confidence - 0.15 < 0.85


def test_rows_that_the_model_cannot_judge(translator):
    rows = ["", None, "pip install requests", "a" * (MAX_LINE_CHARS + 1)]
    assert [result.confidence for result in translator.translate(rows)] == [1, 1, 1, 0]


def test_a_row_that_fell_back_is_trusted_less_than_a_garbled_one(translator, monkeypatch):
    [garbled] = translator.translate([GARBLED])
    monkeypatch.setattr(translator.stages, "watcher", lambda stage, _: 1 / (stage != "expand"))
    [result] = translator.translate([PLAIN])
    assert result.status == "fallback"
    assert 0 < result.confidence < min(0.25, garbled.confidence)


def test_the_language_models_figure_is_the_one_that_it_gives(translator_for):
    translator = translator_for("es", nbest=2)
    [result] = translator.translate([PLAIN])
    figures = dict(zip(FIGURES, translator.stages.evidence.figures(result.stats), strict=True))
    features = result.nbest[0].features
    assert figures["lm"] == pytest.approx(features["lm"] / features["words"], abs=1e-3)


def test_settings_replace_the_coefficients():
    [result] = Translator("es", confidence=dict.fromkeys(FIGURES, 0)).translate([PLAIN])
    assert result.confidence == 0.5
    with pytest.raises(GhmtError, match="did you mean 'bias'"):
        Translator("es", confidence={"bais": 1})
    with pytest.raises(GhmtError, match=r"confidence\.lm is 'x'"):
        Translator("es", confidence={"lm": "x"})


def test_each_figure_has_a_coefficient_and_is_in_the_manual(pytestconfig):
    assert list(tomllib.loads(SHIPPED.read_text())["settings"]["confidence"]) == list(FIGURES)
    page = (pytestconfig.rootpath / "docs" / "confidence.md").read_text("utf-8")
    assert "".join(f"| `{name}` | {meaning} |\n" for name, meaning in FIGURES.items()) in page
