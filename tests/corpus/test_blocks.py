"""Files that are read in blocks, by many workers, give what they give when read whole, by one."""

import gzip
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ghmt_dist.corpus import blocks, cutting, input_file, json_records, survey
from ghmt_dist.corpus.formats import Reading
from ghmt_dist.corpus.inputs import Corpus
from ghmt_dist.corpus.shard import from_bytes
from ghmt_dist.errors import GhmtError
from ghmt_dist.text.pieces import MAX_LINE_CHARS

LINES = [
    b"uno",
    b"",
    b"a\xf1o",
    "año €".encode(),
    b"\xef\xbb\xbfdos",
    b"a\rb",
    b"fin\r",
    b"x " * 4000,
]
VALUES = [None, 1, 2.5, 2**60, "x", [], [1], [0.5], {"a": 1}, {"b": {"c": "x"}}, {"a": [True]}]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make_small(patch):
    patch.setattr(input_file, "LEAST_FILE_BYTES", 1)
    patch.setattr(blocks, "_BLOCK_BYTES", 50)
    patch.setattr(survey, "_TASK_BYTES", 300)
    patch.setattr(survey, "_SMALL_INPUT_BYTES", 0)


def copied(value):
    return pickle.loads(pickle.dumps(value))


def workers(tasks):
    """They answer out of order, and one in three cannot reach its files."""
    for i, task in reversed(list(enumerate(tasks))):
        yield task, None if i % 3 == 2 else copied(survey.make_elsewhere(copied(task)))


def outcome(inputs, policy, spread=None, **reading):
    try:
        corpus = Corpus(inputs, Reading(**reading), shard_rows=7, on_bad_row=policy, spread=spread)
    except GhmtError as error:
        return str(error)
    with corpus:
        tickets = [copied(corpus.ticket(i)) for i in range(len(corpus))]
    shards = [ticket.read() for ticket in tickets]
    if spread:
        assert any(stretch.blocks for ticket in tickets for stretch in ticket.stretches)
    tables = [from_bytes(shard.data) for shard in shards]
    assert [len(table) for table in tables] == [len(shard.rows) for shard in shards]
    rows = [(x.rows, x.contents(), x.outputs) for x in shards]
    return corpus.sources, rows, [(table.schema, table.to_pylist()) for table in tables]


def assert_same_in_blocks(inputs, **reading):
    whole = [outcome(inputs, policy, **reading) for policy in ("stop", "mark")]
    assert not isinstance(whole[1], str)
    with pytest.MonkeyPatch.context() as patch:
        make_small(patch)
        assert [outcome(inputs, x, workers, **reading) for x in ("stop", "mark")] == whole


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("seed", range(3))
def test_lines(seed, encoding):
    rng = random.Random(seed)
    Path("in/lang=es").mkdir(parents=True)
    for name in ("a.txt", "b.txt.gz", "lang=es/c.txt"):
        data = b"\xef\xbb\xbfuno\n" + b"\n".join(rng.choices(LINES, k=80))
        Path("in", name).write_bytes(gzip.compress(data) if name.endswith("gz") else data)
    assert_same_in_blocks("in", encoding=encoding)


@pytest.mark.parametrize("end", [b"", b"\ndos\n"])
@pytest.mark.parametrize("times", [1, 2, 5])
def test_a_line_at_or_far_over_the_limit(times, end):
    Path("a.txt").write_bytes(b"uno\n" + "😀".encode() * MAX_LINE_CHARS * times + end)
    assert_same_in_blocks("a.txt")


@pytest.mark.parametrize("reading", [{}, {"column": "text", "more_columns": ("k0",)}])
@pytest.mark.parametrize("seed", range(12))
def test_json_records_and_their_types(seed, reading, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(json_records, "MOST_KEYS", rng.choice([3, 5, 1000]))
    pools = [rng.sample(VALUES, 2) for _ in range(8)]
    for name in "ab":
        lines = ['{"k0": "uno"}']
        for i in range(40):
            others = {f"k{k}": pools[k][i > 30] for k in rng.sample(range(8), 2)}
            lines.append(rng.choice([json.dumps({"text": f"n{i}"} | others)] * 8 + ["", "{roto"]))
        Path(f"{name}.jsonl").write_text("\n".join(lines))
    assert_same_in_blocks("*.jsonl", **reading)


def test_row_groups():
    for name, ids in [("a", range(50)), ("b", [0.5] * 50), ("c", [2**60 + 1] * 50)]:
        texts = pa.array((LINES * 7)[:50], pa.binary())
        pq.write_table(pa.table({"id": ids, "text": texts}), f"{name}.parquet", row_group_size=6)
    assert_same_in_blocks("*.parquet")


@pytest.mark.parametrize("change", [Path.unlink, lambda path: path.write_text("dos\n" * 99)])
def test_a_file_that_changes_under_the_job_is_not_read(change, monkeypatch):
    make_small(monkeypatch)
    Path("a.txt").write_text("uno\n" * 100)
    with Corpus("a.txt") as corpus:
        change(Path("a.txt"))
        with pytest.raises(GhmtError, match=r"a\.txt has changed or moved.*resume"):
            corpus.shard(0)


def test_shards_end_at_the_same_rows_however_the_rows_are_grouped():
    rng = random.Random(1)
    excesses = np.array(rng.choices([0, 0, 0, 900, 19_000], k=500))
    sizes, rows, filled = [], 0, 0
    for excess in excesses:
        rows, filled = rows + 1, filled + excess
        if rows == 9 or filled >= 20_000:
            sizes.append(rows)
            rows = filled = 0
    for parts in (1, 7, 600):
        found = cutting.shard_sizes(np.array_split(excesses, parts), 0, 9)
        assert list(found) == sizes + [rows] * bool(rows)
