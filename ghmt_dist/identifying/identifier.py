"""The language of a text, as far as it is plain.

Function words settle most texts, at little cost. The model is asked only about the rest, and is
not shown names, which are often foreign: *Del canto se encarga Kateřina Kněžínková* is Spanish.
"""

import re
from collections.abc import Container, Sequence
from typing import Final, NamedTuple

import regex

from ghmt_dist.identifying import function_words
from ghmt_dist.identifying.function_words import CODES, WORDS
from ghmt_dist.identifying.model import model
from ghmt_dist.identifying.prose import QUOTATION, prose, sentences

ENGLISH: Final = "en"
#: A text of fewer words is never plainly English, or plainly in a third language.
_FEWEST_ENGLISH: Final = 3
_FEWEST_OTHER: Final = 4
#: In a text of under this many words, one function word may settle it.
_SHORT: Final = 10
#: The gap in the model's scores that makes a language plain, with function words for it, or not.
_BACKED_GAP: Final = 1.5
_GAP: Final = 3.5
_SAMPLE_WORDS: Final = 300
#: The model takes the standard language for one of these more often than it meets them.
_UNLIKELY: Final = frozenset(["an", "ext", "lij", "pcm", "vec", "zxx"])
_ONLY_ENGLISH: Final = frozenset([w for w in WORDS[ENGLISH] if sum(function_words.count([w])) == 1])
#: The particles within a name: *José de la Vega*, *Leonardo da Vinci*.
_PARTICLES: Final = regex.compile(
    r"(?<=\p{Lu}\w{1,30}) (?:d[eiao]l?s?|v[ao]n)(?: (?:l[aeo]s?|de[nr]))?(?= \p{Lu})"
)
_WORD: Final = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:['’·-][\p{L}\p{M}]+)*")
_NOT_LATIN: Final = regex.compile(r"[^\P{L}\p{Latin}]")
_OPENS_QUOTATION: Final = re.compile("[\"«“„‘']")

#: The share of a text's words that must be a drafted language's commonest, for it to be in that.
_LEAST_COMMON: Final = 0.2


class Drafted(NamedTuple):
    """A language that the model may not know, or may not tell from its neighbours."""

    code: str
    common_words: frozenset[str]
    mistaken_for: frozenset[str]

    def claims(self, text: str, judged: str | None, sources: Container[str]) -> bool:
        """Whether a text that was judged to be in some language is likelier in this one."""
        if judged in self.mistaken_for and judged not in sources:
            return True
        words = _WORD.findall(text[: 20 * _SAMPLE_WORDS].lower())
        own = sum(word in self.common_words for word in words)
        rival = _hits(words).get(judged or "", 0)
        return own > rival + (judged in sources) and own >= _LEAST_COMMON * len(words)


class Identifier:
    """Tells the `sources`, the languages that can be translated, from English and from the rest."""

    def __init__(self, sources: Sequence[str], drafted: Drafted | None = None) -> None:
        self._drafted = drafted if drafted and drafted.code in sources else None
        self._sources = {re.split("[-_]", code)[0]: code for code in sources}
        self._only = next(iter(self._sources)) if len(sources) == 1 else None

    def identify(self, text: str) -> str | None:
        """The likeliest source, unless the text is plainly in another language.

        Where there are several sources, English is as likely as any, and a text with no words
        has no language.
        """
        text = prose(text)
        language = self._judge(text)
        if self._drafted and self._drafted.claims(text, language, self._sources):
            return self._drafted.code
        if language is not None and language not in self._sources:
            language = self._source_within(text, language) or language
        return language and self._sources.get(language, language)

    def english_stretches(self, text: str) -> list[tuple[int, int]]:
        """The start and end of each sentence, and of each quotation's inside, that is English."""
        stretches: list[tuple[int, int]] = []
        if not _ONLY_ENGLISH.isdisjoint(text.lower().split()):
            # The full stop stays outside, to show the parser where the next sentence starts.
            stretches = [
                (start, start + len(text[start:end].rstrip(".!?")))
                for start, end in sentences(text)
                if self._is_english(text[start:end])
            ]
        if _OPENS_QUOTATION.search(text):
            for found in QUOTATION.finditer(text):
                start, end = found.start() + 1, found.end() - 1
                is_apart = all(end <= a or b <= start for a, b in stretches)
                if is_apart and self._is_english(text[start:end]):
                    inside = text[start:end]
                    start += len(inside) - len(inside.lstrip())
                    stretches.append((start, start + len(inside.strip())))
        return sorted(stretches)

    def _is_english(self, text: str) -> bool:
        """Plainly, and with no words of a source around a quotation."""
        text = prose(text)
        return self._judge(text) == ENGLISH and not self._frame(text)

    def _judge(self, text: str) -> str | None:
        words = text.lower().replace("¿", "¿ ").replace("¡", "¡ ").split()
        if leader := self._leader(words):
            return leader
        words = _WORD.findall(text[: 20 * _SAMPLE_WORDS])[:_SAMPLE_WORDS]
        common = _without_names(words[1:])
        # Many scripts have no spaces between words, or no capitals.
        size = len(common) + 1 + len(_NOT_LATIN.findall("".join(words)[:40])) // 2
        if not words or (self._only and max(size, len(words)) < _FEWEST_ENGLISH):
            return self._only
        # In a heading, capitals do not mark names. Only function words can show that it is one.
        shown = [words[0], *common] if len(common) + 1 >= _FEWEST_ENGLISH else words
        scores = model().scores(shown, self._sources)
        source = next((code for code in scores if code in self._sources), None)
        best = next(code for code in scores if code not in _UNLIKELY or code in self._sources)
        if best == source:
            return source

        hits = _hits(shown)
        lead = hits.get(best, 0) - max(hits.get(code, 0) for code in self._sources)
        if source is None:  # The model does not know it, so only English can be told from it.
            rival = next(code for code in scores if code != ENGLISH and code not in _UNLIKELY)
            is_plain = best == ENGLISH and lead >= max(2, len(shown) / 5)
            return ENGLISH if is_plain and scores[best] - scores[rival] > 1 else self._only
        size = len(words) if lead >= 2 or (lead and text.isupper()) else size
        is_long = size >= (_FEWEST_ENGLISH if best == ENGLISH else _FEWEST_OTHER)
        if is_long and scores[best] - scores[source] > (_BACKED_GAP if lead > 0 else _GAP):
            return best
        return ENGLISH if not self._only and scores[ENGLISH] > scores[source] else source

    def _leader(self, words: list[str]) -> str | None:
        """The source whose function words leave no doubt."""
        counts = function_words.count(words)
        second, first = sorted(counts)[-2:]
        if self._only is None:
            leader = CODES[counts.index(first)]
            is_clear = first - second >= 2 and 5 * first >= len(words)
            return leader if is_clear and leader in self._sources else None
        english = counts[CODES.index(ENGLISH)]
        if self._only in WORDS:
            own = counts[CODES.index(self._only)]
        elif self._only in model().languages:
            own, second = sum(map(model().commonest(self._only).__contains__, words)), first
        else:
            return self._only if english < 2 else None
        if len(words) < _SHORT:
            is_clear = own >= first and own > english
        else:
            is_clear = own > second and 5 * own >= len(words)
        return self._only if is_clear else None

    def _source_within(self, text: str, language: str) -> str | None:
        """A source that part of a mostly foreign text is in, and that must not go untranslated."""
        if language == ENGLISH and (source := self._frame(text)):
            return source
        spans = sentences(text)
        for start, end in spans if len(spans) > 1 else ():
            sentence = text[start:end]
            is_long = len(_without_names(_WORD.findall(sentence))) > 1
            if is_long and (source := self._source_over(language, sentence, _GAP)):
                return source
        return None

    def _frame(self, text: str) -> str | None:
        """The source of the words around an English quotation: *"We shall see", dijo ella.*"""
        frame, quotations = QUOTATION.subn(" ", text)
        return self._source_over(ENGLISH, frame, _BACKED_GAP) if quotations else None

    def _source_over(self, language: str, text: str, gap: float) -> str | None:
        """The source that is likelier than `language` by `gap`, or by less with function words."""
        words = _WORD.findall(text[: 20 * _SAMPLE_WORDS])
        hits = _hits(words)
        lead = max(hits.get(code, 0) for code in self._sources) - hits.get(language, 0)
        if lead < 0 or not words:
            return None
        common = _without_names(words)
        scores = model().scores(common or words[:1], self._sources)
        source = next((code for code in scores if code in self._sources), None)
        if source is None:
            return self._only if len(common) > 1 and not hits[ENGLISH] else None
        if not common and ":" not in text:  # One word may be a name, unless it is *Dijo:*.
            return None
        return source if scores[source] - scores[language] > (gap / 2 if lead else gap) else None


def _without_names(words: list[str]) -> list[str]:
    return [word for word in _PARTICLES.sub("", " ".join(words)).split() if not word[0].isupper()]


def _hits(words: list[str]) -> dict[str, int]:
    """How many of each language's function words there are."""
    return dict(zip(CODES, function_words.count([word.lower() for word in words]), strict=True))
