"""JSON Lines: which key is the text, and how the other values are carried."""

import io
import json
import random
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ghmt_dist.corpus.formats import Reading
from ghmt_dist.corpus.inputs import Corpus
from ghmt_dist.corpus.json_records import MOST_KEYS, MOST_LEVELS
from ghmt_dist.corpus.shard import from_bytes
from ghmt_dist.errors import GhmtError


@pytest.fixture
def read(tmp_path):
    """Reads lists of records or lines, a file for each, and takes the rows through Parquet."""

    def read(*files, **reading):
        for number, records in enumerate(files):
            lines = (x if isinstance(x, str) else json.dumps(x) for x in records)
            (tmp_path / f"{number}.jsonl").write_text("\n".join(lines), encoding="utf-8")
        with Corpus(tmp_path, Reading(**reading), shard_rows=400) as corpus:
            table = pa.concat_tables(from_bytes(shard.data) for shard in corpus)
        pq.write_table(table.drop_columns(["reason", "file"]), stored := io.BytesIO())
        return pq.ParquetFile(stored).read()

    return read


@pytest.mark.parametrize("gap", [1, 1500])
def test_the_text_is_the_likeliest_key_of_the_whole_file(read, gap):
    table = read([{"source": "web"}] * gap + [{"source": "libro", "text": "uno"}] * 600)
    assert table["source"].to_pylist() == [None] * gap + ["uno"] * 600
    assert table["input_source"].to_pylist() == ["web"] * gap + ["libro"] * 600


def test_a_less_likely_key_serves_if_no_record_has_a_better(read):
    table = read([{"sentence": "uno"}] * 600 + [{"source": "dos"}], [{"text": "tres"}])
    assert table["source"].to_pylist() == [None] * 600 + ["dos", "tres"]


def test_a_file_without_text_does_not_give_up_a_column_that_is_data_in_the_others(read):
    with pytest.raises(GhmtError, match=r"0.jsonl has no column 'text'.*'source'.*--column"):
        read([{"source": "web"}], [{"source": "web", "text": "uno"}])


def test_a_number_to_translate_keeps_its_digits(read):
    numbers = ["1.50", "1e3", "7", "0.12345678901234567890123", "true"]
    assert read([f'{{"text": {x}}}' for x in numbers])["source"].to_pylist() == numbers


@pytest.mark.parametrize("gap", [0, 600])
@pytest.mark.parametrize(
    "values",
    [
        ['{"a": true}', '{"a": 0.5}'],
        ["[0.5, true]"],
        ["[[1.5], [false]]"],
        ['[{"a": 2}, {"a": true}]'],
        ["[0.5, 9007199254740993]"],
        ['{"a": -9007199254740993}', '{"a": 0.5}'],
        ['{"a": 18446744073709551615}'],
        ["1", "2.5", "true"],
        ['{"a": 1}', '{"b": 2.5}', "[3]"],
        ['{"a": 1}', '{"a": 2.5}', '{"a": "x"}'],
        ["0.12345678901234567890123", "0.5"],
        ['{"a": [1e999, 1e-999, 9007199254740993.0]}'],
        ['{"a": "\\udc80"}', '{"\\ud83d": 1}'],
        ['{"a": {}}'],
        ["[" * 100 + "]" * 100],
    ],
    ids=lambda values: " ".join(values)[:40],
)
def test_values_that_share_no_type_are_kept_as_json(read, values, gap):
    lines = [
        line for x in values for line in [f'{{"text": "a", "v": {x}}}', *[{"text": "b"}] * gap]
    ]
    assert read(lines)["v"].drop_null().to_pylist() == values


@pytest.mark.parametrize(
    "number", ["0.1", "0.10000000000000001", "1.000000000000000056e-01", "1.50000000000000000000"]
)
def test_a_float_with_spare_digits_is_a_float(read, number):
    assert read([f'{{"text": "a", "v": {number}}}'])["v"].to_pylist() == [float(number)]


def test_the_deepest_typed_value_is_stored(read):
    for depth in range(28, 34):
        nested = json.loads("[" * depth + "1" + "]" * depth)
        [value] = read([{"text": "a", "v": nested}])["v"].to_pylist()
        assert value in (nested, json.dumps(nested))


@pytest.mark.parametrize("depth", [MOST_LEVELS, 100_000])
def test_endless_nesting_is_a_bad_row(read, depth):
    with pytest.raises(GhmtError, match=r"0.jsonl:1: nested deeper than the limit"):
        read([f'{{"text": "a", "v": {"[" * depth}{"]" * depth}}}'])


def test_random_values_come_back(read):
    rng = random.Random(1)
    scalars = [None, True, False, 0, 1, 2**53 + 1, 2**63, 0.5, 1.0, "", "1", "ñ"]

    def make(depth, leaves):
        if not depth:
            return rng.choice(leaves)
        if depth % 2:
            return [make(depth - 1, leaves) for _ in range(rng.randrange(3))]
        return {key: make(depth - 1, leaves) for key in rng.sample("abc", rng.randrange(3))}

    def meaning(value):
        if isinstance(value, dict):
            return {key: meaning(item) for key, item in value.items() if item is not None}
        if isinstance(value, list):
            return list(map(meaning, value))
        return ("number", Decimal(value)) if type(value) in (int, float) else value

    plans = {f"k{i}": (rng.randrange(1, 4), rng.sample(scalars, 2)) for i in range(150)}
    records = [{key: make(*plan) for key, plan in plans.items()} for _ in range(12)]
    table = read([record | {"text": "a"} for record in records])
    for key in plans:
        values = [json.loads(x) if isinstance(x, str) else x for x in table[key].to_pylist()]
        assert meaning(values) == meaning([record[key] for record in records])
    assert 30 < sum(kind == pa.string() for kind in table.schema.types) < 120


def test_json_and_other_formats_share_a_column(read, tmp_path):
    pq.write_table(
        pa.table({"text": ["b"], "n": [0.5], "big": [0.5], "m": [{"y": 2}]}), tmp_path / "a.parquet"
    )
    table = read([{"text": "a", "n": 1, "big": 2**60 + 1, "m": {"x": 1}}])
    assert table.drop_columns("source").to_pydict() == {
        "n": [1, 0.5],
        "big": [str(2**60 + 1), "0.5"],
        "m": [{"y": None, "x": 1}, {"y": 2, "x": None}],
    }


@pytest.mark.parametrize("wrap", [lambda x: x, lambda x: [{"deeper": x}]])
def test_an_object_with_ever_new_keys_is_one_column_of_json(read, wrap):
    values = [wrap({f"k{i}": i}) for i in range(3 * MOST_KEYS)]
    table = read([{"text": "a", "v": value, "m": {"n": 1}} for value in values])
    assert list(map(json.loads, table["v"].to_pylist())) == values
    assert table["m"][0].as_py() == {"n": 1}


def test_records_with_ever_new_keys_share_one_column_for_them(read):
    count = 3 * MOST_KEYS
    table = read([{"text": "a", "id": i, f"k{i}": [i], "other_keys": 0} for i in range(count)])
    assert table.column_names == ["source", "id", "other_keys", "other_keys_"]
    assert table["id"].to_pylist() == list(range(count))
    assert table["other_keys_"].to_pylist() == [f'{{"k{i}": [{i}]}}' for i in range(count)]


def test_the_limit_on_nested_keys_holds_for_all_columns_together(read):
    table = read([{"text": "a", f"c{i}": {f"k{j}": j for j in range(400)}} for i in range(10)])
    assert sum(kind.num_fields for kind in table.schema.types) == 800
    assert len(json.loads(table["c9"][9].as_py())) == 400
