"""The columns of a run: ours, with their Arrow types, and the input's that pass through."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import pyarrow as pa
import pyarrow.parquet as pq

from ghmt_dist.corpus.lines import printable
from ghmt_dist.corpus.rows import result_columns
from ghmt_dist.results import OPERATIONS, STAGES, Stats, Translation
from ghmt_dist.settings import Settings

Array: TypeAlias = "pa.Array[Any] | pa.ChunkedArray[Any]"

_MOST_CATEGORIES = 1_000
_WORDS = pa.list_(pa.string())
_CANDIDATE: dict[str, pa.DataType] = {
    "text": pa.string(),
    "score": pa.float64(),
    "features": pa.map_(pa.string(), pa.float64()),
}
_STATS: dict[str, pa.DataType] = {
    "score": pa.float64(),
    "words": pa.int32(),
    "unknown_words": _WORDS,
    "passes": pa.map_(pa.string(), pa.int32()),
    "expansions": pa.struct((name, pa.int32()) for name in OPERATIONS),
    "applied": _WORDS,
    "caps_hit": _WORDS,
    "forest_nodes": pa.int32(),
    "log10_paths": pa.float64(),
    "ms": pa.struct((name, pa.float64()) for name in STAGES),
}
OURS: dict[str, pa.DataType] = {
    "row": pa.int64(),
    "source": pa.string(),
    "translation": pa.string(),
    "status": pa.string(),
    "reason": pa.string(),
    "source_language": pa.string(),
    "confidence": pa.float64(),
    "alignment": pa.list_(pa.list_(pa.int32())),
    "nbest": pa.list_(pa.struct(_CANDIDATE.items())),
    "file": pa.string(),
    "stats": pa.struct(_STATS.items()),
}


def result_arrays(
    translations: Sequence[Translation], reasons: Sequence[str | None], settings: Settings
) -> dict[str, Array]:
    """The columns that translating adds."""
    columns = result_columns(translations, reasons, settings)
    arrays: dict[str, Array] = {name: pa.array(columns[name], OURS[name]) for name in columns}
    return {**arrays, "stats": _stats_array([result.stats for result in translations])}


def _stats_array(stats: list[Stats]) -> Array:
    fields = []
    for name, kind in _STATS.items():
        values = [getattr(one, name) for one in stats]
        if isinstance(kind, pa.StructType):
            zeros = dict.fromkeys(kind.names, 0)
            values = [zeros | counts for counts in values]
        fields.append(pa.array(values, kind))
    return pa.StructArray.from_arrays(fields, list(_STATS))


def passed_names(names: Iterable[str], ours: Iterable[str] = OURS) -> dict[str, str]:
    """The name in the output of each input column. DuckDB ignores case, so a clash does too."""
    passed = {name: name for name in names}
    reserved = set(ours)
    for name in passed:
        if name.lower() in reserved:
            taken = {other.lower() for other in passed.values()}
            while passed[name].lower() in taken:
                passed[name] = f"input_{passed[name]}"
    return passed


def text_array(texts: Sequence[str | None]) -> Array:
    """The texts, with any bad bytes spelt out."""
    try:
        return pa.array(texts, pa.string())
    except UnicodeError:
        return pa.array([text and printable(text) for text in texts], pa.string())


def compact(values: "pa.Array[Any]") -> Array:
    """A slice that, when it is serialised, does not bring all of its parent's strings along."""
    if str(values.type) in ("string_view", "binary_view"):
        return values.cast(pa.large_string() if "string" in str(values.type) else pa.large_binary())
    if isinstance(values, pa.DictionaryArray) and len(values.dictionary) > _MOST_CATEGORIES:
        return values.dictionary_decode().dictionary_encode().cast(values.type)
    return values


def common_type(kinds: Iterable[pa.DataType]) -> pa.DataType:
    """A type that Parquet can store and that holds all of these: text, if nothing else does."""
    try:
        schemas = [pa.schema({"column": kind}) for kind in kinds]
        schema = pa.unify_schemas(schemas, promote_options="permissive")
        pq.ParquetWriter(pa.BufferOutputStream(), schema).close()
    except pa.ArrowException:
        return pa.string()
    return schema.types[0]


def conform(values: Array, kind: pa.DataType) -> Array:
    if values.type == kind:
        return values
    return _as_text(values.to_pylist()) if kind == pa.string() else values.cast(kind)


def _as_text(values: list[Any]) -> Array:
    def text(value: Any) -> str:
        plain = isinstance(value, int | float | list | dict)
        return json.dumps(value, ensure_ascii=False, default=str) if plain else str(value)

    return text_array([None if value is None else text(value) for value in values])
