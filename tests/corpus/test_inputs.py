import csv
import datetime
import decimal
import gzip
import hashlib
import io
import json
import os
import random
import threading
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ghmt_dist.corpus.filter import translate_stream
from ghmt_dist.corpus.formats import Reading
from ghmt_dist.corpus.inputs import Corpus
from ghmt_dist.corpus.shard import from_bytes
from ghmt_dist.errors import GhmtError
from ghmt_dist.text.pieces import MAX_LINE_CHARS


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def read(inputs, on_bad_row="stop", shard_rows=2, **reading):
    with Corpus(inputs, Reading(**reading), shard_rows=shard_rows, on_bad_row=on_bad_row) as corpus:
        return pa.concat_tables(from_bytes(shard.data) for shard in corpus)


def sources(*arguments, **options):
    return read(*arguments, **options)["source"].to_pylist()


def refusal(*arguments, **options):
    with pytest.raises(GhmtError) as caught:
        read(*arguments, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.txt", "uno\n\naño\n", ["uno", "", "año"]),
        ("a.es", "\ufeffuno\r\n\r\naño", ["uno", "", "año"]),
        ("a.txt", "a\rb\u2028c\x0cd\x85e\n\n", ["a\rb\u2028c\x0cd\x85e", ""]),
        ("a.txt", "", []),
        ("a.txt", "\ufeff", []),
        ("a.txt.gz", gzip.compress(b"uno\n") + gzip.compress(b"dos\n"), ["uno", "dos"]),
        ("a.txt.zst", pa.compress(b"uno\ndos\n", "zstd", asbytes=True), ["uno", "dos"]),
        ("a.CSV.gz", gzip.compress(b"id,text\n1,uno\n"), ["uno"]),
        ("a.csv", "", []),
        ("a.csv", "id,text\n", []),
        ("a.csv", '\ufeffID; Text \r\n1;"uno; dos"\r\n2;tres, sí\r\n', ["uno; dos", "tres, sí"]),
        ("a.csv", "sep=;\n\nid;text\n1;uno\n\n2;\n", ["uno", ""]),
        (
            "a.csv",
            'id,text\n1,"a\n\nb"\n2,"di ""sí"""\n3,5" de ancho',
            ["a\n\nb", 'di "sí"', '5" de ancho'],
        ),
        ("a.csv", 'id, text\n1, "uno, dos"\n2, tres\n', ["uno, dos", "tres"]),
        ("a.csv", "id,text,\n1,uno,\n2,dos\n,,\n", ["uno", "dos", ""]),
        ("a.csv", "text\nuno, dos\n\nNA\nnull\n", ["uno, dos", "", "NA", "null"]),
        (
            "a.tsv",
            'id\ttext\n1\t"Hola\n2\tadiós"\n3\t"Sí", dijo\n4\t"No."\n',
            ['"Hola', 'adiós"', '"Sí", dijo', '"No."'],
        ),
        ("a.tsv", 'id\ttext\n1\t"di ""sí"""\n2\t"a\nb"\n3\t"c\td"\n', ['di "sí"', "a\nb", "c\td"]),
        ("a.tsv", '"id"\t"text"\n1\t"No."\n', ["No."]),
        ("a.tsv", 'text\n"Hola\nadiós"\n', ['"Hola', 'adiós"']),
        (
            "a.jsonl",
            '{"id":0}\n{"Text":"uno"}\r\n\n{"text":null}\n{"text":7}',
            [None, "uno", None, "7"],
        ),
        ("a.parquet", "", []),
    ],
)
def test_files_as_people_save_them(name, content, expected):
    assert sources(save(name, content)) == expected


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_any_table_that_a_csv_writer_quotes_comes_back(delimiter):
    rng = random.Random(1)
    pieces = ["a", "ñ", " ", '"', ",", ";", "\n", "\r\n"]
    texts = ["".join(rng.choices(pieces, k=rng.randrange(6))) for _ in range(1500)]
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    name = "a.tsv" if delimiter == "\t" else "a.csv"
    table = read(save(name, out.getvalue()), shard_rows=700)
    assert table["source"].to_pylist() == texts
    assert table["id"].to_pylist() == list(map(str, range(1500)))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_named_encoding(encoding):
    content = "id,text\n1,año ¿€?\n".encode(encoding)
    assert sources(save("a.csv", content), encoding=encoding) == ["año ¿€?"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "El gato bebe leche.\n"),
        ("a.txt", "No"),
        ("a.txt", "\r\n\r\n“Sí”, dijo.\r\nAdiós.\r\n"),
        ("a.txt", "Кошка пьёт молоко.\n"),
        ("a.csv", "id,text\n1,uno\n"),
        ("a.jsonl", '{"text": "uno"}\n'),
    ],
)
def test_wide_text_without_a_byte_order_mark_needs_its_encoding_named(name, text, encoding):
    expected = sources(save(name, text))
    save(name, text.encode(encoding))
    for policy, named in [("stop", "utf-8"), ("mark", "utf-8"), ("stop", "cp1252")]:
        message = refusal(name, policy, encoding=named)
        assert "UTF-16 or UTF-32" in message
        assert "--encoding" in message
    assert sources(name, encoding=encoding) == expected


@pytest.mark.parametrize(
    ("saved", "named", "words"),
    [
        ("utf-16-be", "utf-16-le", "other order"),
        ("utf-16-le", "utf-16-be", "other order"),
        ("utf-16-le", "utf-16", "utf-16-le"),
        ("utf-32-le", "utf-16-le", "utf-32-le"),
    ],
)
def test_the_wrong_wide_encoding_is_refused(saved, named, words):
    assert words in refusal(save("a.txt", "uno\ndos\n".encode(saved)), encoding=named)


def test_wide_text_inside_a_file_is_a_bad_row_and_a_stray_nul_is_not():
    save("a.txt", b"a\0b\n\0\nfin\0\0\0\0\n" + "Hola".encode("utf-16-le") + b"\n")
    assert "1 bad row in the input:\n  a.txt:4: NUL bytes" in refusal("a.txt")


def test_the_filter_refuses_wide_text_before_it_writes(translator):
    out = io.StringIO()
    with pytest.raises(GhmtError, match=r"standard input.*UTF-16.*--encoding"):
        translate_stream(translator, io.BytesIO("Hola.\n".encode("utf-16-le")), out)
    assert out.getvalue() == ""


def test_a_table_without_a_header():
    save("a.tsv", "007\tuno\n008\tdos\n")
    assert read("a.tsv", header=False, column="2").select(["source", "1"]).to_pydict() == {
        "source": ["uno", "dos"],
        "1": ["007", "008"],
    }
    assert "--no-header" in refusal("a.tsv")


@pytest.mark.parametrize("format", ["parquet", "arrow", "arrows"])
def test_other_columns_keep_their_types_and_values(format):
    others = pa.table(
        {
            "id": ["007", None, "9"],
            "small": pa.array([1, 2, None], pa.int8()),
            "price": [decimal.Decimal("1.10"), None, decimal.Decimal("2.00")],
            "when": pa.array([datetime.datetime(2020, 1, 2)] * 3, pa.timestamp("ms", "UTC")),
            "tags": [["a"], [], None],
            "kind": pa.array(["x", "y", "x"]).dictionary_encode(),
        }
    )
    table = others.append_column("frase", pa.array(["uno", None, "tres"], pa.large_string()))
    if format == "parquet":
        pq.write_table(table, "a.parquet")
    else:
        new = pa.ipc.new_file if format == "arrow" else pa.ipc.new_stream
        with new(f"a.{format}", table.schema) as writer:
            writer.write_table(table)
    found = read(f"a.{format}", column="frase")
    assert found["source"].to_pylist() == ["uno", None, "tres"]
    assert found.select(others.column_names).equals(others)


def test_csv_and_json_values_are_not_reinterpreted():
    assert read(save("a.csv", "id,text,n\n007,uno,1e3\n")).select(["id", "n"]).to_pylist() == [
        {"id": "007", "n": "1e3"}
    ]
    record = {"id": "007", "day": "2020-01-02", "n": 2**62 + 1, "ok": True, "m": {"a": [1.5]}}
    found = read(save("a.jsonl", json.dumps({"text": "uno", **record})))
    assert found.select(list(record)).to_pylist() == [record]


@pytest.mark.parametrize("gap", [0, 600])
@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        (None, 5, [None, 5]),
        (1, 2.5, [1.0, 2.5]),
        (7, "007", ["7", "007"]),
        (True, 2.5, ["true", "2.5"]),
        (2**62 + 1, 0.5, [str(2**62 + 1), "0.5"]),
        (2**70, 1, [str(2**70), "1"]),
        ({}, {}, ["{}", "{}"]),
        ({"a": 1}, {"b": "x"}, [{"a": 1, "b": None}, {"a": None, "b": "x"}]),
    ],
)
def test_json_values_of_differing_types_get_one_type(gap, first, last, expected):
    records = [{"text": "a", "v": first}, *[{"text": "b"}] * gap, {"text": "c", "v": last}]
    values = read(save("a.jsonl", "\n".join(map(json.dumps, records))), shard_rows=250)["v"]
    assert [values[0].as_py(), values[-1].as_py()] == expected


def test_clashing_names_get_a_prefix():
    table = read(save("a.csv", "text,row,input_row,Status,source,,x,x\nuno,1,2,3,4,5,6,7\n"))
    assert table.drop_columns(["reason", "file"]).to_pylist() == [
        {
            "source": "uno",
            "input_input_row": "1",
            "input_row": "2",
            "input_Status": "3",
            "input_source": "4",
            "column_6": "5",
            "x": "6",
            "x_8": "7",
        }
    ]


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        (["in"], ["in/a.txt", "in/b.csv", "in/sub/c.txt"]),
        (["in/*.txt"], ["in/a.txt"]),
        (["in/**/*.txt"], ["in/a.txt", "in/sub/c.txt"]),
        (["*/s?b"], ["in/sub/c.txt"]),
        (["in/b.csv", "in/a.txt", "[1].txt"], ["in/b.csv", "in/a.txt", "[1].txt"]),
    ],
)
def test_files_folders_and_patterns(inputs, expected):
    for name in ("in/sub/c.txt", "in/a.txt", "in/.hidden.txt", "in/_SUCCESS", "[1].txt"):
        save(name, f"{name}\n")
    save("in/b.csv", "id,text\n1,in/b.csv\n")
    table = read(inputs)
    assert table["source"].to_pylist() == table["file"].to_pylist() == expected


def test_a_compressed_input_is_read_only_once():
    lines = [f"línea {i}" for i in range(30_000)]
    os.mkfifo("pipe.gz")
    feeder = threading.Thread(
        target=save, args=("pipe.gz", gzip.compress("\n".join(lines).encode()))
    )
    feeder.start()
    assert sources("pipe.gz", shard_rows=7000) == lines
    feeder.join()


def test_parquet_can_come_through_a_pipe():
    pq.write_table(pa.table({"text": ["uno"]}), "a.parquet")
    os.mkfifo("pipe.parquet")
    feeder = threading.Thread(target=save, args=("pipe.parquet", Path("a.parquet").read_bytes()))
    feeder.start()
    assert sources("pipe.parquet") == ["uno"]
    feeder.join()


def test_a_fingerprint_is_the_hash_of_the_uncompressed_bytes():
    pq.write_table(pa.table({"text": ["uno"]}), "a.parquet")
    lines = b'{"sentence": "uno"}\n' * 2000
    with Corpus(["a.parquet", save("a.jsonl.gz", gzip.compress(lines))]) as corpus:
        assert [(source.sha256, source.column, source.rows) for source in corpus.sources] == [
            (hashlib.sha256(Path("a.parquet").read_bytes()).hexdigest(), "text", 1),
            (hashlib.sha256(lines).hexdigest(), "sentence", 2000),
        ]


def test_shards_of_very_long_lines_end_early():
    save("a.txt", ("a" * MAX_LINE_CHARS + "\r\n") * 20)
    with Corpus("a.txt") as corpus:
        assert [shard.rows for shard in corpus] == [range(row, row + 1) for row in range(20)]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        (
            "a.txt",
            b"bien\n" + b"a\xf1o\n" * 7,
            [
                "7 bad rows",
                "a.txt:2: not valid UTF-8: \\xf1",
                "2 more",
                "--encoding",
                "--on-bad-row mark",
            ],
        ),
        (
            "a.txt",
            "a\n" + "x" * (MAX_LINE_CHARS + 1) + "\nb",
            ["1 bad row ", "a.txt:2", "1,000,000"],
        ),
        ("a.txt", "uno\rdos\r", ["a.txt", "CR alone"]),
        ("a.txt", "uno\r" * MAX_LINE_CHARS, ["CR alone"]),
        ("a.csv", "id,text\r1,uno\r", ["CR alone"]),
        ("a.txt.gz", gzip.compress(b"uno\n" * 999)[:-9], ["cannot read a.txt.gz"]),
        ("a.txt.gz", "uno\n", ["cannot read a.txt.gz"]),
        ("a.parquet", "PAR1 roto", ["a.parquet is corrupt"]),
        ("a.arrow", "roto del todo", ["a.arrow is corrupt"]),
        ("a.xlsx", "PK", ["save it as"]),
        ("a.csv", "id,frase\n1,uno\n", ["no column", "'id', 'frase'", "--column"]),
        ("a.csv", "text,text\nuno,dos\n", ["2 columns"]),
        ("a.csv", "id,text\n1,uno, dos\n2\n", ["a.csv:2: 3 cells", "a.csv:3: 1 cells"]),
        ("a.csv", 'id,text\n1,"uno\n2,dos\n', ["1 bad row ", "a.csv:2: a quotation mark"]),
        ("a.csv", b"id,text\n\xf1,uno\n", ["a.csv:2: not valid UTF-8"]),
        ("a.jsonl", '{"frase":"uno"}\n', ["no column", "'frase'"]),
        (
            "a.jsonl",
            '{"text":"a"}\n\n{"text":\n[1]\n{"text":"\\ud83d"}\n{"text":[]}',
            ["4 bad rows", "a.jsonl:3: not valid JSON", "a.jsonl:4", "a.jsonl:5", "a.jsonl:6"],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_bad_input_is_refused_with_its_place_and_the_way_out(name, content, words):
    message = refusal(save(name, content))
    assert [word for word in words if word not in message] == [], message


def test_bad_requests_are_refused():
    pq.write_table(pa.table({"n": [1], "a": ["x"], "b": ["y"]}), "a.parquet")
    assert "no such file" in refusal("missing*.txt")
    assert "unknown encoding" in refusal("a.parquet", encoding="klingon")
    assert "holds int64, not text" in refusal("a.parquet", column="n")
    assert "--column" in refusal("a.parquet")
    assert "at least 1" in refusal("a.parquet", shard_rows=0)


@pytest.mark.parametrize(
    ("name", "content", "kept"),
    [
        ("a.txt", b"uno\na\xf1o\ndos\n", "a\\xf1o"),
        ("a.txt", "uno\n" + "x" * 3 * MAX_LINE_CHARS + "\ndos\n", "x" * 10_000),
        ("a.csv", 'id,text\n1,uno\n2,"roto\n3,dos\n', '2,"roto'),
        ("a.jsonl", '{"text":"uno"}\n{roto\n{"text":"dos"}', "{roto"),
    ],
    ids=["bytes", "size", "quote", "json"],
)
def test_marked_rows_keep_their_place(name, content, kept):
    table = read(save(name, content), "mark")
    assert table["source"].to_pylist() == ["uno", kept, "dos"]
    assert [bool(reason) for reason in table["reason"].to_pylist()] == [False, True, False]
