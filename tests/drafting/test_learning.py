"""EM, spelling rules, patterns of inflection, and finding a language's wordnets."""

import pytest

from ghmt_dist.drafting import spelling
from ghmt_dist.drafting.em import Use, estimate
from ghmt_dist.drafting.wordnets import find_word_lists, find_wordnets
from ghmt_dist.glossing.forms import FORM_TABLE, Forms, form_records
from ghmt_dist.glossing.transliteration import LETTERS, SPELLING, Transliterator
from ghmt_dist.identifying.identifier import Drafted, Identifier
from ghmt_dist.tables import write_table

PAIRS = """нация nation станция station операция operation позиция position традиция tradition
функция function секция section реакция reaction дом house собака dog телефон telephone
фотография photograph фраза phrase мотор motor доктор doctor система system
волюм volume люкс luxe ревю revue нотация notation"""


def test_em_gives_a_rare_word_what_the_common_one_leaves():
    uses = [Use("de", {"of": 0.9, "with": 0.1}, 90), Use("con", {"of": 0.6, "with": 0.4}, 10)]
    common, rare = estimate(uses, {}, 20, 1.0)
    assert common["of"] > 0.9 and rare["with"] > 0.6
    assert estimate(uses, {}, 20, 0.0)[1]["with"] == pytest.approx(0.4)
    assert estimate(uses, {"con": {"of": 100}}, 20, 1.0)[1]["of"] > 0.9


def test_rules_from_a_dictionarys_pairs_find_new_cognates(pack, tmp_path):
    words = PAIRS.split()
    aligned = spelling.alignments(zip(words[::2], words[1::2], strict=True))
    learnt = {"".join(letter for letter, _ in alignment) for alignment in aligned}
    assert "операция" in learnt and learnt.isdisjoint(["дом", "собака"])
    alphabet = spelling.alphabet_of(words[::2])
    (tmp_path / "english").symlink_to(pack.root / "english")
    (tmp_path / "lexicon").mkdir()
    for name, lines in {
        SPELLING: spelling.spelling_lines(aligned, alphabet),
        LETTERS: spelling.letter_lines(alphabet),
    }.items():
        (tmp_path / "lexicon" / name).write_text("\n".join(lines), "utf-8")
    transliterator = Transliterator(tmp_path)
    found = [transliterator.matches(word, -99)[0].text for word in ("информация", "Лондон")]
    assert found == ["information", "London"]
    fits = {match.text: match.fit for match in transliterator.matches("Лондон", -99)}
    assert len(fits) > 1
    for floor in fits.values():
        above = {match.text: match.fit for match in transliterator.matches("Лондон", floor)}
        assert above == {text: fit for text, fit in fits.items() if fit > floor}
    assert transliterator.romanised("Жуков") == "Zhukov"


def test_the_longest_pattern_gives_the_first_lemma(tmp_path):
    (tmp_path / "forms.tsv").write_text(
        "*n *r VERB _ 9\n*aron *ar VERB Tense=Past 2\ndi* me* VERB _ 3"
    )
    (tmp_path / "lexicon").mkdir()
    write_table(tmp_path / "lexicon" / FORM_TABLE, form_records(tmp_path / "forms.tsv"))
    forms = Forms(tmp_path)
    assert [(f.lemma, f.features) for f in forms.guessed("falaron")] == [
        ("falar", "Tense=Past"),
        ("falaror", ""),
    ]
    assert [form.lemma for form in forms.guessed("dilihat")] == ["melihat"]


@pytest.mark.parametrize(
    ("code", "names", "lists"),
    [
        ("gl", ["glg"], {"simplemma": "gl"}),
        ("hr", ["hrv", "hbs"], {"wordfreq": "sh", "simplemma": "hbs"}),
        ("sr", ["hbs"], {"wordfreq": "sh", "simplemma": "hbs"}),
        ("ar", ["arb"], {"wordfreq": "ar", "simplemma": "ar"}),
        ("zh", ["cmn"], {"wordfreq": "zh"}),
        ("no", ["nob"], {"wordfreq": "nb", "simplemma": "nb"}),
        ("ell", ["ell"], {"wordfreq": "el", "simplemma": "el"}),
        ("pt_BR", ["por"], {"wordfreq": "pt", "simplemma": "pt"}),
        ("qaa", [], {}),
    ],
)
def test_resources_are_found_by_any_of_a_languages_codes(tmp_path, code, names, lists):
    folder = tmp_path / "corpora" / "omw-1.4" / "any"
    folder.mkdir(parents=True)
    for name in ("glg", "hrv", "hbs", "arb", "cmn", "nob", "ell", "por"):
        (folder / f"wn-data-{name}.tab").write_text(f"# A wordnet\t{name}\tan address\tMIT \n")
    found = find_wordnets(code, tmp_path)
    assert {(w["file"][-7:-4], w["licence"]) for w in found} == {(name, "MIT") for name in names}
    assert find_word_lists(code) == lists


def test_a_drafted_language_keeps_rows_that_look_like_its_neighbours():
    line = "O governo não quer que os cidadãos votem nas eleições."
    assert Identifier(["gl"]).identify(line) == "pt"
    assert Identifier(["gl"], Drafted("gl", frozenset(), frozenset(["pt"]))).identify(line) == "gl"
    both = Identifier(["gl", "pt"], Drafted("gl", frozenset(["o", "que"]), frozenset(["pt"])))
    assert both.identify(line) == "pt"
