"""The standard spelling of one stretch between spaces: *xq*, *muuuy*, *alumnos/as*, *roto.no*."""

import re
from itertools import product
from typing import Final

import regex

from ghmt_dist.analysis.typed import forms
from ghmt_dist.analysis.typed.forms import Forms
from ghmt_dist.analysis.typed.habits import Habits

_RUN: Final = re.compile(r"([^\W\d_])\1+")
_DIGIT: Final = re.compile(r"\d")
_THREE: Final = re.compile(r"(.)\1\1")
_LONG_VOWEL: Final = re.compile(r"([aou])\1{2,}")
_LAST_TWO: Final = re.compile(r"([aiou])\1s?$")
_LONGEST_ACRONYM: Final = 4
_MOST_RUNS: Final = 4
_GLUED: Final = re.compile(r"([^\W\d_]{2,})([.!?]+)([^\W\d_]+(?:['’][^\W\d_]+)?)")
#: Words of our languages that also end the names of hosts and files.
_SUFFIX: Final = re.compile("a[ist]|bat|cat?|com|d[eo]|e[su]|i[not]|m[ei]|net|org|pro|se|t[eu]|tar")


class Variants:
    def __init__(self, habits: Habits, known: Forms) -> None:
        self._habits: Final = habits
        self._forms: Final = known
        #: Most words fit no rule, and one pattern says so sooner than many.
        #: It matches from the end, where an inclusive form differs from other words.
        patterns = "|".join([pattern.pattern for pattern, _ in habits.inclusive])
        self._any_inclusive: Final = regex.compile(patterns, regex.REVERSE)

    def standard(self, typed: str) -> str:
        """Empty if the stretch, which has no punctuation around it, is to stay as it is."""
        lower = typed.lower()
        is_word = typed == lower or (typed[1:] == lower[1:] and len(typed) > 1)
        found = self._habits.chat.get(lower, "") if is_word else ""
        if not found and self._any_inclusive.fullmatch(typed) and not _DIGIT.search(typed):
            found = self._inclusive(typed)
        if not found and typed.isalpha():
            if not _doubles_a_letter(lower):
                return ""
            is_long = _THREE.search(lower) and (is_word or len(typed) > _LONGEST_ACRONYM)
            ends_long = typed.islower() and _LAST_TWO.search(typed)
            found = self._shortened(lower) if is_long or ends_long else ""
        elif not found:
            return self._unglued(typed)
        return found[:1].upper() + found[1:] if typed[0].isupper() else found

    def _inclusive(self, typed: str) -> str:
        """The first listed word that a rule gives. With a sign such as `/`, any word."""
        plain = ""
        for pattern, template in self._habits.inclusive:
            match = pattern.fullmatch(typed)
            if match is not None and not self._forms.classes(typed.lower()):
                plain = match.expand(template)
                if self._forms.classes(plain.lower()):
                    return plain
        return plain if "/" in typed or "(" in typed or "@" in typed else ""

    def _shortened(self, lower: str) -> str:
        """The word that is left when each run of a letter is cut to two, or to one."""
        if len(set(lower)) < 2 or self._forms.classes(lower):
            return ""
        parts: list[list[str]] = []
        done = 0
        for run in list(_RUN.finditer(lower))[:_MOST_RUNS]:
            letter = run.group(1)
            lengths = [letter * 2, letter] if len(run.group()) == 2 else [letter, letter * 2]
            parts += [[lower[done : run.start()]], lengths]
            done = run.end()
        for choice in product(*parts):
            word = "".join(choice) + lower[done:]
            if self._forms.classes(word):
                return word
        return _LONG_VOWEL.sub(r"\1", lower) if _LONG_VOWEL.search(lower) else ""

    def _unglued(self, typed: str) -> str:
        """Two sentences with no space between them, unless they may be a host, a file or code."""
        match = _GLUED.fullmatch(typed)
        if match is None:
            return ""
        left, stop, right = match.group(1), match.group(2), match.group(3)
        if stop == ".":
            following = self._forms.classes(re.split("['’]", right.lower())[0])
            opens = right.istitle() or bool(following & ~(forms.NOUN | forms.ADJECTIVE))
            if not (following and opens and self._forms.classes(left.lower())):
                return ""
            if _SUFFIX.fullmatch(right) and not following & forms.DETERMINER:
                return ""
        elif not stop.strip("."):
            return ""  # an ellipsis ends no sentence, and tokenizers know it
        return f"{left}{stop} {right[0].upper()}{right[1:]}"


def _doubles_a_letter(word: str) -> bool:
    return any(ord(word[index]) == ord(word[index - 1]) for index in range(1, len(word)))
