"""Parse the English text, once, for the builders that count its dependencies."""

from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ghmt_dist.caching import ROOM
from ghmt_dist.pack import progress
from ghmt_dist.pack.english_text import CASED, UNCASED, sentences
from ghmt_dist.parsing import export_parser, open_parser
from ghmt_dist.parsing.parse import Parse

_FILE = "parses.parquet"
_BATCH = 8192
_LONGEST = 400  # characters; the parser errs more in longer sentences
#: Enough for the parser to keep all of the text's words, in a process that builds nothing else.
_ROOM = 20
_SCHEMA = pa.schema(
    [(name, pa.list_(pa.string())) for name in ("forms", "lemmas", "tags", "relations")]
    + [("heads", pa.list_(pa.int16()))]
)


def build_parsed(into: Path, text: Path, spacy_model_folder: Path) -> None:
    lines = sentences(text, (*CASED, *UNCASED, "examples"))
    chosen = [line for line in lines if len(line) <= _LONGEST]
    remaining = iter(chosen)
    with (
        TemporaryDirectory(dir=into) as folder,
        pq.ParquetWriter(into / _FILE, _SCHEMA, compression="zstd") as writer,
    ):
        export_parser(spacy_model_folder, Path(folder))
        ROOM.times = _ROOM
        # In integers, so that every machine builds the same pack.
        parser = open_parser("default", Path(folder), "en")
        done = 0
        while batch := list(islice(remaining, _BATCH)):
            parses = parser.parse(batch)
            columns = {name: [getattr(parse, name) for parse in parses] for name in _SCHEMA.names}
            writer.write_table(pa.table(columns, _SCHEMA))
            done += len(batch)
            progress.report(done / len(chosen))


def read_parses(folder: Path) -> Iterator[Parse]:
    """The parses, in spaCy's English relations and without text, offsets or features."""
    words = [f"{name}.list.element" for name in _SCHEMA.names if name != "heads"]
    file = pq.ParquetFile(folder / _FILE, read_dictionary=words)
    for index, batch in enumerate(file.iter_batches(_BATCH)):
        progress.report(index * _BATCH / file.metadata.num_rows)
        for forms, lemmas, tags, relations, heads in zip(*map(_lists, batch.columns), strict=True):
            yield Parse("", forms, [], lemmas, tags, [], heads, relations)


def _lists(column: pa.ListArray) -> list[list[Any]]:
    """As `to_pylist`, which would make a new string of every token."""
    values = column.values
    if isinstance(values, pa.DictionaryArray):
        items = values.dictionary.to_numpy(zero_copy_only=False)[values.indices.to_numpy()].tolist()
    else:
        items = values.to_pylist()
    return [items[start:end] for start, end in pairwise(column.offsets.to_pylist())]
