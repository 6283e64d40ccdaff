"""Take capitals, spacing, quotation marks and markup out of the tokens and into a `Layout`."""

import re
from typing import Final

from ghmt_dist.analysis.tokens import Token
from ghmt_dist.text.layout import NO_SPACE_AFTER, NO_SPACE_BEFORE, OPENS_SENTENCE, Layout, Span
from ghmt_dist.tree import Pos

_QUOTES: Final = {
    **dict.fromkeys(['"', "«", "»", "“", "”", "„", "''", "``"], '"'),
    **dict.fromkeys(["'", "‘", "’", "‹", "›"], "'"),
}
_INVERTED: Final = ("¿", "¡")
_STOPS: Final = frozenset([".", "!", "?", "...", "…"])
_CLOSERS: Final = frozenset([",", ".", ";", ":", "!", "?", ")", "]"])
_TAG: Final = re.compile(r"[<\[](/?)([\w:.-]+)")


def read_typography(tokens: list[Token], layout: Layout) -> list[list[Token]]:
    """Fill the layout, and return each sentence's tokens without what has moved there."""
    sentences: list[list[Token]] = [[]]
    opened: list[tuple[str, Span]] = []
    previous: Token | None = None
    spaced = False
    fresh = True
    question_from = 0
    for token in tokens:
        if token.gone:
            continue
        spaced = spaced or token.spaced
        if token.is_mark or (token.pos is Pos.PUNCTUATION and _leaves_text(token.text)):
            token.gone = True
            if token.text == "¿":
                question_from = token.position
            elif token.text != "¡":
                fresh = _open_or_close(token, tokens, opened, layout) or fresh
            fresh = fresh or token.text in _INVERTED
            continue
        if previous is not None:
            if previous.text in _STOPS and spaced and _opens_sentence(token, sentences[-1]):
                sentences.append([])
                question_from = max(question_from, previous.position)
            _space(previous, token, spaced, layout)
        if token.pos is Pos.PUNCTUATION:
            fresh = fresh or token.text != ","
            if token.text[0] == "?":
                for asked in tokens[question_from : token.position]:
                    asked.asked = True
        else:
            starts = not sentences[-1] and not token.text[0].islower()
            if starts or (fresh and token.text[0].isupper()):
                layout.styles[token.position] |= OPENS_SENTENCE
            fresh = False
        sentences[-1].append(token)
        previous, spaced = token, False
    return sentences if sentences[0] else []


def _leaves_text(text: str) -> bool:
    return text in _QUOTES or text in _INVERTED


def _opens_sentence(token: Token, sentence: list[Token]) -> bool:
    before = sentence[-2].text if len(sentence) > 1 else ""
    after_initial = len(before) == 1 and before.isupper()
    return not (token.text[0].islower() or token.text in _CLOSERS or after_initial)


def _space(left: Token, right: Token, spaced: bool, layout: Layout) -> None:
    """Words are spaced as English spaces them; everything else keeps the source's spacing."""
    if right.text in _CLOSERS and (left.pos is not Pos.OPAQUE or not spaced):
        layout.styles[right.position] |= NO_SPACE_BEFORE
    elif spaced or left.offset == right.offset or left.text in (",", ";"):
        return
    elif left.word.lexeme.senses and left.text[-1] in "'’":
        return  # an elided word
    elif left.pos is Pos.PUNCTUATION or (left.pos is Pos.OPAQUE and right.text[0].isalnum()):
        layout.styles[left.position] |= NO_SPACE_AFTER
    elif right.pos is Pos.PUNCTUATION or right.pos is Pos.OPAQUE:
        layout.styles[right.position] |= NO_SPACE_BEFORE


def _open_or_close(
    token: Token, tokens: list[Token], opened: list[tuple[str, Span]], layout: Layout
) -> bool:
    """Start or end a span, and tell whether it starts one."""
    position = token.position
    last = position + 1 == len(tokens)
    space_before = " " if token.spaced and position else ""
    space_after = " " if not last and tokens[position + 1].spaced else ""
    text = token.text
    if token.is_mark:
        tag = _TAG.match(text)
        name = tag.group(2).lower() if tag else "[" if text[0] in "![]" else text
        is_open = any([name == other for other, _ in opened])
        if tag is not None:
            opens = not tag.group(1) and not text.endswith("/>")
        else:
            opens = text[-1] == "[" or (text in ("**", "__") and not is_open)
    else:
        name = text = _QUOTES[text]
        is_open = any([name == other for other, _ in opened])
        leans_right = not space_after and not last and tokens[position + 1].text not in _CLOSERS
        leans_left = position > 0 and not token.spaced and tokens[position - 1].text not in "(:"
        opens = token.text in "«„" or (token.text != "»" and not is_open and not leans_left)
        opens = opens or (leans_right and not leans_left and token.text != "»")
        space_before = space_after = ""
    if opens or (not is_open and all([other.gone for other in tokens[:position]])):
        span = Span(text + space_after, "", position, len(tokens))
        layout.spans.append(span)
        opened.append((name, span))
        return True
    for index in range(len(opened) - 1, -1, -1):
        if opened[index][0] == name:
            span = opened.pop(index)[1]
            span.closer, span.last = space_before + text, position
            return False
    layout.spans.append(Span("", space_before + text, 0, position))
    return False
