"""Which files a folder or a pattern gives, and what their folders' names add."""

import os
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ghmt_dist.corpus.formats import Reading
from ghmt_dist.corpus.inputs import Corpus
from ghmt_dist.corpus.listing import find_files
from ghmt_dist.corpus.manifest import Manifest
from ghmt_dist.corpus.shard import from_bytes
from ghmt_dist.corpus.storage import Location
from ghmt_dist.errors import GhmtError

TREE = ["in/a.txt", "in/sub/b.txt", "in/sub/deep/c.txt", "in/z.txt"]
BY_LEVEL = ["in/a.txt", "in/z.txt", "in/sub/b.txt", "in/sub/deep/c.txt"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(*names, content="uno\n"):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content, encoding="utf-8")


def save_run(folder):
    manifest = Manifest("es", {}, [], "utf-8", "0", "0", 0, 1, 1)
    save(f"{folder}/manifest.json", content=manifest.to_json().decode())
    save(f"{folder}/translations/rows.parquet", f"{folder}/out.txt", f"{folder}/more/notes.txt")


def found(*inputs, output=None):
    return [file.name for file in find_files(inputs, output and Location.of(output)).files]


def rows(*inputs, **reading):
    with Corpus(inputs, Reading(**reading)) as corpus:
        return from_bytes(corpus.shard(0).data).drop_columns(["reason", "file"]).to_pylist()


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        (["in/**"], TREE),
        (["in/**/*"], TREE),
        (["in/**/**"], TREE),
        (["**/*"], TREE),
        (["in/**/*.txt"], BY_LEVEL),
        (["in/**/**/*.txt"], BY_LEVEL),
        (["**/*/**/*.txt"], BY_LEVEL),
        (["in", "in/sub", "./in/*.txt"], TREE),
        # What a shell makes of in/**/*
        (["in/a.txt", "in/sub", "in/sub/b.txt", "in/sub/deep", "in/z.txt"], TREE),
        (["in/a.txt", "in/a.txt"], ["in/a.txt"] * 2),
    ],
)
def test_a_file_is_found_once_unless_it_is_named_twice(inputs, expected):
    save(*TREE)
    assert found(*inputs) == expected


@pytest.mark.parametrize("pattern", ["in", "in/*", "in/**/*", "in/**/*.txt"])
@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("in/sub/loop", "."),
        ("in/sub/deep/loop", "../.."),
        ("in/up", ".."),
        ("in/latest", "sub"),
        ("in/0.txt", "sub/b.txt"),
    ],
)
def test_links_add_no_file_twice(pattern, link, target):
    save(*TREE, "outside.txt")
    Path(link).symlink_to(target)
    assert sorted(found(pattern)) == TREE


def test_links_to_files_elsewhere_are_followed():
    save("in/a.txt", "x/b.txt", "y/c.txt")
    for link, target in [("in/x", "../x"), ("x/y", "../y"), ("y/x", "../x"), ("y/in", "../in")]:
        Path(link).symlink_to(target)
    assert found("in") == ["in/a.txt", "in/x/b.txt", "in/x/y/c.txt"]
    assert found("y/i*/*.txt") == ["y/in/a.txt"]


def test_links_that_double_at_each_level_are_walked_once():
    save("40/a.txt")
    for level in range(40):
        Path(str(level)).mkdir()
        for name in "ab":
            Path(f"{level}/{name}").symlink_to(f"../{level + 1}")
    assert len(found("5/**/*.txt")) == 1


@pytest.mark.parametrize("target", ["gone.txt", "b.txt"])
@pytest.mark.parametrize("inputs", ["in", "in/*.txt", "**/*", "in/*/c.txt"])
def test_a_dangling_link_is_refused(inputs, target):
    save("in/a.txt")
    Path("in/b.txt").symlink_to(target)
    with pytest.raises(GhmtError, match=f"in/b.txt: it is a link to {target}"):
        found(inputs)
    assert found("in/a*") == ["in/a.txt"]


def test_names_with_brackets_or_bad_bytes(tmp_path):
    save("in [1]/a.txt", "in 1/b.txt", os.fsdecode(b"in [1]/a\xf1o.txt"))
    assert found("in [1]/*.txt") == ["in [1]/a.txt", "in [1]/a\\xf1o.txt"]
    assert len(rows("in [1]")) == 2
    assert found(f"{tmp_path}/in [0-9]/*") == [f"{tmp_path}/in 1/b.txt"]


@pytest.mark.parametrize("output", ["in/run", "in/second", None])
@pytest.mark.parametrize("inputs", ["in", "in/*", "in/**/*", "in/**/*.txt"])
def test_run_folders_inside_the_input_are_left_out(inputs, output):
    save("in/a.txt")
    save_run("in/run")
    assert found(inputs, output=output) == ["in/a.txt"]


def test_files_in_a_run_folder_can_be_asked_for():
    save_run("runs/a")
    assert found("runs/*/translations") == ["runs/a/translations/rows.parquet"]
    assert found("runs/a/*.txt", output="runs/a") == ["runs/a/out.txt"]
    assert found("runs/a", output="runs/a") == ["runs/a/more/notes.txt", "runs/a/out.txt"]
    save("data/set/manifest.json", content='{"text": "uno"}')
    assert found("data") == ["data/set/manifest.json"]


@pytest.mark.parametrize("inputs", [["in"], ["in/run/translations"], ["a.txt", "in/run"]])
def test_the_output_is_no_input(inputs):
    save("a.txt")
    save_run("in/run")
    with pytest.raises(GhmtError, match="it is the output"):
        found(*inputs, output="in/run")


def test_a_new_run_folder_may_hide_no_input():
    save("in/a.txt", "in/sub/b.txt")
    with pytest.raises(GhmtError, match=r"in/sub/b.txt is part of the input.*new folder"):
        found("in", output="in/sub")
    save("in/run/log.txt", content="")
    assert found("in", output="in/run") == ["in/a.txt", "in/sub/b.txt"]


@pytest.mark.parametrize(
    ("inputs", "reading"),
    [
        (["in"], {}),
        (["in"], {"column": "text"}),
        (["in/*"], {"format": "jsonl"}),
        (["in/LICENSE", "in/README.md", "in/readme.jsonl"], {"column": "text"}),
    ],
)
def test_documentation_beside_tables_is_left_out_with_a_word(inputs, reading, caplog):
    save("in/README.md", "in/LICENSE")
    save("in/readme.jsonl", content='{"text": "dos"}')
    assert rows(*inputs, **reading) == [{"source": "dos"}]
    assert "documentation: in/LICENSE and 1 more" in caplog.text


def test_a_readme_among_texts_is_one_of_them():
    save("in/README.md", "in/a.txt")
    assert len(rows("in")) == 2


def test_other_text_beside_tables_has_no_column_to_pick():
    save("in/notes.txt")
    save("in/a.jsonl", content='{"body": "dos"}')
    with pytest.raises(GhmtError, match=r"in/notes.txt is plain text, with no column 'body'"):
        rows("in", column="body")
    assert rows("in/notes.txt", "in", column="body") == [{"source": "uno"}, {"source": "dos"}]


@pytest.mark.parametrize("inputs", ["in", "in/**/*.parquet", "in/lang=es"])
def test_hive_partitions_are_columns(inputs):
    written = {"text": ["a", "b", "c"], "lang": ["es"] * 3, "_site": ["007", None, "á/b c=%"]}
    pq.write_to_dataset(pa.table(written), "in", partition_cols=["lang", "_site"])
    assert sorted(tuple(row.values()) for row in rows(inputs)) == [
        ("a", "es", "007"),
        ("b", "es", None),
        ("c", "es", "á/b c=%"),
    ]


def test_partitions_of_any_format_yield_to_the_files_own_columns():
    save("in/lang=es/a.csv", content="text,lang\nuno,ca\n")
    save("in/lang=es/b.jsonl", content='{"text":"dos","lang":"gl"}\n{"text":"tres"}')
    save("in/lang=pt/c.txt", "in/plain/d.txt")
    assert [row["lang"] for row in rows("in")] == ["ca", "gl", "es", "pt", None]


def test_a_renamed_partition_is_another_input_and_a_moved_one_is_not(monkeypatch):
    def fingerprint(inputs):
        with Corpus(inputs) as corpus:
            return corpus.sources[0].sha256

    save("a/lang=es/a.txt", "b/lang=es/a.txt", "c/lang=pt/a.txt")
    assert fingerprint("a") == fingerprint("b") != fingerprint("c")
    monkeypatch.chdir("a/lang=es")
    assert rows("a.txt") == rows(".") == [{"source": "uno"}]
