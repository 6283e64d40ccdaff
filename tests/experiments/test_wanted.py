"""`ghmt explain --want`."""

import re

import pytest

from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.explain import Explanation
from ghmt_dist.experiments.explain.matching import Pattern, tokens
from ghmt_dist.experiments.explain.trace import Trace
from ghmt_dist.experiments.explain.wanted import wanted_words

HOUSE = "Ella compró una casa."


@pytest.fixture
def why(translator):
    def ask(sentence, english, **changes):
        changed = translator.with_settings(translator.settings.updated(changes))
        return "\n".join(Explanation(changed, sentence).wanted(english))

    return ask


@pytest.mark.parametrize(
    ("wanted", "said"),
    [
        ("I DON'T know!", "I do not know."),
        ("I do not know", "I don't know."),
        ("it is an apple", "It's an apple."),
        ("she’s gone", "She has gone."),
        ("he'd go", "He would go."),
        ("can't", "We cannot."),
        ("the girls' well known song", '"The <b>girls\'</b> well-known song."'),
        ("$1,500.25 in 2008", "It cost $1,500.25 in 2008."),
    ],
)
def test_case_contractions_and_outer_punctuation_do_not_count(wanted, said):
    assert Pattern(wanted_words(wanted)).is_in(said)


@pytest.mark.parametrize(
    ("wanted", "said"), [("in 2008", "in 2009"), ("Ana is", "Ana's book"), ("a cat", "a black cat")]
)
def test_other_differences_do(wanted, said):
    assert not Pattern(wanted_words(wanted)).is_in(said)


@pytest.mark.parametrize("english", ["a home", "bought", "she purchased a", "house she", "a"])
def test_the_intersection_has_just_the_paths_with_the_words(translator, all_paths, english):
    def texts(forest):
        return {" ".join(leaf.words.text for leaf in path) for path in all_paths(forest)}

    forest = Trace(translator, HOUSE, structural_ngrams=False).forest
    found = Pattern(wanted_words(english)).paths_in(forest)
    expected = {text for text in texts(forest) if f" {english} " in f" {' '.join(tokens(text))} "}
    assert (texts(found) if found else set()) == expected
    assert bool(expected) == (english != "house she")


def test_each_of_the_best_translations_is_found_with_its_score(translator, sample):
    for line in [*sample[0][:12], "Me duele la cabeza.\t<b>No</b> puedo dormir."]:
        explanation = Explanation(translator, line)
        assert "already has" in explanation.wanted(explanation.translation.text)[0]
        for candidate in explanation.translation.nbest[1:]:
            verdict, wanted, chosen, *_ = explanation.wanted(candidate.text)
            assert verdict.startswith(("Outranked", "Lost by the beam"))
            assert float(wanted.split()[1]) >= candidate.score - 0.01
            assert float(chosen.split()[1]) == pytest.approx(
                explanation.translation.stats.score, abs=0.01
            )


def test_the_features_add_up_to_the_margin(why):
    text = why(HOUSE, "a home", weights={"noun_rank": -1.25}, structural_ngrams=False)
    margin = float(re.match(r"Outranked by (\d+\.\d+)", text)[1])
    assert "She bought a home." in text
    assert re.search(r"noun_rank +-1.25 +1.00 +0.00 +-1.25", text)
    differences = map(float, re.findall(r" ([-+]\d+\.\d+)$", text, re.MULTILINE))
    assert sum(differences) == pytest.approx(-margin, abs=0.03)


def test_a_path_far_outside_any_list_is_found(why):
    text = why(HOUSE, "household", weights={"noun_rare": -500}, structural_ngrams=False, beam=1)
    assert re.match(r"Outranked by 5\d\d", text)


def test_a_better_path_was_lost_by_the_beam(translator_for, sample):
    lines = sample[0]
    narrow, wide = translator_for("es", beam=1), translator_for("es", beam=32)
    pairs = zip(lines, narrow.translate(lines), wide.translate(lines), strict=True)
    line, better = next((s, b.text) for s, a, b in pairs if b.stats.score > a.stats.score + 0.1)
    verdict, *_, way_out = Explanation(narrow, line).wanted(better)
    assert verdict.startswith("Lost by the beam")
    beam = int(re.fullmatch(r"--set beam=(\d+) finds it\.", way_out)[1])
    assert translator_for("es", beam=beam).translate([line])[0].text == better


@pytest.mark.parametrize(
    ("sentence", "english", "changes", "told"),
    [
        (HOUSE, "BOUGHT a house!", {}, "^The translation already has these words.$"),
        (HOUSE, "bought, a house", {}, "already has these words, punctuation aside"),
        (HOUSE, "an igloo", {}, r'^Never glossed.*"igloo".*this entry.*casa N +house +lex\S+:\d+$'),
        ("Ella compró un zarambeco.", "a sled", {}, r"zarambeco N .*no entry yet \(copied\)$"),
        (HOUSE, "homes", {"max_glosses": 1}, r"nouns.txt:\d+\), but it is gloss 2, past max_gl"),
        (HOUSE, "house", {"glossary": {"casa": "villa"}}, 'the glossary forces "villa"'),
        ("Ella no vino ayer.", "wine", {}, "vino N has .* another part of speech, venir V"),
        ("Ella va.", "vanishes", {"dictionary": {"ir+se V": "vanish"}}, "another condition"),
        (HOUSE, "a home", {"structural_keep": 1}, r'^Pruned: structural.*"home" of casa.*"house"'),
        ("Tiene una casa y un hogar.", "a home and", {"structural_keep": 1}, '^Pruned.*" of casa'),
        (HOUSE, "houses", {}, '^Never offered: .* said only as "house"'),
        (HOUSE, "she bought house a", {}, '^Never offered.* "she bought".*"a".*never with "house"'),
    ],
)
def test_the_loss_is_named(why, sentence, english, changes, told):
    assert re.search(told, why(sentence, english, **changes), re.DOTALL)


def test_a_whole_sentence_is_not_taken_for_a_part_of_the_translation(why):
    article_kept = {"plural_without_the": -9}
    assert why("Los gatos duermen.", "Cats sleep.", weights=article_kept).startswith("Outranked")


def test_it_needs_a_word(why):
    with pytest.raises(GhmtError, match="--want has no word"):
        why(HOUSE, " … ")


def test_through_the_command(ghmt):
    assert "Wanted: an igloo\n  Never glossed" in ghmt("explain", HOUSE, "--want", "an igloo")
    with pytest.raises(GhmtError, match="leave it out"):
        ghmt("explain", HOUSE, "--want", "igloo", "--forest")
