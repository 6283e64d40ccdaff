import io

import pyarrow.parquet as pq
import pytest

from ghmt_dist.corpus.filter import translate_stream
from ghmt_dist.corpus.job import translate_corpus
from ghmt_dist.errors import GhmtError
from ghmt_dist.parsing.conllu import read_conllu
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.translator import Translator

SENTENCE = """\
# text = Vengo del mar.
1	Vengo	venir	VERB	_	Number=Sing|Person=1|Tense=Pres|VerbForm=Fin	0	root	_	_
1.1	yo	yo	PRON	_	_	_	_	1:nsubj	_
2-3	del	_	_	_	_	_	_	_	_
2	de	de	ADP	_	_	4	case	_	_
3	el	el	DET	_	Definite=Def|PronType=Art	4	det	_	_
4	mar	_	NOUN	_	Number=Sing	1	obl	_	SpaceAfter=No
5	.	.	PUNCT	_	_	1	punct	_	_
"""
PARSE = Parse(
    "Vengo del mar.",
    ["Vengo", "de", "el", "mar", "."],
    [0, 6, 6, 10, 13],
    ["venir", "de", "el", "mar", "."],
    ["VERB", "ADP", "DET", "NOUN", "PUNCT"],
    [SENTENCE.split("\t")[5], "", "Definite=Def|PronType=Art", "Number=Sing", ""],
    [-1, 3, 3, 0, 0],
    ["root", "case", "det", "obl", "punct"],
)


def read(text):
    return list(read_conllu(text.splitlines(keepends=True)))


@pytest.mark.parametrize(
    "text",
    [
        SENTENCE,
        "\ufeff" + SENTENCE.replace("\n", "\r\n"),
        "# newdoc\n\n\n" + SENTENCE + " \n\n# the end\n",
        SENTENCE.replace("# text = Vengo del mar.\n", ""),
        SENTENCE.replace("Vengo del mar.", "Otra cosa."),
        SENTENCE.replace("SpaceAfter=No", "_"),
    ],
)
def test_a_sentence_reads_alike_however_it_is_saved(text):
    assert read(f"{text}\n{text}") == [PARSE, PARSE]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("4\tmar\t_\t", "4 mar _ ", "line 16 .* 10 columns"),
        ("5\t.", "7\t.", "line 17 .* 5 is due"),
        ("5\t.", "1\t.", "line 17 .* a blank line must end"),
        ("1\tobl", "_\tobl", "line 16 .* HEAD is '_'"),
        ("1\tobl", "9\tobl", "line 16 .* past the last word"),
        ("1\tobl", "3\tobl", "line 16 .* back to it"),
        ("2-3", "2-9", "line 13 .* runs past"),
        ("2-3", "2-2", "line 13 .* empty"),
    ],
)
def test_a_fault_is_reported_by_line(old, new, message):
    with pytest.raises(GhmtError, match=message):
        read(f"{SENTENCE}\n{SENTENCE.replace(old, new)}")


BROKEN = f"{SENTENCE}\n{SENTENCE.replace('2-3', '2-9')}\n{SENTENCE}"


def test_the_filter_gives_a_line_for_each_sentence(pack, translator):
    given, out = Translator(pack=pack.root, parser="conllu"), io.StringIO()
    translate_stream(given, io.BytesIO(BROKEN.encode()), out, on_bad_row="mark")
    english = translator.translate([PARSE.text])[0].text
    assert out.getvalue().splitlines() == [english, "", english]
    with pytest.raises(GhmtError, match="standard input:13: the range runs past"):
        translate_stream(given, io.BytesIO(BROKEN.encode()), out)


def test_the_job_knows_a_file_of_trees_by_its_name(pack, tmp_path):
    (tmp_path / "in.conllu").write_text(BROKEN)
    translate_corpus(
        tmp_path / "in.conllu", tmp_path / "run", pack=pack.root, workers=1, on_bad_row="mark"
    )
    rows = pq.read_table(tmp_path / "run" / "translations").to_pylist()
    assert [row["status"] for row in rows] == ["ok", "rejected", "ok"]
    assert "sea" in rows[2]["translation"]
    assert rows[2]["stats"]["words"] == 3
