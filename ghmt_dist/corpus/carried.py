"""The input's other columns, on their way to the run. Each gets one type for all the files."""

import marshal
from collections.abc import Callable, Iterable

import pyarrow as pa

from ghmt_dist.corpus.columns import OURS, Array, common_type, conform, passed_names
from ghmt_dist.corpus.formats import Piece
from ghmt_dist.corpus.json_records import JsonColumns, Record, json_array, other_keys
from ghmt_dist.corpus.lines import printable

# Keeps the input's column names apart from ours until all of them are known.
_PREFIX = "input:"
_RECORDS = "records"
_OTHER_KEYS = "other_keys"


class CarriedColumns:
    """`add` every piece, `settle` the types, and then take the `columns` of each stored table."""

    def __init__(self) -> None:
        self._seen: dict[str, dict[pa.DataType, None]] = {}
        self._json = JsonColumns()
        self._json_types: dict[str, pa.DataType] = {}
        self._types: dict[str, pa.DataType] = {}
        self._names: dict[str, str] = {}
        self._other_keys = _OTHER_KEYS

    def add(self, piece: Piece, partition: dict[str, str | None]) -> dict[str, Array]:
        """The columns to store for this piece. A file's own column wins over its folder's."""
        if piece.records:
            records = [
                record | {key: value for key, value in partition.items() if key not in record}
                for record in piece.records
            ]
            for key in self._json.add(records):
                self._seen.setdefault(key, {})
            return {_RECORDS: pa.array(map(marshal.dumps, records), pa.large_binary())}
        columns = dict(piece.others)
        for name, value in partition.items():
            columns.setdefault(name, pa.repeat(pa.scalar(value, pa.string()), len(piece.texts)))
        for name, values in columns.items():
            self._seen.setdefault(name, {})[values.type] = None
        return {_PREFIX + name: values for name, values in columns.items()}

    def settle(self, stored: Callable[[], Iterable[pa.Table]], added: Iterable[str]) -> None:
        """`added` names the columns of translations that the run has beside its usual ones."""
        self._json_types = self._json.types()
        for key, kind in self._json_types.items():
            self._seen[key][kind] = None
        self._types = {name: common_type(kinds) for name, kinds in self._seen.items() if kinds}
        # A wider type may still not hold every value, as a float cannot hold 2**60 + 1.
        widened = [
            name
            for name, kind in self._types.items()
            if kind != pa.string() and len(self._seen[name].keys() - {pa.null()}) > 1
        ]
        for table in stored() if widened else ():
            records = _records(table)
            for name in widened:
                try:
                    self._column(table, records, name)
                except pa.ArrowException:
                    self._types[name] = pa.string()
        names = passed_names(map(printable, self._types), [*OURS, *map(str.lower, added)])
        self._names = {name: names[printable(name)] for name in self._types}
        while self._other_keys in map(str.lower, names.values()):
            self._other_keys += "_"

    def columns(self, table: pa.Table) -> dict[str, Array]:
        records = _records(table)
        columns = {self._names[name]: self._column(table, records, name) for name in self._types}
        if self._json.overflowed:
            columns[self._other_keys] = other_keys(records or [{}] * len(table), self._json_types)
        return columns

    def _column(self, table: pa.Table, records: list[Record], name: str) -> Array:
        kind = self._types[name]
        if records and name in self._json_types:
            own = kind if kind == pa.string() else self._json_types[name]
            return conform(json_array([record.get(name) for record in records], own), kind)
        if not records and table.schema.get_field_index(_PREFIX + printable(name)) >= 0:
            return conform(table[_PREFIX + printable(name)], kind)
        return pa.array([None] * len(table), kind)


def _records(table: pa.Table) -> list[Record]:
    stored = table[_RECORDS].to_pylist() if _RECORDS in table.column_names else []
    return [marshal.loads(record) for record in stored]
