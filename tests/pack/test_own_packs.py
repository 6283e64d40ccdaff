"""`ghmt pack build` from a user's own files, through to translations."""

from itertools import product

import pytest
from typer.testing import CliRunner

from ghmt_dist.cli import app
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.explain import Explanation
from ghmt_dist.pack.languages import read_language
from ghmt_dist.pack.ngrams import BEGIN, END, estimate, write_kenlm
from ghmt_dist.settings import read_toml
from ghmt_dist.translator import Translator

pytestmark = pytest.mark.usefixtures("pack")


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(options, files=None):
        for name, content in (files or {}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(content, encoding="utf-8")
        arguments = ["pack", "build", "-o", "mine", *options.split()]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        return Translator(pack=result.stdout.strip())

    return run


def english(translator, line):
    return translator.translate([line])[0].text


def test_own_dictionaries_overrule_ours_and_published_ones_fill_gaps(build):
    published = "".join(
        f'<e><p><l>{source}<s n="n"/></l><r>{gloss}<s n="n"/></r></p></e>'
        for source, gloss in (("perro", "cur"), ("zarambeco", "sled"))
    )
    files = {
        "terms.tsv": "casa\tcottage\n",
        "more.txt": "comprar V purchase\n",
        "spa-eng.dix": f"<dictionary><section>{published}</section></dictionary>",
    }
    mine = build(" ".join(f"--dictionary {name}" for name in files), files)
    words = english(mine, "Ella compró dos casas, un perro y un zarambeco.").strip(".").split()
    assert {"purchased", "cottages,", "dog", "sled"} <= set(words)
    explained = Explanation(mine, "Ella compró una casa.").text()
    assert "terms.tsv:1 (in the pack)" in explained and "more.txt:1 (in the pack)" in explained


def test_each_build_reports_what_it_skipped_and_keeps_a_words_only_gloss(tmp_path):
    (tmp_path / "spa-eng.tei").write_text(
        "<TEI><entry><form><orth>zarambeco</orth></form><def>sledgelet</def></entry>"
        "<entry><form><orth>archi-</orth></form><def>arch-</def></entry></TEI>"
    )
    command = ["pack", "build", "-o", tmp_path / "mine", "--dictionary", tmp_path / "spa-eng.tei"]
    for _ in ("built", "cached"):
        result = CliRunner().invoke(app, list(map(str, command)), catch_exceptions=False)
        assert "spa-eng.tei: 1 entry read, 1 skipped" in result.stderr
    assert "sledgelet" in english(Translator(pack=tmp_path / "mine"), "Ella compró un zarambeco.")


def test_own_english_text_changes_the_choice_of_words(build, translator):
    people = ("woman", "man", "girl", "teacher", "doctor", "farmer")
    lines = product(people, ("found", "lost", "saw", "took"), ("today", "again", "there"))
    text = "".join(f"The {who} {did} the coin {when}.\n" for who, did, when in lines)
    mine = build("--english-text domain.txt", {"domain.txt": text})
    assert read_toml(mine.pack.root / "lm/model.toml")["own_text_weight"] > 0.5
    assert "coin" in english(mine, "La mujer perdió la moneda hoy.")
    files = [pack.manifest["files"] for pack in (mine.pack, translator.pack)]
    assert files[0]["structural/model.bin"] != files[1]["structural/model.bin"]


@pytest.mark.parametrize("size", ["large", "big"])
def test_an_own_model_chooses_the_words(build, tmp_path, size):
    lines = [[BEGIN, *f"the house is {size} , I say .".split(), END]] * 200
    write_kenlm(estimate(lines, 3), tmp_path / "model.klm")
    with pytest.raises(GhmtError, match="has capitals; use --lm-case true"):
        build("--lm model.klm --lm-case lower")
    mine = build("--lm model.klm --lm-case true")
    assert read_toml(mine.pack.root / "lm/model.toml") == {"cased": True, "normalised": False}
    assert english(mine, "La casa es grande.") == f"The house is {size}."


def test_a_folder_that_stanza_cannot_load_is_refused_at_the_build(build):
    pytest.importorskip("stanza")
    with pytest.raises(GhmtError, match="cannot load Stanza's models for 'es'"):
        build("--stanza models", {"models/resources.json": "{}"})


def test_a_language_is_a_parser_and_a_word_list(build, pack, tmp_path):
    (tmp_path / "pipeline").symlink_to(pack.root / "parser/spacy")
    files = {"gl/pack.toml": "", "gl/words.txt": "gato N tomcat\nnegro AJ sable\n"}
    mine = build("--language-folder gl --spacy pipeline", files)
    assert mine.pack.language == "gl"
    assert "sable tomcat" in english(mine, "un gato negro").lower()


@pytest.mark.parametrize(
    ("options", "files", "message"),
    [
        ("--dictionary a.txt", {"a.txt": "casa N house\nperro dog\n"}, r"a\.txt:2: found 2"),
        ("--dictionary a.tsv", {"a.tsv": ""}, "holds no entry"),
        (
            "--dictionary a.tsv",
            {"a.tsv": "dog\tperro\ncat\tgato\nsun\tastro\n"},
            "swap its columns",
        ),
        ("--dictionary gone.tsv", {}, r"cannot read gone\.tsv"),
        ("--lm a.arpa", {"a.arpa": ""}, "--lm-case"),
        ("--english-text a.txt", {"a.txt": "Hello.\n"}, "too short"),
        ("--from xx", {}, "--language-folder"),
    ],
)
def test_bad_files_are_refused(build, tmp_path, options, files, message):
    with pytest.raises(GhmtError, match=message):
        build(options, files)
    assert not (tmp_path / "mine").exists()


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ("[parsers]", "did you mean 'parser'"),
        ('[parser]\npackage = "x"', "licence, package, sha256"),
        ('[wordnets]\nfile = "x"', r"\[\[wordnets\]\]"),
    ],
)
def test_a_faulty_recipe_says_what_to_write(tmp_path, recipe, message):
    (tmp_path / "pack.toml").write_text(recipe)
    with pytest.raises(GhmtError, match=message):
        read_language(tmp_path, "gl")
