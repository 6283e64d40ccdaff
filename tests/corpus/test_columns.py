"""Several columns, nested ones and lists, repeats, and the size of shards. None needs Ray."""

import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ghmt_dist.corpus.formats import Reading
from ghmt_dist.corpus.inputs import Corpus
from ghmt_dist.corpus.record_filter import translate_records
from ghmt_dist.corpus.repeats import Repeats
from ghmt_dist.corpus.shard import translate_shard
from ghmt_dist.corpus.timings import Stopwatch
from ghmt_dist.errors import GhmtError
from ghmt_dist.text.documents.kinds import Markdown, PlainText

CAT, DOG = "El gato bebe leche.", "El perro duerme."
CAT_EN, DOG_EN = "The cat drinks milk.", "The dog sleeps."
RECORDS = [
    {"title": CAT, "meta": {"summary": DOG, "n": 1}, "tags": [DOG, None, CAT], "lang": "es"},
    {"title": None, "meta": None, "tags": [], "lang": None},
    {"title": DOG, "meta": {"summary": "Это очень хорошая книга.", "n": 2}, "tags": None},
]


@pytest.fixture
def rows(tmp_path, translator_for):
    def run(records, *columns, suffix="jsonl", language="es", label=None, **options):
        path = tmp_path / f"in.{suffix}"
        if suffix == "parquet":
            pq.write_table(pa.Table.from_pylist(records), path)
        else:
            path.write_text(records if suffix == "csv" else "\n".join(map(json.dumps, records)))
        reading = Reading(columns[0], more_columns=columns[1:], language_column=label)
        repeats = Repeats(translator_for(language))
        with Corpus(path, reading, shard_rows=2, **options) as corpus:
            files = [pa.BufferReader(translate_shard(repeats, x, Stopwatch())) for x in corpus]
        return pa.concat_tables(map(pq.read_table, files)).to_pydict()

    return run


@pytest.mark.parametrize("suffix", ["jsonl", "parquet"])
def test_each_column_gives_one_in_english(rows, suffix):
    got = rows(RECORDS, "title", "meta.summary", "tags", suffix=suffix)
    assert got["source"] == got["title"] == [CAT, None, DOG]
    assert got["translation"] == [CAT_EN, "", DOG_EN]
    assert got["title_en"] == [CAT_EN, None, DOG_EN]
    assert got["meta.summary_en"] == [DOG_EN, None, "Это очень хорошая книга."]
    assert got["tags_en"] == [[DOG_EN, None, CAT_EN], [], None]
    assert got["meta"] == [record["meta"] for record in RECORDS]
    assert got["status"] == ["ok", "blank", "ok"]
    assert got["reason"] == [None, None, "meta.summary: the language is ru, not es"]
    assert [stats["words"] for stats in got["stats"]] == [14, 0, 7]


@pytest.mark.parametrize("suffix", ["jsonl", "parquet"])
def test_a_lone_column_may_be_nested_or_a_list(rows, suffix):
    got = rows(RECORDS, "Meta.Summary", suffix=suffix)
    assert (got["source"][:2], got["translation"][:2]) == ([DOG, None], [DOG_EN, ""])
    got = rows(RECORDS, "tags", suffix=suffix)
    assert got["translation"] == [f"{DOG_EN}\n\n{CAT_EN}", "", ""]
    assert got["tags_en"] == [[DOG_EN, None, CAT_EN], [], None]
    got = rows([{"posts": [{"text": CAT}, {"text": DOG}]}], "posts.text", suffix=suffix)
    assert got["posts.text_en"] == [[CAT_EN, DOG_EN]]


def test_a_column_of_strings_and_lists_gives_lists(rows):
    got = rows([{"a": CAT}, {"a": DOG}, {"a": [CAT]}], "a")
    assert got["a_en"] == [[CAT_EN], [DOG_EN], [CAT_EN]]


def test_a_table_keeps_a_column_whose_name_we_need(rows):
    got = rows(f"a.b,c,C_en\n{CAT},{DOG},mine\n", "a.b", "c", suffix="csv")
    assert (got["a.b_en"], got["c_en"], got["input_C_en"]) == ([CAT_EN], [DOG_EN], ["mine"])


@pytest.mark.parametrize("columns", [("title", "bdoy"), ("meta.sumary",), ("titel", "tags")])
def test_a_column_that_no_row_has_is_an_error(rows, columns):
    with pytest.raises(GhmtError, match=r"bdoy|sumary|titel"):
        rows(RECORDS, *columns)


def test_an_object_is_a_bad_row(rows):
    with pytest.raises(GhmtError, match=r"in.jsonl:1: meta is not text"):
        rows(RECORDS, "title", "meta")
    got = rows(RECORDS, "title", "meta", on_bad_row="mark")
    assert got["status"] == ["rejected", "blank", "rejected"]
    assert got["title"] == [CAT, None, DOG]


def test_a_column_names_the_language(rows):
    text = f"text,lang\nGift,de\nHola,\n{CAT},sv\n"
    got = rows(text, "text", suffix="csv", language="auto", label="lang")
    assert got["source_language"] == ["de", "es", "sv"]
    assert (got["status"], got["lang"]) == (["ok", "ok", "copied"], ["de", "", "sv"])
    with pytest.raises(GhmtError, match="--language-column"):
        rows(text, "text", suffix="csv", label="language")


def test_a_short_text_takes_the_language_of_its_row(rows, translator_for):
    assert translator_for("auto").identify("Gift") == "en"
    record = {"title": "Gift", "body": "Der Hund schläft im Garten."}
    assert rows([record], "title", "body", language="auto")["source_language"] == ["de"]


def filtered(translator, text, **options):
    out = io.StringIO()
    translate_records(translator, io.BytesIO(text.encode()), out, **options)
    return out.getvalue()


def test_the_filter_gives_each_record_back_with_its_results(translator):
    text = "\n\n".join(map(json.dumps, RECORDS))
    lines = filtered(translator, text, column=["title", "tags"]).splitlines()
    records = list(map(json.loads, lines))
    assert [{key: y[key] for key in x} for x, y in zip(RECORDS, records, strict=True)] == RECORDS
    assert [(x["row"], x["title_en"]) for x in records] == [(0, CAT_EN), (1, None), (2, DOG_EN)]
    assert records[0]["tags_en"] == [DOG_EN, None, CAT_EN]
    assert filtered(translator, text, column=["title"], format="text") == f"{CAT_EN}\n\n{DOG_EN}\n"


def test_the_filter_changes_no_value(translator):
    line = filtered(translator, f'{{"text": "{CAT}", "status": 7, "x": 0.12345678901234567890123}}')
    assert '"input_status": 7, "x": 0.12345678901234567890123,' in line
    assert json.loads(line)["translation"] == CAT_EN


def test_the_filter_tells_of_bad_records_and_of_a_wrong_name(translator):
    text = f'{{"text": "{CAT}"}}\n{{oops\n'
    with pytest.raises(GhmtError, match="standard input:2: not valid JSON"):
        filtered(translator, text)
    marked = json.loads(filtered(translator, text, on_bad_row="mark").splitlines()[1])
    assert (marked["status"], marked["source"]) == ("rejected", "{oops")
    with pytest.raises(GhmtError, match=r"no record .* has 'body'"):
        filtered(translator, text, column=["body"], on_bad_row="mark")


def test_the_same_text_in_files_of_two_kinds_is_no_repeat(translator):
    texts = [kind(f"    {DOG}\n") for kind in (Markdown, PlainText)]
    code, prose = Repeats(translator).translate([(text, None) for text in texts])
    assert (code.text.strip(), prose.text.strip()) == (DOG, DOG_EN)


def test_a_repeat_is_translated_once_within_bounded_memory(translator):
    def took_time(*lines):
        results = repeats.translate([(line, None) for line in lines])
        assert [x.text for x in results] == [x.text for x in translator.translate(lines)]
        return [any(result.stats.ms.values()) for result in results]

    repeats = Repeats(translator, most_bytes=10_000)
    assert took_time(CAT, DOG, CAT) == [True, True, False]
    for number in range(10):
        assert took_time(f"Tiene {number} libros.", CAT) == [True, False]
    assert took_time(DOG) == [True]


@pytest.mark.parametrize(
    ("characters", "count", "least", "most"),
    [(150, 5_000, 1_000, 2_000), (3_000, 400, 8, 8), (1_000, 60_000, 600, 720)],
)
def test_shards_of_long_rows_are_smaller(tmp_path, characters, count, least, most):
    (tmp_path / "in.txt").write_text("".join(f"{i:>{characters}}\n" for i in range(count)))
    with Corpus(tmp_path / "in.txt") as corpus:
        assert all(least <= len(corpus.span(i)) <= most for i in range(len(corpus) - 1))
        assert [int(line) for shard in corpus for line in shard.lines()] == list(range(count))
