import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

import ghmt_dist
from ghmt_dist.cli import app
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.explain import Explanation
from ghmt_dist.ranking.halogen import read_forest
from ghmt_dist.shipped import LEXICONS

SENTENCE = "Juan cruzó el río nadando."


def test_it_shows_the_stages_the_reasons_and_the_scores(pack):
    text = CliRunner().invoke(app, ["explain", SENTENCE], catch_exceptions=False).stdout
    expected = [
        "Parse",
        "Analysis (",
        "root: cruzar",
        "Glossing",
        "root: cross",
        "Linking, expansion and assignment",
        "[across] river",
        "cross is go across; swim is a manner of going",
        "Best translations",
        "Juan swam across the river.",
        "Their features",
        "operations used: nr_inflation, nn_conflation",
    ]
    places = [text.index(part) for part in expected]
    assert places == sorted(places)


def test_the_forest_can_be_read_back(pack):
    text = CliRunner().invoke(app, ["explain", SENTENCE, "--forest"]).stdout
    assert '"swam"' in text
    assert read_forest(text).paths > 1


@pytest.mark.parametrize("mode", ["full", "depgist", "gist"])
def test_it_explains_the_translation_that_is_given(translator, mode):
    translator = translator.with_settings(translator.settings.updated({"mode": mode}))
    line = "Me duele la cabeza. <b>No</b> puedo dormir."
    assert Explanation(translator, line).translation.text == translator.translate([line])[0].text


@pytest.mark.parametrize(("text", "message"), [(" ", "nothing to"), ("a " * 2000, "one sentence")])
def test_it_takes_about_a_sentence(translator, text, message):
    with pytest.raises(GhmtError, match=message):
        Explanation(translator, text)


def test_it_shows_features_and_steps_with_files_that_exist(ghmt):
    text = ghmt("explain", "Sin embargo, ella compró una casa.")
    assert re.search(r"casa +casa +NOUN +obj +of compró +Gender=Fem\|Number=Sing", text)
    assert re.search(
        r"  expressions \(\S+/passes/expressions.py\)\n    Sin embargo: one word", text
    )
    assert re.search(r"punctuation.py\): \d changes to punctuation\n  \S", text)
    named = re.findall(r"\((ghmt_dist/\S*)\)", text)
    assert len(named) > 10
    assert all((Path(ghmt_dist.__file__).parents[1] / name).exists() for name in named)


def sources(text):
    """Each row's entry, source and glosses."""
    rows = text.partition("Where the glosses are from\n")[2].partition("\n\n")[0].splitlines()
    return [tuple(re.split("  +", row.strip())) for row in rows]


def test_each_gloss_stands_on_the_line_that_is_named(translator, sample):
    rows = [row for line in sample[0][:10] for row in sources(Explanation(translator, line).text())]
    ours = [row for row in rows if row[1].startswith("lexicons/")]
    assert len(ours) > 40
    for entry, place, glosses in ours:
        name, number = place.split(":")
        _, pos, english = (LEXICONS.parent / name).read_text().split("\n")[int(number) - 1].split()
        assert pos == entry.split()[1]
        assert all(gloss in english.replace("_", " ") for gloss in glosses.split(" | "))


def test_the_other_sources(ghmt, write):
    terms = write("terms.csv", ["perro,hound"])
    mine = write("mine.tsv", ["# mine", "zarambeco\tsled", "comprar\tto procure"])
    line = "Ana compró un zarambeco, un perro y una casa."
    options = ["--glossary", terms, "--dictionary", mine, "--set", "core_lexicon=false"]
    found = {row[:2] for row in sources(ghmt("explain", line, *options))}
    assert found >= {
        ("Ana PN", "copied"),
        ("comprar V", f"{mine}:3"),
        ("comprar V", "wordnet"),
        ("zarambeco N", f"{mine}:2"),
        ("perro N", "glossary"),
        ("casa N", "wordnet"),
    }
    guessed = ghmt("explain", "Ella habla xuflamente.", "--set", "dictionary.xuflo AJ=bright")
    assert sources(guessed)[-1][1:] == ("spelling rule", "brightly")


def test_a_pack_without_places_explains_too(ghmt, old_pack):
    text = ghmt("explain", "Ella compró una casa.", "--pack", old_pack, "--want", "an igloo")
    assert re.search(r"casa N +the pack's dictionary \(build the pack again", text)
    assert "Never glossed" in text
