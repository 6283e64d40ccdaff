"""Keeping one set of columns in a run that grows, as readers of a folder of Parquet expect."""

import pyarrow as pa
import pyarrow.parquet as pq

from ghmt_dist.corpus.columns import OURS
from ghmt_dist.corpus.fields import english_name
from ghmt_dist.corpus.folder import Claim
from ghmt_dist.corpus.inputs import Corpus
from ghmt_dist.corpus.run import read_each, read_shard
from ghmt_dist.corpus.shard import Shard, from_bytes, refit
from ghmt_dist.corpus.storage import Location


def fit_columns(corpus: Corpus, held: Claim) -> None:
    """Write again those shards that lack a column of the new files, or have a narrower type."""
    wanted, done = _wanted_columns(corpus.shard(0)), held.done()
    indexes = [index for index in range(len(corpus)) if corpus.span(index) in done]
    files = [done[corpus.span(index)] for index in indexes]
    for index, written in zip(indexes, read_each(files, _written_columns), strict=True):
        if written != wanted:
            rows = corpus.span(index)
            held.write_shard(rows, refit(corpus.shard(index), read_shard(done[rows], rows, None)))


def _wanted_columns(shard: Shard) -> dict[str, pa.DataType]:
    schema = from_bytes(shard.data).schema
    for name, has_lists in shard.outputs.items():
        kind = pa.list_(pa.string()) if has_lists else pa.string()
        schema = schema.append(pa.field(english_name(name), kind))
    # Parquet gives some types back as others.
    sink = pa.BufferOutputStream()
    pq.ParquetWriter(sink, schema).close()
    return _not_ours(pq.read_schema(pa.BufferReader(sink.getvalue())))


def _written_columns(file: Location) -> dict[str, pa.DataType]:
    with file.explain("read"), file.fs.open_input_file(file.path) as stream:
        return _not_ours(pq.read_schema(stream))


def _not_ours(schema: pa.Schema) -> dict[str, pa.DataType]:
    return {field.name: field.type for field in schema if field.name not in OURS}
