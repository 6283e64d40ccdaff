"""spaCy's attribute ruler: rules that set a token's tag, features or lemma from its labels."""

import re
from typing import Any

#: A token's attributes under spaCy's names: LOWER, TAG, POS, MORPH, DEP, LEMMA.
Attributes = dict[str, str]


class Condition:
    def __init__(self, offset: int, name: str, test: str | dict[str, Any]) -> None:
        self.offset = offset
        self._name = name
        tests: dict[str, Any] = {"IN": [test]} if isinstance(test, str) else test
        self._values: set[str] = set(tests.get("IN") or tests.get("NOT_IN") or [])
        self._wanted = "IN" in tests
        self._pattern = re.compile(tests["REGEX"]) if "REGEX" in tests else None

    def holds(self, token: Attributes) -> bool:
        value = token.get(self._name, "")
        if self._pattern is not None:
            return self._pattern.search(value) is not None
        return (value in self._values) == self._wanted


class Rule:
    def __init__(self, pattern: list[dict[str, Any]], index: int, changes: Attributes) -> None:
        conditions = [
            Condition(place - index, name, test)
            for place, tests in enumerate(pattern)
            for name, test in sorted(tests.items())
        ]
        self._own = [condition for condition in conditions if condition.offset == 0]
        #: What it asks of the neighbouring tokens.
        self.context = [condition for condition in conditions if condition.offset != 0]
        self.changes = changes

    def fits(self, token: Attributes) -> bool:
        return all(condition.holds(token) for condition in self._own)
