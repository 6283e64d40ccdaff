"""Give the English words the source's capitals, spacing, quotation marks and markup."""

import re
from typing import Final

from ghmt_dist.text.layout import (
    NO_SPACE_AFTER,
    NO_SPACE_BEFORE,
    NOWHERE,
    OPENS_SENTENCE,
    TITLE_CASE,
    UNKNOWN,
    UPPER_CASE,
    Layout,
    Said,
    Span,
)
from ghmt_dist.text.spans import FIRST_STAND_IN

UNKNOWN_MARK: Final = "*"

_STAND_IN: Final = chr(FIRST_STAND_IN)
_STOPS: Final = (".", "!", "?")
_BETWEEN_WORDS: Final = re.compile("([ -])")


class Typesetter:
    def __init__(self, minor_words: frozenset[str], mark_unknown: bool) -> None:
        """`minor_words` take no capital in a title."""
        self._minor_words: Final = minor_words
        self._mark_unknown: Final = mark_unknown

    def set(self, words: list[Said], layout: Layout) -> list[str]:
        """The finished text of each word, with the space before it."""
        if not words:
            return ["".join([span.opener + span.closer for span in layout.spans]).strip()]
        texts = self._cased(words, layout)
        if layout.spans:
            for span, first, last in _placed(words, layout.spans):
                texts[first] = span.opener + texts[first]
                texts[last] += span.closer
            _move_into_quotes(texts)
        _space(texts, words, layout)
        return texts

    def parts(self, words: list[Said], layout: Layout) -> list[Said]:
        """The same text, with each quotation mark apart from its word, for tags to go between."""
        if not words:
            return [Said(self.set(words, layout)[0], 0, True)]
        cased = self._cased(words, layout)
        groups = [[Said(cased[i], word.position, word.verbatim)] for i, word in enumerate(words)]
        for span, first, last in _placed(words, layout.spans):
            if span.opener:
                groups[first].insert(0, Said(span.opener, span.first, True))
            if span.closer:
                groups[last].append(Said(span.closer, span.last, True))
        texts = ["".join([part.text for part in group]) for group in groups]
        for index in _move_into_quotes(texts):
            groups[index].append(groups[index - 1].pop())
        spaced = texts.copy()
        _space(spaced, words, layout)
        parts: list[Said] = []
        for index, group in enumerate(groups):
            if spaced[index] != texts[index]:
                parts.append(Said(" ", NOWHERE, True))
            parts.extend(group)
        return parts

    def _cased(self, words: list[Said], layout: Layout) -> list[str]:
        texts: list[str] = []
        styles, openers = layout.styles, _openers(words, layout)
        capital = False
        style = styles[0] & UPPER_CASE
        for index in range(len(words)):
            word = words[index]
            text = word.text
            style = style & UPPER_CASE if word.position == NOWHERE else styles[word.position]
            capital = capital or index in openers
            if not word.verbatim:
                if style & UPPER_CASE:
                    text = text.upper()
                elif style & TITLE_CASE:
                    text = self._titled(text)
                if capital:
                    text = text[:1].upper() + text[1:]
            if capital and _is_word(text):
                capital = False
            if self._mark_unknown and style & UNKNOWN and word.verbatim:
                text = UNKNOWN_MARK + text
            texts.append(text)
        return texts

    def _titled(self, text: str) -> str:
        if " " in text or "-" in text:
            return "".join([self._capitalised(word) for word in _BETWEEN_WORDS.split(text)])
        return self._capitalised(text)

    def _capitalised(self, word: str) -> str:
        return word if word in self._minor_words else word[:1].upper() + word[1:]


def _is_word(text: str) -> bool:
    """Whether it can open a sentence, as code and placeholders can and punctuation cannot."""
    if text[:1].isalnum() or text[-1:].isalnum():
        return True
    return text >= _STAND_IN or (text.endswith("}") and not text.endswith("%}"))


def _space(texts: list[str], words: list[Said], layout: Layout) -> None:
    joined = True
    for index in range(len(words)):
        word = words[index]
        style = 0 if word.position == NOWHERE else layout.styles[word.position]
        if not (joined or style & NO_SPACE_BEFORE or word.joined or not texts[index]):
            texts[index] = " " + texts[index]
        joined = bool(style & NO_SPACE_AFTER)


def _openers(words: list[Said], layout: Layout) -> list[int]:
    """The English words that take the capitals which open sentences and quotations."""
    found: list[int] = []
    for position in range(len(layout.styles)):
        if not layout.styles[position] & OPENS_SENTENCE:
            continue
        # The first word that nothing from further back follows.
        first = len(words)
        while first and not 0 <= words[first - 1].position < position:
            first -= 1
        quoted = [span.last for span in layout.spans if span.first + 1 == position and span.closer]
        last = quoted[0] if quoted else position
        own = [index for index in range(len(words)) if position <= words[index].position <= last]
        in_mid_sentence = first > 0 and words[first - 1].text not in _STOPS
        if own and (quoted or own[0] < first):
            found.append(own[0])
            if in_mid_sentence:
                continue
        found.append(first)
    return found


def _placed(words: list[Said], spans: list[Span]) -> list[tuple[Span, int, int]]:
    """Each span's first and last word, inner spans first. Spans widen so that no two cross."""
    placed: list[tuple[int, int, int]] = []
    for order, span in enumerate(spans):
        inside = [i for i, word in enumerate(words) if span.first <= word.position <= span.last]
        if not inside:
            # Its words were absorbed, or it had none: it goes to the nearest word that is said.
            inside = [i for i, word in enumerate(words) if word.position > span.last][:1]
            inside = inside or [len(words) - 1]
        first, last = inside[0], inside[-1]
        if not span.closer:
            last = first
        elif not span.opener:
            first = last
        for other_first, other_last, _ in placed:
            if other_first < first <= other_last < last or first < other_first <= last < other_last:
                first, last = min(first, other_first), max(last, other_last)
        placed.append((first, last, order))
    inner_first = sorted([(b - a, -order, a, b) for a, b, order in placed])
    return [(spans[-order], first, last) for _, order, first, last in inner_first]


def _move_into_quotes(texts: list[str]) -> list[int]:
    """American style: a comma or full stop goes inside a closing quotation mark. Tells which."""
    moved: list[int] = []
    for index in range(1, len(texts)):
        before = texts[index - 1]
        closes = len(before) > 1 and before[-1] == '"' and before[-2].isalnum()
        is_address = "/" in before or "@" in before
        if texts[index] in (",", ".") and closes and not is_address:
            texts[index - 1], texts[index] = before[:-1], texts[index] + '"'
            moved.append(index)
    return moved
