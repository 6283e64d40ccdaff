"""Say which stretches of a piece the parser is to see in another spelling."""

import re
from pathlib import Path
from typing import Final

from ghmt_dist.analysis.readings.vocabulary import Vocabulary
from ghmt_dist.analysis.typed.accents import Accents
from ghmt_dist.analysis.typed.capitals import LONGEST_MINOR_WORD, Capitals
from ghmt_dist.analysis.typed.forms import Forms
from ghmt_dist.analysis.typed.habits import Habits
from ghmt_dist.analysis.typed.variants import Variants
from ghmt_dist.caching import Cache
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.parsing.masking import Respelling
from ghmt_dist.settings import Settings
from ghmt_dist.text.commands import find_inline_code, may_open_code

_TOKEN: Final = re.compile(r"\w+|[^\w\s'’]")
#: A stretch between spaces, less the punctuation around it. *Amigo(a)* keeps its bracket.
_CORE: Final = re.compile(r"\w(?:[^ (]*\(\w+\)(?!\w)|\w*\*(?![\w*])|[^ ]*[\w@])?")
#: A keyboard that lacks accents may still have these letters.
_ACCENTED: Final = re.compile("(?![ñçß])[à-öø-ÿÀ-ÆÈ-ÏÒ-ÖÙ-Ü]")
#: A short label in which `_` or `&` marks the letter of a keyboard shortcut: *A_brir*.
_MNEMONIC: Final = re.compile(
    r"(?=[_&]?[A-ZÀ-Ü])(?:[^\W\d_]+[ '’]){0,5}([^\W\d_]*)([_&])([^\W\d_]+)"
    r"(?:[ '’][^\W\d_]+){0,5}(?:\.\.\.|…| ?:)?"
)
_LONGEST_STRETCH: Final = 60
_BEFORE_SENTENCE: Final = frozenset(["", ".", "!", "?", "¡", "¿"])
# What a stretch between spaces calls for.
_VARIANT: Final = 1
_CAPITALS: Final = 2
_RULES_OUT_TITLE: Final = 4
_HAS_ACCENT: Final = 8
_CODE: Final = 16


class Respeller:
    """It knows the pack's words under any settings, and leaves the user's own terms alone."""

    def __init__(
        self, pack: Path, language: Language, vocabulary: Vocabulary, settings: Settings
    ) -> None:
        habits = Habits(pack / "lexicon")
        if settings.dictionary or not (settings.core_lexicon and settings.multiwords):
            vocabulary = Vocabulary(pack, language, Dictionary(pack, Settings()), {})
        known = Forms(language, vocabulary)
        self._forms: Final = known
        self._chat: Final = habits.chat
        self._variants: Final = Variants(habits, known)
        self._accents: Final = Accents(pack / "lexicon", habits, known)
        self._capitals: Final = Capitals(known, language.capitalised_nouns)
        self._needs: Final[Cache[str, int]] = Cache()
        terms = [*settings.glossary, *[key.partition(" ")[0] for key in settings.dictionary]]
        self._terms: Final = frozenset([*terms, *" ".join(terms).replace("_", " ").split()])

    def respellings(self, text: str) -> list[Respelling]:
        """In order, and none for most texts."""
        needs = 0
        for stretch in text.split(" "):
            if len(stretch) > _LONGEST_STRETCH:
                stretch = stretch[: _LONGEST_STRETCH + 1]
            own = self._needs.get(stretch)
            needs |= self._needs.put(stretch, self._read(stretch)) if own is None else own
        if needs == _RULES_OUT_TITLE | _HAS_ACCENT:
            return []
        code = find_inline_code(text) if needs & _CODE else []
        found = [Respelling(start, end, "") for start, end in code]
        variants = self._whole_stretches(text) if needs & _VARIANT else []
        for word in variants + self._words(text, needs):
            if not any(other.start <= word.start < other.end for other in found):
                found.append(word)
        found.sort(key=_start_of)
        return [each for each in found if text[each.start : each.end] not in self._terms]

    def _read(self, stretch: str) -> int:
        needs = _HAS_ACCENT if not stretch.isascii() and _ACCENTED.search(stretch) else 0
        if len(stretch) > _LONGEST_STRETCH:
            return needs
        word = stretch
        if not stretch.isalpha():
            core = _CORE.search(stretch)
            if core is None:
                return needs
            word = core.group()
        if "_" in stretch or "&" in stretch or self._variants.standard(word):
            needs |= _VARIANT
        if may_open_code(word):
            needs |= _CODE
        if word.islower():
            return needs | _RULES_OUT_TITLE if len(word) > LONGEST_MINOR_WORD else needs
        if word.isupper():
            return (
                needs | _CAPITALS if len(word) > 1 and self._forms.classes(word.lower()) else needs
            )
        return needs | _CAPITALS if self._capitals.is_greeting(word) else needs

    def _whole_stretches(self, text: str) -> list[Respelling]:
        label = _MNEMONIC.fullmatch(text)
        if label is not None:
            word = label.group(1) + label.group(3)
            if word[1:].islower() and self._forms.classes(word.lower()):
                return [Respelling(label.start(1), label.end(3), word, label.group(2))]
        found: list[Respelling] = []
        start = 0
        for stretch in text.split(" "):
            core = _CORE.search(stretch) if len(stretch) <= _LONGEST_STRETCH else None
            if core is not None and (standard := self._variants.standard(core.group())):
                first, end = start + core.start(), start + core.end()
                if end - first > 1 or _is_before_word(text, first):
                    found.append(Respelling(first, end, self._finished(standard)))
            start += len(stretch) + 1
        return found

    def _finished(self, standard: str) -> str:
        """A variant's plain word may still lack an accent, or be a greeting."""
        if standard.isalpha() and not self._forms.classes(standard.lower()):
            return _cased_like(self._accents.restored([standard])[0], standard)
        return standard.lower() if self._capitals.is_greeting(standard) else standard

    def _words(self, text: str, needs: int) -> list[Respelling]:
        """Those whose accents or capitals change."""
        matches = list(_TOKEN.finditer(text))
        typed: list[str] = [match.group() for match in matches]
        words = typed.copy()
        if not needs & _HAS_ACCENT:
            plain = [self._chat.get(word, word) for word in typed] if needs & _VARIANT else typed
            for at, word in enumerate(self._accents.restored(plain)):
                if word != plain[at].lower() and plain[at] == typed[at]:
                    words[at] = _cased_like(word, typed[at])
        lowered = [] if needs & _RULES_OUT_TITLE else self._capitals.in_title(words)
        for at, word in enumerate(words if needs & _CAPITALS else []):
            if len(word) > 1 and word.isupper():
                lowered += [at] if self._capitals.is_stressed(words, at) else []
            elif (words[at - 1] if at else "") in _BEFORE_SENTENCE:
                lowered += [at] if self._capitals.is_greeting(word) else []
        for at in lowered:
            words[at] = words[at].lower()
        return [
            Respelling(matches[at].start(), matches[at].end(), word)
            for at, word in enumerate(words)
            if word != typed[at]
        ]


def _start_of(respelling: Respelling) -> int:
    return respelling.start


def _cased_like(word: str, typed: str) -> str:
    if typed.islower():
        return word
    return word.upper() if typed.isupper() else word.capitalize() if typed.istitle() else typed


def _is_before_word(text: str, at: int) -> bool:
    """A lone letter is a word only among words: not in *5 k* or *q = 2*."""
    follows_number = text[max(at - 2, 0) : at].strip().isdigit()
    return text[at + 1 : at + 2] == " " and text[at + 2 : at + 3].isalpha() and not follows_number
