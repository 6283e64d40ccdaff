"""Show the parser standard spellings, and an ordinary word in place of each protected span."""

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import Final, TypeAlias

from ghmt_dist.parsing.parse import Parse
from ghmt_dist.text.pieces import PIECE_CHARS, is_all_capitals
from ghmt_dist.text.spans import MARK, NUMBER, OPAQUE, find_spans

_STAND_INS: Final = {OPAQUE: "ABC", NUMBER: "25", MARK: ""}
#: The kinds of segment that are no span.
_PLAIN: Final = ""
_ELISION: Final = "elision"
_RESPELT: Final = "respelt"
# Parsers have seen few elisions that are written with the typographer's apostrophe.
_APOSTROPHE: Final = re.compile(r"(?<=\w)[’‘](?=\w)")
_ELIDED: Final = re.compile(r"(?<![\w.'’])[^\W\d_]{1,12}['’]")
_GLUED: Final = re.compile(r"(?<![\w.'’])(?:[\w.]{1,100}['’])+$")
_DIGITS_AFTER_ELISION: Final = re.compile(r"(?<=[^\W\d_]['’])\d+(?:[.,]\d+)*(?!\w)")


class Respelling:
    """The standard spelling of a stretch of a piece. Its tokens take their forms from it."""

    def __init__(self, start: int, end: int, standard: str, mark: str = "") -> None:
        self.start: Final = start
        self.end: Final = end
        #: Empty for code that only its words give away, which is then protected as a span is.
        self.standard: Final = standard
        #: What is taken out of the word, to go before its English: the `_` of *A_brir*.
        self.mark: Final = mark


Respell: TypeAlias = Callable[[str], list[Respelling]]


class _Segment:
    """A stretch of the text, and where the parser sees what stands for it."""

    def __init__(self, start: int, end: int, kind: str, shown_at: int) -> None:
        self.start: Final = start
        self.end: Final = end
        self.kind: Final = kind
        self.shown_at: Final = shown_at


class Mask:
    """A piece as the parser is to see it, and the way back to the piece itself.

    A tokenizer knows an elided word only next to another word, so before a span it is shown in
    full: *d'1,5 %* is shown as *de 25*. `elisions` gives the language's elided words in full,
    and `kept` the start and end of more stretches to protect.
    """

    def __init__(
        self,
        text: str,
        elisions: dict[str, str],
        kept: list[tuple[int, int]] | None = None,
        respell: Respell | None = None,
    ) -> None:
        self._text: Final = text
        self._segments: Final[list[_Segment]] = []
        plain = text.lower() if is_all_capitals(text) else text
        if "’" in text or "‘" in text:
            plain = _APOSTROPHE.sub("'", plain)
        stretches = _protected(text, elisions)
        if kept:
            stretches = _with_kept(stretches, kept)
        self._respelt: Final[dict[int, Respelling]] = {}
        is_prose = len(text) <= 2 * PIECE_CHARS
        for respelling in respell(plain) if respell is not None and is_prose else []:
            start, end = respelling.start, respelling.end
            if any(a < end and start < b and (a < start or end < b) for a, b, _ in stretches):
                continue
            if len(respelling.standard) == end - start:
                plain = plain[:start] + respelling.standard + plain[end:]
            else:
                self._respelt[start] = respelling
                others = [other for other in stretches if not start <= other[0] < end]
                stretches = sorted(
                    [*others, (start, end, _RESPELT if respelling.standard else OPAQUE)]
                )
        self.shown = "" if stretches else plain
        if stretches:
            done = 0
            for start, end, kind in stretches:
                self._show_plain(plain, done, start)
                elided = elisions.get(_spelling(text[start:end]), "") if kind == _ELISION else ""
                respelt = self._respelt[start].standard if kind == _RESPELT else ""
                self._show(elided or respelt or _STAND_INS[kind], start, end, kind)
                done = end
            self._show_plain(plain, done, len(text))
            # The parser needs something to parse, though `restore` will not use it.
            self.shown = self.shown.rstrip() or "."

    def _show_plain(self, plain: str, start: int, end: int) -> None:
        words = plain[start:end].lstrip()
        if words:
            self._show(words.rstrip(), end - len(words), end, _PLAIN)

    def _show(self, shown: str, start: int, end: int, kind: str) -> None:
        self._segments.append(_Segment(start, end, kind, len(self.shown)))
        if shown:
            self.shown += shown + " "

    def restore(self, parse: Parse) -> Parse:
        """The parse of the piece itself: each span is one token, however its stand-in was cut."""
        parse.text = self._text
        if not self._segments:
            return parse
        whole = Parse(self._text)
        new_rows = [-1] * len(parse.forms)
        for segment, rows in zip(self._segments, self._rows_by_segment(parse), strict=True):
            written = self._text[segment.start : segment.end]
            if segment.kind == _RESPELT and (mark := self._respelt[segment.start].mark):
                whole.add_row(mark, segment.start, mark, MARK, "", -1, "dep")
            if segment.kind == _PLAIN or segment.kind == _RESPELT:
                for row in rows:
                    new_rows[row] = len(whole.forms)
                    at = segment.start
                    at += parse.starts[row] - segment.shown_at if segment.kind == _PLAIN else 0
                    whole.copy_row(parse, row, parse.forms[row], at)
                continue
            for row in rows:
                new_rows[row] = len(whole.forms)
            if not rows:
                whole.add_row(written, segment.start, written, segment.kind, "", -1, "dep")
                continue
            top = min([(_depth(parse, row), row) for row in rows])[1] if rows[1:] else rows[0]
            if segment.kind == _ELISION:
                whole.copy_row(parse, top, written, segment.start)
            else:
                head, relation = parse.heads[top], parse.relations[top]
                whole.add_row(written, segment.start, written, segment.kind, "", head, relation)
        whole.heads = [head if head < 0 else new_rows[head] for head in whole.heads]
        return whole

    def _rows_by_segment(self, parse: Parse) -> list[list[int]]:
        rows: list[list[int]] = [[] for _ in self._segments]
        starts = [segment.shown_at for segment in self._segments]
        for row in range(len(parse.forms)):
            # A mark is shown as nothing, and shares its start with the segment after it.
            index = bisect_right(starts, parse.starts[row]) - 1
            if self._segments[index].kind != MARK:
                rows[index].append(row)
        return rows


def _protected(text: str, elisions: dict[str, str]) -> list[tuple[int, int, str]]:
    """The spans, and the elided words before them. Other words that end in `'` join their span."""
    if len(text) > 2 * PIECE_CHARS and " " not in text:
        return [(0, len(text), OPAQUE)]
    spans = find_spans(text)
    if "'" not in text and "’" not in text:
        return spans
    for number in _DIGITS_AFTER_ELISION.finditer(text):
        if not any(start < number.end() and number.start() < end for start, end, _ in spans):
            spans.append((number.start(), number.end(), NUMBER))
    stretches: list[tuple[int, int, str]] = []
    for start, end, kind in sorted(spans):
        glued = _GLUED.search(text, stretches[-1][1] if stretches else 0, start)
        if glued is not None:
            elided = _ELIDED.match(text, glued.start(), start)
            first = glued.start()
            if elided is not None and _spelling(elided.group()) in elisions:
                stretches.append((first, elided.end(), _ELISION))
                first = elided.end()
            if first < start and kind != MARK:
                start, kind = first, OPAQUE
        stretches.append((start, end, kind))
    return stretches


def _with_kept(
    spans: list[tuple[int, int, str]], kept: list[tuple[int, int]]
) -> list[tuple[int, int, str]]:
    """Each kept stretch is one span, with any spans that it overlaps."""
    joined: list[tuple[int, int, str]] = []
    for start, end, kind in sorted(spans + [(start, end, OPAQUE) for start, end in kept]):
        if joined and start < joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]), OPAQUE)
        else:
            joined.append((start, end, kind))
    return joined


def _spelling(elided: str) -> str:
    return elided.lower().replace("’", "'")


def _depth(parse: Parse, row: int) -> int:
    depth = 0
    while parse.heads[row] >= 0:
        depth, row = depth + 1, parse.heads[row]
    return depth
