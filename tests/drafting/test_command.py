"""`ghmt language new`, from a treebank to translations."""

import csv
import re
import subprocess
import sys
import tomllib

import pytest

from ghmt_dist import Translator
from ghmt_dist.cli import app
from ghmt_dist.errors import GhmtError
from ghmt_dist.parsing.mapped.parser import MappedParser

WORDS = """आदमी N man|शेर N lion|राजा N king|किसान N farmer|हाथी N elephant|घर N house|फल N fruit|\
पत्र N letter|फूल N flower|पत्थर N stone|शहर N city|जंगल N forest|गाँव N village|देश N country|\
देखना V see|खरीदना V buy|बेचना V sell|लिखना V write|सुंदर AJ beautiful|लाल AJ red|सफेद AJ white"""


def ghmt(*arguments, cwd):
    command = [sys.executable, "-P", "-m", "ghmt_dist", *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def english(translator, line):
    """Without its articles, which the source does not decide."""
    (result,) = translator.translate([line])
    assert result.status == "ok", result.reason
    return re.sub(r"\b(the|an?) ", "", result.text.lower())


@pytest.fixture(scope="module")
def made(pack, hindi, tmp_path_factory):
    root = tmp_path_factory.mktemp("hindi")
    (root / "hi.conllu").write_text("\ufeff" + hindi, "utf-8", newline="\r\n")
    (root / "words.txt").write_text(WORDS.replace("|", "\n"), "utf-8")
    (root / "plain.txt").write_text("राजा शहर में घर देखता है।\n\nकिसान ने फल बेचा।\n", "utf-8")
    options = ["--treebank", "hi.conllu", "--dictionary", "words.txt", "--text", "plain.txt"]
    done = ghmt("language", "new", "hi", *options, cwd=root)
    (root / "words.txt").unlink()
    ghmt("pack", "build", "--language-folder", "hi", "-o", "pack", cwd=root)
    return root, done


@pytest.fixture(scope="module")
def translator(made):
    return Translator(pack=made[0] / "pack")


def test_it_reports_the_parsers_accuracy_and_prints_the_folder(made):
    root, done = made
    assert done.stdout == f"{root / 'hi'}\n"
    found = re.search(r"accuracy on (\d+) held out: .*relations ([\d.]+)%", done.stderr)
    assert int(found[1]) > 5 and float(found[2]) > 80


def test_the_folder_states_what_the_trees_show(made):
    folder = made[0] / "hi"
    facts = tomllib.loads((folder / "language.toml").read_text("utf-8"))
    assert facts["head_final"] and facts["no_definite_article"] and not facts["no_tense"]
    assert (facts["negations"], facts["argument_markers"]) == ("नहीं", "ने")
    recipe = tomllib.loads((folder / "pack.toml").read_text("utf-8"))
    assert [w["file"] for w in recipe["wordnets"]] == ["extended_omw/wikt/wn-wikt-hin.tab"]
    texts = [path.read_text("utf-8") for path in folder.iterdir() if path.is_file()]
    assert not any("zebra is a comment" in text for text in texts)


def test_the_parser_runs_from_mapped_weights(made):
    (parse,) = MappedParser(made[0] / "pack" / "parser", True).parse(["शेर फल देखता है."])
    assert parse.relations == ["nsubj", "obj", "root", "aux", "punct"]


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("हाथी सफेद है।", "elephant is white."),
        ("किसान ने लाल फूल खरीदा।", "farmer bought red flowers?."),
        ("राजा पत्र नहीं लिखता है।", "king does not write letters?."),
        ("उसने जंगल में घर देखा।", "he saw house in forest."),
        ("शेर ने लंदन का पत्थर देखा।", "lion saw (stone of london|london('s)? stone)."),
    ],
)
def test_it_translates(translator, source, wanted):
    assert re.fullmatch(wanted, english(translator, source))


def test_an_unknown_word_is_romanised_and_english_is_copied(translator):
    unknown, other = translator.translate(["राजा ने झकमुप देखा।", "This is the house of the king."])
    assert unknown.text.isascii() and unknown.stats.unknown_words == ["झकमुप"]
    assert other.status == "copied"


def test_a_corrected_worksheet_changes_the_translation(made):
    root, path = made[0], made[0] / "hi" / "worksheet.csv"
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    (row,) = [row for row in rows if row["word"] == "में"]
    assert row["our guess"].startswith("in") and "[में]" in row["example 1"]
    row["correction"] = "beside"
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, list(row), delimiter=";")
        table.writeheader()
        table.writerows(rows)
    ghmt("pack", "build", "--language-folder", "hi", "-o", "corrected", cwd=root)
    corrected = Translator(pack=root / "corrected")
    assert english(corrected, "उसने जंगल में घर देखा।") == "he saw house beside forest."


def test_no_lemmas_features_spaces_or_wordnet(pack, hindi, tmp_path):
    rows = [line.split("\t") for line in hindi.split("\n")]
    bare = [
        [*row[:2], "_", row[3], "_", "_", *row[6:9], "SpaceAfter=No"] if row[1:] else row
        for row in rows
        if "-" not in row[0]
    ]
    (tmp_path / "t.conllu").write_text("\n".join(map("\t".join, bare)), "utf-8")
    done = ghmt("language", "new", "qaa", "--treebank", "t.conllu", cwd=tmp_path)
    assert "none has the code qaa" in done.stderr and "lemmas" not in done.stderr
    ghmt("pack", "build", "--language-folder", "qaa", "-o", "pack", cwd=tmp_path)
    translator = Translator(pack=tmp_path / "pack", dictionary={"हाथी N": "elephant"})
    assert re.fullmatch(r"elephant (is|was) [a-z]+\.", english(translator, "हाथीसफेदहै।"))


@pytest.mark.parametrize(
    ("folder", "change", "cause"),
    [
        ("Hindi", lambda text: text, "not a language's code"),
        ("old", lambda text: text, "may hold corrections"),
        ("hi", lambda text: "", "holds no sentence"),
        ("hi", lambda text: "\n\n".join(text.split("\n\n")[:5]), "at least 20"),
        ("hi", lambda text: text.replace("\t", " "), r"t\.conllu:2: a word needs 10 columns"),
        ("hi", lambda text: re.sub(r"\t[A-Z]{3,5}\t", "\t_\t", text), "no universal tags"),
        ("hi", lambda text: re.sub(r"(?m)^(\d+)\t[^\t]+", r"\1\t_", text), "has no words"),
    ],
)
def test_bad_input_is_refused_and_leaves_nothing(hindi, tmp_path, folder, change, cause):
    (tmp_path / "t.conllu").write_text(change(hindi), "utf-8")
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "closed.txt").write_text("mine")
    arguments = ["language", "new", tmp_path / folder, "--treebank", tmp_path / "t.conllu"]
    with pytest.raises(GhmtError, match=cause):
        app(list(map(str, arguments)), standalone_mode=False)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["closed.txt", "old", "t.conllu"]
