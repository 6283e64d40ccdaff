import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import sacrebleu

from ghmt_dist import GhmtError, Settings, Translator
from ghmt_dist.results import STAGES
from ghmt_dist.shipped import JOBS


def changed(translator, **settings):
    return translator.with_settings(translator.settings.updated(settings))


def texts(results):
    return [result.text for result in results]


def test_the_sample_is_translated_well_and_with_no_fallback(translator, sample):
    results = translator.translate(sample)
    references = (JOBS / "sample" / "sample.en").read_text("utf-8").splitlines()
    assert {result.status for result in results} == {"ok"}
    assert sacrebleu.corpus_bleu(texts(results), [references]).score > 45
    assert all(tuple(result.stats.ms) == STAGES for result in results)


def test_no_line_depends_on_its_neighbours(translator, sample):
    together = dict(zip(sample, texts(translator.translate(sample)), strict=True))
    fresh = Translator("es", pack=translator.pack.root)
    for line in random.Random(1).sample(sample, len(sample)):
        assert fresh.translate([line])[0].text == together[line]


def test_the_n_best_start_with_the_translation_and_add_up(translator, sample):
    lines = [*sample[:30], "El gato duerme.\tEl perro come."]
    listing = changed(translator, nbest=8)
    for plain, result in zip(translator.translate(lines), listing.translate(lines), strict=True):
        assert result.nbest[0].text == result.text == plain.text
        scores = [candidate.score for candidate in result.nbest]
        assert scores == sorted(scores, reverse=True)
        for candidate in result.nbest:
            total = sum(listing.weights[name] * v for name, v in candidate.features.items())
            assert candidate.score == pytest.approx(total, abs=1e-3)


def test_gist_keeps_the_sources_order(translator):
    (result,) = changed(translator, mode="gist").translate(["Compré un coche rojo."])
    assert result.text == "Bought a car red."


def test_alignments_pair_word_numbers(translator):
    (result,) = changed(translator, alignments=True).translate(["El coche rojo.\tMi casa"])
    source, english = ["El", "coche", "rojo.", "Mi", "casa"], result.text.split()
    pairs = {(source[i], english[j]) for i, j in result.alignment}
    assert {("El", "The"), ("coche", "car."), ("rojo.", "red"), ("Mi", "My")} <= pairs


def test_unknown_words_are_counted_and_may_be_marked(translator):
    (result,) = changed(translator, mark_unknown=True).translate(["Xerxo compró un glorfo."])
    assert result.text == "Xerxo bought a *glorfo."
    assert result.stats.unknown_words == ["glorfo"]


def test_the_core_lexicon_and_its_expressions_can_be_left_out(translator):
    line = ["Hubo una rueda de prensa."]
    assert "press conference" in translator.translate(line)[0].text
    for setting in ("multiwords", "core_lexicon"):
        (result,) = changed(translator, **{setting: False}).translate(line)
        assert result.status == "ok"
        assert "conference" not in result.text


def test_a_sentence_that_breaks_a_stage_is_glossed_word_by_word(translator):
    broken = changed(translator)

    def watch(stage, _):
        if stage == "expand":
            raise ValueError("no luck")

    broken.stages.watcher = watch
    (result,) = broken.translate(["Compré un coche rojo."])
    assert (result.status, result.reason) == ("fallback", "ValueError: no luck")
    assert result.text == "Bought a car red."


def test_a_translator_can_be_sent_to_another_process(translator):
    copy = pickle.loads(pickle.dumps(changed(translator, mode="gist")))
    assert copy.translate(["coche rojo"])[0].text == "car red"


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("bean=3", "unknown setting 'bean'; did you mean 'beam'"),
        ("beam=wide", "beam is 'wide'; it must be a whole number"),
        ("beam=0", "between 1 and 10,000"),
        ("multiwords=1", "true or false"),
        ("mode=fast", "one of full, depgist, gist"),
        ("beam", "KEY=VALUE"),
        ("weights.lm=nan", "finite number"),
        ("weights.word=1", "unknown feature 'word'; did you mean 'words'"),
    ],
)
def test_a_bad_setting_names_the_way_out(translator, assignment, message):
    with pytest.raises(GhmtError, match=message):
        translator.with_settings(Settings().assigned([assignment]))


@pytest.mark.parametrize("lines", ["Hola.", [7], [b"Hola."]])
def test_only_lists_of_text_are_translated(translator, lines):
    with pytest.raises(GhmtError):
        translator.translate(lines)


def test_none_is_a_blank_line(translator):
    results = translator.translate([None, "El gato."])
    assert [(r.text, r.status) for r in results] == [("", "blank"), ("The cat.", "ok")]


def test_threads_may_share_a_translator_and_its_parser(translator, sample):
    batches = [sample[start : start + 10] for start in range(0, len(sample), 10)]
    expected = [texts(translator.translate(batch)) for batch in batches]
    shared = Translator("es")
    shared.translate(["Hola."])
    translators = [shared, shared, changed(shared, alignments=True)] * len(batches)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            results = list(threads.map(Translator.translate, translators, batches))
    finally:
        sys.setswitchinterval(interval)
    assert list(map(texts, results)) == expected


def test_the_language_is_the_packs(translator_for):
    french = translator_for("fr").pack
    assert texts(Translator(pack=french.root).translate(["Le chat."])) == ["The cat."]
    for pack in (french, french.root):
        with pytest.raises(GhmtError, match="translates from 'fr'"):
            Translator("es", pack=pack)


def test_a_translation_that_leaves_a_word_out_falls_back(translator):
    broken = changed(translator)

    def lose_the_object(stage, roots):
        if stage == "prune":
            roots[0].children.pop()

    broken.stages.watcher = lose_the_object
    (result,) = broken.translate(["Juan duerme en un coche rojo."])
    assert (result.status, result.reason) == ("fallback", "UnsaidWords: en coche rojo")
    assert "car red" in result.text


@pytest.mark.parametrize(
    ("language", "source", "kept"),
    [
        ("it", "C'è chi lavora e chi dorme.", ["work", "sleep"]),
        ("es", "A alguien se le está yendo la mano.", ["one", "hand"]),
        ("es", "Lo de Lima va mal y lo de Quito ya lo hemos visto.", ["Lima", "Quito", "seen"]),
    ],
)
def test_no_clause_is_lost(english, language, source, kept):
    assert [word for word in kept if word not in english(source, language)] == []


@pytest.mark.parametrize("language", ["es", "fr", "it", "pt", "ca", "de"])
def test_no_parse_however_wrong_loses_a_word(translator_for, language, pytestconfig):
    golden = pytestconfig.rootpath / "tests" / "golden" / f"{language}.txt"
    lines = [line for line in golden.read_text("utf-8").splitlines() if line[0] not in "# "]
    translator, rng = translator_for(language), random.Random(1)
    parsed = translator.parse(lines)
    pieces = [piece for line in parsed for piece in line.pieces]
    relations = sorted({relation for piece in pieces for relation in piece.relations})
    for piece in pieces:
        rows = rng.sample(range(len(piece.forms)), len(piece.forms))
        for index, row in enumerate(rows):
            piece.heads[row] = rng.choice(rows[:index]) if index else -1
            piece.relations[row] = rng.choice(relations)
    results = zip(lines, translator.generate(parsed), strict=True)
    assert [(line, result.reason) for line, result in results if result.status != "ok"] == []


def test_the_compiled_stages_write_only_to_their_own_memory(pack):
    """Python frees deeply nested objects in a way of its own, which mypyc's `acyclic` breaks."""
    code = """from ghmt_dist import Translator
lines = ["Vi " + "la casa del amigo que vendió " * depth + "el libro." for depth in range(1, 24)]
print(*{result.status for result in Translator().translate(lines)})"""
    checked = {**os.environ, "PYTHONMALLOC": "debug"}
    command = [sys.executable, "-P", "-c", code]
    assert subprocess.check_output(command, env=checked, text=True) == "ok\n"
