"""A language's code, from what a corpus's own column calls it."""

from functools import lru_cache

import langcodes

from ghmt_dist.identifying.function_words import NAMED

#: ISO 639's codes for a language that is unknown, for several and for none, and tables' blanks.
_UNKNOWN = frozenset(["und", "mul", "mis", "zxx", "un", "unk", "na", "nan"])


@lru_cache(1_000)
def language_code(label: str) -> str | None:
    """`es` for `ES`, `es-MX`, `spa`, `spa_Latn` or `Spanish`. None if it names no language."""
    label = label.strip().lower().removeprefix("__label__")
    if label in NAMED:
        return NAMED[label]
    try:
        code = langcodes.Language.get(label).language
    except ValueError:
        return None
    return code if code and code not in _UNKNOWN and langcodes.tag_is_valid(code) else None
