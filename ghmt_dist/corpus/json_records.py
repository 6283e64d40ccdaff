"""Records of JSON Lines, and the Arrow columns that hold their values unchanged.

Arrow's own inference changes values (`true` beside 0.5 becomes 1.0), and makes a field of every
key that it meets. So records are kept as they were read until all have been seen, and only then
does each key get its type.
"""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from itertools import chain
from types import NoneType
from typing import Any

import pyarrow as pa

from ghmt_dist.corpus.columns import Array, text_array
from ghmt_dist.corpus.lines import Fault, printable

#: A JSON object. A number that no float can hold stands in it as the bytes of its digits.
Record = dict[str, Any]

#: The most keys that become columns, and the most nested keys that become fields of structs.
MOST_KEYS = 1_000
#: A record that is nested deeper is a bad row.
MOST_LEVELS = 200
# Arrow's streams hold 64 levels, and Parquet writes a list as two.
_MOST_TYPED_LEVELS = 30
# Where keys are too many, a key needs this share of the records to stay a column.
_COMMON_SHARE = 0.01
_SCALARS: dict[type, pa.DataType] = {
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
    str: pa.string(),
}
_NOT_A_RECORD = "JSON Lines holds one object a line; `jq -c '.[]'` converts an array."
_TOO_DEEP = Fault(f"nested deeper than the limit of {MOST_LEVELS} levels", "Flatten such records.")


def parse_record(line: str) -> tuple[Record, Fault | None]:
    """The line's object, which is empty if there is a fault."""
    try:
        value = _DECODER.decode(line.removeprefix("\ufeff"))
    except RecursionError:
        return {}, _TOO_DEEP
    except ValueError as error:
        return {}, Fault(f"not valid JSON ({getattr(error, 'msg', error)})", _NOT_A_RECORD)
    if not isinstance(value, dict):
        return {}, Fault("not a JSON object", _NOT_A_RECORD)
    if line.count("{") + line.count("[") > MOST_LEVELS and _depth(value) > MOST_LEVELS:
        return {}, _TOO_DEEP
    return value, None


def text_of(line: str, key: str, value: Any) -> str | None:
    """The value under the line's key, as text to translate. A number keeps its digits: `1.50`."""
    if isinstance(value, float):
        value = json.loads(line.removeprefix("\ufeff"), strict=False, parse_float=str)[key]
    return value if isinstance(value, str | None) else json_text(value)


class JsonColumns:
    """Learns the types from all the records of a corpus, and then turns records into columns."""

    def __init__(self) -> None:
        self._shapes: dict[str, _Shape] = {}
        self._uses = Counter[str]()
        self._rows = 0
        #: Whether there are too many keys for each to have a column.
        self.overflowed = False

    def add(self, records: Sequence[Record]) -> list[str]:
        """Returns those of the records' keys that may become columns."""
        self._rows += len(records)
        keys = []
        for key, values in _by_key(records).items():
            if self._has_room(key):
                self._shapes[key].add(values)
                self._uses[key] += len(values)
                keys.append(key)
        return keys

    def merge(self, later: "JsonColumns") -> None:
        """As if its records had been added here, provided that it has not overflowed."""
        self._rows += later._rows
        for key, shape in later._shapes.items():
            if self._has_room(key):
                self._shapes[key].merge(shape)
                self._uses[key] += later._uses[key]

    def types(self) -> dict[str, pa.DataType]:
        """The keys that become columns. One whose values share no type is a column of text."""
        fewest = self._rows * _COMMON_SHARE if self.overflowed else 0
        kept = [key for key, uses in self._uses.items() if uses > fewest]
        types, fields = {}, 0
        for key in sorted(kept, key=lambda key: self._shapes[key].fields):
            fields += self._shapes[key].fields
            kind = self._shapes[key].arrow_type() if fields <= MOST_KEYS else None
            types[key] = pa.string() if kind is None else kind
        return types

    def _has_room(self, key: str) -> bool:
        if key not in self._shapes:
            if len(self._shapes) == MOST_KEYS:
                self.overflowed = True
                return False
            self._shapes[key] = _Shape()
        return True


def json_array(values: list[Any], kind: pa.DataType) -> Array:
    """In a column of text, a string stands as it is and any other value as JSON."""
    if kind == pa.string():
        return text_array([x if isinstance(x, str | None) else json_text(x) for x in values])
    array: Array = pa.array(values, kind)
    return array


def other_keys(records: Sequence[Record], columns: Collection[str]) -> Array:
    """What the columns leave out of each record, as JSON text."""
    rests = ({key: record[key] for key in record if key not in columns} for record in records)
    return json_array([rest or None for rest in rests], pa.string())


class _Shape:
    """What the values at one place in the records have been."""

    def __init__(self) -> None:
        #: How many keys there are below this place, at all levels.
        self.fields = 0
        self._kinds: set[type] = set()
        self._least = self._most = 0
        self._members: dict[str, _Shape] = {}
        self._items: _Shape | None = None
        self._untyped = False

    def add(self, values: list[Any], level: int = 0) -> None:
        if self._untyped:
            return
        values = [value for value in values if value is not None]
        kinds = set(map(type, values))
        self._kinds |= kinds
        if int in kinds:
            integers = [value for value in values if type(value) is int]
            self._least = min(self._least, *integers)
            self._most = max(self._most, *integers)
        if not self._is_uniform() or level > _MOST_TYPED_LEVELS:
            self._untyped = True
        elif kinds == {str}:
            self._untyped = not _is_unicode(values)
        elif kinds == {list}:
            self._items = self._items or _Shape()
            self._items.add(list(chain.from_iterable(values)), level + 1)
            self.fields, self._untyped = self._items.fields, self._items._untyped
        elif kinds == {dict}:
            self._add_objects(values, level)
        if self._untyped:
            self.fields, self._members, self._items = 0, {}, None

    def merge(self, later: "_Shape") -> None:
        self._kinds |= later._kinds
        self._least, self._most = min(self._least, later._least), max(self._most, later._most)
        if later._items:
            self._items = self._items or _Shape()
            self._items.merge(later._items)
        for key, member in later._members.items():
            self._members.setdefault(key, _Shape()).merge(member)
        below = [*self._members.values(), *filter(None, [self._items])]
        self.fields = len(self._members) + sum(shape.fields for shape in below)
        self._untyped |= any(shape._untyped for shape in (later, *below))
        if self._untyped or self.fields > MOST_KEYS or not self._is_uniform():
            self._untyped, self.fields, self._members, self._items = True, 0, {}, None

    def arrow_type(self) -> pa.DataType | None:
        """None if no type that Parquet stores gives all the values back."""
        if self._untyped:
            return None
        if self._items:
            items = self._items.arrow_type()
            return None if items is None else pa.list_(items)
        if dict in self._kinds:
            members = {key: shape.arrow_type() for key, shape in self._members.items()}
            typed = {key: kind for key, kind in members.items() if kind is not None}
            return pa.struct(typed.items()) if 0 < len(typed) == len(members) else None
        if float in self._kinds:
            return pa.float64()
        return _SCALARS.get(next(iter(self._kinds), NoneType), pa.null())

    def _is_uniform(self) -> bool:
        if self._kinds == {int, float}:
            return max(-self._least, self._most) <= 2**53
        fits = self._least >= -(2**63) and self._most < 2**63
        return fits and len(self._kinds) < 2 and bytes not in self._kinds

    def _add_objects(self, objects: list[Record], level: int) -> None:
        for key, values in _by_key(objects).items():
            if key not in self._members:
                self._members[key] = _Shape()
                self.fields += 1
            member = self._members[key]
            self.fields -= member.fields
            member.add(values, level + 1)
            self.fields += member.fields
            if member._untyped or self.fields > MOST_KEYS or not _is_name(key):
                self._untyped = True
                return


def _by_key(objects: Iterable[Record]) -> dict[str, list[Any]]:
    values = defaultdict(list)
    for one in objects:
        for key, value in one.items():
            values[key].append(value)
    return values


def _is_unicode(texts: list[str]) -> bool:
    """JSON can spell half a surrogate pair, which UTF-8 cannot hold."""
    joined = "".join(texts)
    return joined.isascii() or printable(joined) == joined


def _is_name(key: str) -> bool:
    return "\0" not in key and _is_unicode([key])


def _depth(record: Record) -> int:
    level: list[Any] = [record]
    depth = 0
    while level:
        members = chain.from_iterable(x.values() if isinstance(x, dict) else x for x in level)
        level = [member for member in members if isinstance(member, dict | list)]
        depth += 1
    return depth


def _parse_fraction(text: str) -> float | bytes:
    """A float, if writing it with as many digits gives the same number."""
    number = float(text)
    # A float holds any 15 digits.
    if (len(text) <= 15 and 1e-300 < abs(number) < 1e300) or repr(number) == text:
        return number
    digits = text.lower().partition("e")[0].replace(".", "").strip("-0")
    if not digits:
        return number
    if number and math.isfinite(number):
        written = (repr(number), f"{number:.{len(digits) - 1}e}")
        if Decimal(text) in map(Decimal, written):
            return number
    return text.encode()


_DECODER = json.JSONDecoder(strict=False, parse_float=_parse_fraction)


def json_text(value: Any) -> str:
    """The value as JSON, with each number as it was read."""
    if isinstance(value, bytes):
        return value.decode()
    try:
        return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
    except TypeError:  # It holds a number as bytes, and `json` has no way to write those bare.
        if isinstance(value, list):
            return f"[{', '.join(map(json_text, value))}]"
        return "{" + ", ".join(f"{json_text(key)}: {json_text(value[key])}" for key in value) + "}"
