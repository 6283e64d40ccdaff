"""Take capitals, spacing, quotation marks and markup out of the tokens and into a `Layout`."""

import re
from enum import StrEnum
from typing import Final, TypeVar

from ghmt_dist.text.layout import (
    NO_SPACE_AFTER,
    NO_SPACE_BEFORE,
    OPENS_SENTENCE,
    TITLE_CASE,
    UPPER_CASE,
    Layout,
    Span,
)
from ghmt_dist.text.pieces import is_all_capitals
from ghmt_dist.text.spans import NOTE

_QUOTES: Final = {
    **dict.fromkeys(['"', "«", "»", "“", "”", "„", "''", "``"], '"'),
    **dict.fromkeys(["'", "‘", "’", "‹", "›"], "'"),
}
_INVERTED: Final = ("¿", "¡")
_STOPS: Final = frozenset([".", "!", "?", "...", "…"])
_CLOSERS: Final = frozenset([",", ".", ";", ":", "!", "?", ")", "]"])
_TAG: Final = re.compile(r"[<\[](/?)([\w:.-]+)")
_NOTE: Final = re.compile(NOTE)
#: The mark of a keyboard shortcut, and a speaker's dash.
_LEADING: Final = ("_", "&", "-")
_PAIRED: Final = frozenset(["**", "__", '\\"', "''", "'''", "'''''"])


class Kind(StrEnum):
    WORD = "word"
    ELIDED = "elided"  # a word that leans on the next with no space: *l'*
    OPAQUE = "opaque"  # copied as it stands
    PUNCTUATION = "punctuation"
    MARKUP = "markup"  # a tag or an emoji, which is no part of the sentence


class TextToken:
    """A token as it is written."""

    def __init__(self, text: str, position: int, offset: int, kind: Kind) -> None:
        self.text = text
        #: Its number among the tokens of its piece.
        self.position: Final = position
        #: Where it starts in the text. The parts of a fused word share their start.
        self.offset: Final = offset
        self.kind = kind
        self.spaced = True
        # `read_typography` sets the rest.
        #: It has left the text for the layout.
        self.in_layout = False
        #: Its capital may be only the sentence's.
        self.opens_sentence = False
        self.in_question = False


_Token = TypeVar("_Token", bound=TextToken)


def read_typography(text: str, tokens: list[_Token], layout: Layout) -> list[list[_Token]]:
    """Fill the layout, and return each sentence's tokens without what has moved there."""
    sentences: list[list[_Token]] = [[]]
    opened: list[tuple[str, Span]] = []
    previous: _Token | None = None
    spaced = False
    may_open = True
    question_from = 0
    lowered: list[TextToken] = []
    for token in tokens:
        spaced = spaced or token.spaced
        is_punctuation = token.kind is Kind.PUNCTUATION
        if token.kind is Kind.MARKUP or (is_punctuation and _leaves_text(token.text)):
            token.in_layout = True
            if token.text == "¿":
                question_from = token.position
            elif token.text != "¡":
                may_open = _open_or_close(token, tokens, opened, layout) or may_open
            may_open = may_open or token.text in _INVERTED
            continue
        if previous is not None:
            if previous.text in _STOPS and spaced and _opens_sentence(text, token, sentences[-1]):
                sentences.append([])
                question_from = max(question_from, previous.position)
            _space(previous, token, spaced, layout)
        if is_punctuation:
            may_open = may_open or token.text != ","
            if token.text[0] == "?":
                for asked in tokens[question_from : token.position]:
                    asked.in_question = True
        else:
            initial = token.text[0]
            if (
                initial.islower()
                and text[token.offset].isupper()
                and _is_first_part(token, previous)
            ):
                initial = text[token.offset]
                lowered.append(token)
            starts = not sentences[-1] and not initial.islower() and initial != "#"
            if starts or (may_open and initial.isupper()):
                token.opens_sentence = True
                layout.styles[token.position] |= OPENS_SENTENCE
            may_open = False
        sentences[-1].append(token)
        previous, spaced = token, False
    if lowered:
        _keep_capitals(text, lowered, layout)
    if is_all_capitals(text):
        layout.styles[:] = [style | UPPER_CASE for style in layout.styles]
    return sentences if sentences[0] else []


def _leaves_text(text: str) -> bool:
    return text in _QUOTES or text in _INVERTED


def _is_first_part(token: TextToken, previous: TextToken | None) -> bool:
    return previous is None or previous.offset != token.offset


def _keep_capitals(text: str, lowered: list[TextToken], layout: Layout) -> None:
    """Give the English the capitals that the parser was not shown."""
    is_title = not all(token.opens_sentence for token in lowered)
    for token in lowered:
        second = text[token.offset + 1 : token.offset + 2]
        layout.styles[token.position] |= UPPER_CASE if second.isupper() else TITLE_CASE * is_title


def _opens_sentence(text: str, token: _Token, sentence: list[_Token]) -> bool:
    before = sentence[-2].text if len(sentence) > 1 else ""
    after_initial = len(before) == 1 and before.isupper()
    is_lower = token.text[0].islower() and not text[token.offset].isupper()
    return not (is_lower or token.text in _CLOSERS or after_initial)


def _space(left: TextToken, right: TextToken, spaced: bool, layout: Layout) -> None:
    """Words are spaced as English spaces them; everything else keeps the source's spacing."""
    if right.text in _CLOSERS and (left.kind is not Kind.OPAQUE or not spaced):
        layout.styles[right.position] |= NO_SPACE_BEFORE
    elif spaced or left.offset == right.offset or left.text in (",", ";"):
        return
    elif left.kind is Kind.PUNCTUATION or (left.kind is Kind.OPAQUE and right.text[0].isalnum()):
        layout.styles[left.position] |= NO_SPACE_AFTER
    elif left.kind is not Kind.ELIDED and right.kind in (Kind.PUNCTUATION, Kind.OPAQUE):
        layout.styles[right.position] |= NO_SPACE_BEFORE


def _open_or_close(
    token: _Token, tokens: list[_Token], opened: list[tuple[str, Span]], layout: Layout
) -> bool:
    """Start or end a span, and tell whether it starts one."""
    position = token.position
    last = position + 1 == len(tokens)
    space_before = " " if token.spaced and position else ""
    space_after = " " if not last and tokens[position + 1].spaced else ""
    text = token.text
    if not last and tokens[position + 1].offset == token.offset:
        space_after = ""
    if token.kind is Kind.MARKUP and text[0] == "[" and _NOTE.match(text) and position:
        name, is_open, opens = text, False, False
    elif token.kind is Kind.MARKUP:
        tag = _TAG.match(text)
        name = tag.group(2).lower() if tag else "[" if text[0] in "![]" else text
        name = "{" if text == "}" or text[-1] == "{" else name
        is_open = any(name == other for other, _ in opened)
        if tag is not None:
            opens = not tag.group(1) and not text.endswith("/>")
        else:
            opens = text[-1] in "[{" or text in _LEADING or (text in _PAIRED and not is_open)
    else:
        name = text = _QUOTES[text]
        is_open = any(name == other for other, _ in opened)
        leans_right = not space_after and not last and tokens[position + 1].text not in _CLOSERS
        leans_left = position > 0 and not token.spaced and tokens[position - 1].text not in "(:"
        opens = token.text in "«„" or (token.text != "»" and not is_open and not leans_left)
        opens = opens or (leans_right and not leans_left and token.text != "»")
        space_before = space_after = ""
    if opens or (not is_open and all(other.in_layout for other in tokens[:position])):
        span = Span(text + space_after, "", position, len(tokens))
        layout.spans.append(span)
        opened.append((name, span))
        return True
    for index in range(len(opened) - 1, -1, -1):
        if opened[index][0] == name:
            span = opened.pop(index)[1]
            span.closer, span.last = space_before + text, position
            return False
    before = layout.spans[-1] if layout.spans else None
    if before is not None and not before.opener and before.last == position - 1:
        before.closer, before.last = before.closer + space_before + text, position
    else:
        layout.spans.append(Span("", space_before + text, 0, position))
    return False
