"""What a translator remembers by word type, and how much of it.

Larger caches are faster on a varied corpus. These keep a Ray worker's private memory under 250 MB.
"""

from typing import Final, Generic, TypeVar

#: Entries in each cache of words, lemmas or glosses.
WORD_TYPES: Final = 10_000
#: The parser's tokens and embeddings.
PARSER_BYTES: Final = 10_000_000


class _Room:
    """What all the caches of a process may hold, against their sizes."""

    def __init__(self) -> None:
        #: How many languages it translates from. Their caches share one language's room.
        self.languages = 1
        #: More for a process that has no others beside it.
        self.times = 1

    def is_filled(self, held: int, size: int) -> bool:
        return held * self.languages >= size * self.times


ROOM: Final = _Room()

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Cache(Generic[_Key, _Value]):
    """Keeps what is in use, in bounded memory, and at no cost to a hit.

    When the recent entries fill half of it they become the old ones, and the old ones go. An old
    entry that is asked for is recent again.
    """

    def __init__(self, size: int = WORD_TYPES) -> None:
        self._half: Final = size // 2
        self._recent: dict[_Key, _Value] = {}
        self._old: dict[_Key, _Value] = {}

    def get(self, key: _Key) -> _Value | None:
        value = self._recent.get(key)
        if value is None:
            value = self._old.get(key)
            if value is not None:
                self.put(key, value)
        return value

    def put(self, key: _Key, value: _Value) -> _Value:
        if ROOM.is_filled(len(self._recent), self._half):
            self._old, self._recent = self._recent, {}
        self._recent[key] = value
        return value
