"""What a translator remembers by word type, and how much of it.

Larger caches are faster on a varied corpus. These keep a Ray worker's private memory under 300 MB.
"""

from typing import Final, Generic, TypeVar

#: Entries in each cache of words, lemmas or glosses.
WORD_TYPES: Final = 20_000
#: The parser's tokens and embeddings.
PARSER_BYTES: Final = 20_000_000

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Cache(Generic[_Key, _Value]):
    """Emptied when it is full, so that memory is flat on any corpus and a hit costs no upkeep."""

    def __init__(self, size: int = WORD_TYPES) -> None:
        self._size: Final = size
        self._values: Final[dict[_Key, _Value]] = {}

    def get(self, key: _Key) -> _Value | None:
        return self._values.get(key)

    def put(self, key: _Key, value: _Value) -> _Value:
        if len(self._values) >= self._size:
            self._values.clear()
        self._values[key] = value
        return value
