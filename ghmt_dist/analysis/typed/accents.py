"""Put the accents back on a text that was typed without them.

A text without accents may also be a clean one that needs none. So only what is all but certain is
changed, unless some word shows that accents were left out: then each word is the likeliest of its
spellings, by frequency and by the word before it. A function word changes only by a cue.
"""

from pathlib import Path
from typing import Final

from ghmt_dist.analysis.typed import forms
from ghmt_dist.analysis.typed.forms import Forms
from ghmt_dist.analysis.typed.habits import FREQUENCIES, HABITS, Habits, bare
from ghmt_dist.caching import WORD_TYPES, Cache
from ghmt_dist.errors import GhmtError
from ghmt_dist.settings import unknown_name
from ghmt_dist.tables import Table

#: In log10: an accented word so much commoner than the bare one is what the bare one means.
_FAR_COMMONER: Final = 0.7
_CLASSES: Final = {
    "NOUN": forms.NOUN,
    "ADJECTIVE": forms.ADJECTIVE,
    "FINITE": forms.FINITE,
    "INFINITIVE": forms.INFINITIVE,
    "PARTICIPLE": forms.PARTICIPLE,
    "GERUND": forms.GERUND,
    "ADVERB": forms.ADVERB,
    "DETERMINER": forms.DETERMINER,
    "PREPOSITION": forms.PREPOSITION,
    "PREVERBAL": forms.PREVERBAL,
}


class _Slot:
    """One place in a cue: `muy|ADVERB|!NOUN` is *muy*, or an adverb that cannot be a noun."""

    def __init__(self, text: str, offset: int) -> None:
        self.offset: Final = offset
        self.words: Final[set[str]] = set()
        self.wanted = self.refused = 0
        for option in text.split("|"):
            name = option.removeprefix("!")
            if len(name) < 2 or not name.isupper():
                self.words.add(option)
            elif name not in _CLASSES:
                raise GhmtError(f"{HABITS}: {unknown_name('class', name, _CLASSES)}")
            elif name == option:
                self.wanted |= _CLASSES[name]
            else:
                self.refused |= _CLASSES[name]


class _Cue:
    """A context that calls for an accented word: `no _ si` for *sé*."""

    def __init__(self, word: str, pattern: str, sure: bool) -> None:
        places = pattern.split()
        if "_" not in places:
            raise GhmtError(f"{HABITS}: the cue '{pattern}' needs a _ where {word} stands")
        own = places.index("_")
        self.word: Final = word
        self.sure: Final = sure
        self.slots: Final = [_Slot(text, at - own) for at, text in enumerate(places) if at != own]


class _Spellings:
    def __init__(self) -> None:
        #: With their frequencies, the typed one last. Empty if it can be nothing else.
        self.options: Final[list[tuple[str, float]]] = []
        #: The word that it is in any context, if that is not as it was typed.
        self.certain = ""


_AS_TYPED: Final = _Spellings()


class Accents:
    def __init__(self, folder: Path, habits: Habits, known: Forms) -> None:
        path = folder / FREQUENCIES
        self._table: Final = Table(path) if path.exists() else None
        self._forms: Final = known
        self._spellings: Final[Cache[str, _Spellings]] = Cache(WORD_TYPES // 2)
        self._cues: Final[dict[str, list[_Cue]]] = {}
        for table, sure in ((habits.sure_accents, True), (habits.likely_accents, False)):
            for word, patterns in table.items():
                cues = [_Cue(word, pattern, sure) for pattern in patterns.split(";")]
                self._cues.setdefault(bare(word), []).extend(cues)

    def restored(self, tokens: list[str]) -> list[str]:
        """The words and punctuation marks of a text, with accents and in lower case."""
        words = [token.lower() for token in tokens]
        spellings = [self._of(word) for word in words]
        left_out = False
        for at, own in enumerate(spellings):
            if own.certain and self._may_change(tokens[at], own.certain):
                words[at] = own.certain
                left_out = left_out or tokens[at].islower()
        for at, word in enumerate(words):
            if word in self._cues:
                words[at] = self._cued(tokens, words, at, True)
            elif spellings[at].certain == word:
                words[at] = self._likeliest(spellings[at].options[:-1], words, at)
            elif (
                spellings[at].options
                and not spellings[at].certain
                and self._follows_subject(tokens, words, at)
            ):
                words[at] = self._likeliest(spellings[at].options, words, at)
            left_out = left_out or (words[at] != word and not spellings[at].certain)
        for at, word in enumerate(words if left_out else []):
            own = spellings[at]
            if own.options and not own.certain:
                best = self._likeliest(own.options, words, at)
                words[at] = best if self._may_change(tokens[at], best) else word
        for at, word in enumerate(words if left_out else []):
            if word in self._cues:
                words[at] = self._cued(tokens, words, at, False)
        return words

    def _follows_subject(self, tokens: list[str], words: list[str], at: int) -> bool:
        """*Mi madre compro*: a verb after an opening noun phrase is not in the first person."""
        known = self._forms
        if not 0 < at <= 2 or known.classes(words[at]) & ~forms.NOUN != forms.FINITE:
            return False
        if known.is_third_person(words[at]):
            return False
        if at == 1:
            is_name = known.is_name(tokens[0]) or not known.classes(words[0])
            return is_name and tokens[0].istitle() and tokens[1].islower()
        opener, noun = known.classes(words[0]), known.classes(words[1])
        is_noun = noun & (forms.NOUN | forms.ADJECTIVE | forms.CLOSED) == forms.NOUN
        is_determiner = opener & (forms.DETERMINER | forms.PREPOSITION) == forms.DETERMINER
        return is_determiner and is_noun and not known.is_time(words[1])

    def _may_change(self, token: str, accented: str) -> bool:
        """A name that we would only copy stays as it was typed."""
        known = self._forms
        if token.islower():
            return True
        return not known.is_name(token) and (
            known.classes(accented) > 0 or known.is_name(accented.title())
        )

    def _of(self, word: str) -> _Spellings:
        if len(word) > forms.LONGEST_WORD:
            return _AS_TYPED
        found = self._spellings.get(word)
        return self._spellings.put(word, self._read(word)) if found is None else found

    def _read(self, word: str) -> _Spellings:
        record = self._table.get(bare(word)) if self._table is not None else ""
        if not record or word in self._cues:
            return _AS_TYPED
        own = self._forms.classes(word)
        if own & forms.CLOSED:
            return _AS_TYPED
        found, typed = _Spellings(), 0.0
        for listed in record.split("\t"):
            spelling, frequency = listed.split(" ")
            if spelling == word:
                typed = float(frequency)
            elif word.isascii() or _keeps_marks(word, spelling):
                found.options.append((spelling, float(frequency)))
        listed_options = [option for option in found.options if self._forms.classes(option[0])]
        found.options[:] = listed_options or [o for o in found.options[:1] if o[1] > typed]
        if not found.options:
            return _AS_TYPED
        best, lead = found.options[0][0], found.options[0][1] - typed
        if own & forms.FINITE:
            # *Afirmo* is far rarer than *afirmó*, and yet as good a word where it stands.
            is_certain = lead >= 2 * _FAR_COMMONER and self._forms.classes(best) != forms.FINITE
        else:
            is_certain = lead >= _FAR_COMMONER if own else lead > 0
        found.certain = best if is_certain else ""
        found.options.append((word, typed))
        return found

    def _cued(self, tokens: list[str], words: list[str], at: int, sure: bool) -> str:
        if tokens[at].istitle() and at and words[at - 1].isalpha() and tokens[at - 1].islower():
            return words[at]  # a name: *de Mas*
        for cue in self._cues[words[at]]:
            if cue.sure == sure and all(self._fills(s, words, at) for s in cue.slots):
                return cue.word
        return words[at]

    def _fills(self, slot: _Slot, words: list[str], at: int) -> bool:
        at += slot.offset
        word = words[at] if 0 <= at < len(words) else "."
        if bare(word) in slot.words:
            return True
        classes = self._forms.classes(word) if slot.wanted else 0
        return bool(classes & slot.wanted) and not classes & slot.refused

    def _likeliest(self, options: list[tuple[str, float]], words: list[str], at: int) -> str:
        before = (
            self._forms.classes(words[at - 1]) if at and words[at - 1].isalpha() else forms.OTHER
        )
        best, most = "", -1.0
        for spelling, frequency in options:
            score = frequency + _fit(before, self._forms.classes(spelling))
            if score > most or not best:
                best, most = spelling, score
        return best


def _keeps_marks(typed: str, spelling: str) -> bool:
    return all(letter.isascii() or letter in spelling for letter in typed)


def _fit(before: int, classes: int) -> float:
    """The log10 odds for a word of these classes, after a word of those. An unlisted one has 0."""
    if before & forms.PREVERBAL and not before & forms.DETERMINER:
        finite, noun, other = 1.0, -2.0, -1.0
    elif before & forms.AUXILIARY:
        finite, noun, other = -2.0, -0.5, 1.0 if classes & forms.PARTICIPLE else 0.0
    elif before & (forms.DETERMINER | forms.PREPOSITION):
        finite, noun, other = -1.0 if before & forms.PREVERBAL else -2.5, 0.5, 0.0
    elif before & forms.VERB and not before & (forms.NOUN | forms.ADJECTIVE | forms.CLOSED):
        finite, noun, other = -1.5, 0.0, 0.0
    else:
        finite, noun, other = 0.0, -1.2, 0.0
    odds = [finite] if classes & forms.FINITE else []
    odds += [noun] if classes & forms.NOUN else []
    odds += [other] if classes & ~(forms.FINITE | forms.NOUN) or not odds else []
    return max(odds)
