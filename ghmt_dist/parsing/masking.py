"""Show the parser an ordinary word in place of each protected span, and put the span back."""

import re
from typing import Final

from ghmt_dist.parsing.parse import Parse
from ghmt_dist.text.pieces import PIECE_CHARS, is_all_capitals
from ghmt_dist.text.spans import MARK, STAND_INS, find_spans

# Parsers have seen few elisions that are written with the typographer's apostrophe.
_APOSTROPHE: Final = re.compile(r"(?<=\w)[’‘](?=\w)")


class Mask:
    """A piece as the parser is to see it, and the way back to the piece itself."""

    def __init__(self, text: str) -> None:
        self._text: Final = text
        spans = find_spans(text)
        if len(text) > 2 * PIECE_CHARS and " " not in text:
            spans = [(0, len(text), "OPAQUE")]
        lowered = text.lower() if is_all_capitals(text) else text
        if "’" in text or "‘" in text:
            lowered = _APOSTROPHE.sub("'", lowered)
        #: Each segment's start in what is shown, its start and end in the text, and its tag.
        self._segments: Final[list[tuple[int, int, int, str]]] = []
        self.shown = "" if spans else lowered
        if spans:
            done = 0
            for start, end, tag in [*spans, (len(text), len(text), "")]:
                plain = lowered[done:start]
                self._show(plain.strip(), start - len(plain.lstrip()), start, "")
                if plain[-1:] == "'" and plain[-2:-1].isalpha():
                    self.shown = self.shown[:-1]  # an elided word is known only next to another
                self._show(STAND_INS.get(tag, ""), start, end, tag)
                done = end
            # The parser needs something to parse, though `restore` will not use it.
            self.shown = self.shown.rstrip() or "."

    def _show(self, shown: str, start: int, end: int, tag: str) -> None:
        if shown or tag:
            self._segments.append((len(self.shown), start, end, tag))
        if shown:
            self.shown += shown + " "

    def restore(self, parse: Parse) -> Parse:
        parse.text = self._text
        if not self._segments:
            return parse
        whole = Parse(self._text, [], [], [], [], [], [], [])
        rows: list[int] = []
        for shown_at, start, end, tag in self._segments:
            span = self._text[start:end]
            if tag == MARK:
                _append(whole, span, start, span, tag, "", -1, "dep")
                continue
            length = len(STAND_INS[tag] if tag else span.strip())
            while len(rows) < len(parse.forms) and parse.starts[len(rows)] < shown_at + length:
                row = len(rows)
                rows.append(len(whole.forms))
                head, relation = parse.heads[row], parse.relations[row]
                if tag:
                    _append(whole, span, start, span, tag, "", head, relation)
                else:
                    at = start + parse.starts[row] - shown_at
                    form, lemma = parse.forms[row], parse.lemmas[row]
                    _append(
                        whole, form, at, lemma, parse.tags[row], parse.features[row], head, relation
                    )
        whole.heads = [head if head < 0 else rows[head] for head in whole.heads]
        return whole


def _append(
    parse: Parse,
    form: str,
    start: int,
    lemma: str,
    tag: str,
    features: str,
    head: int,
    relation: str,
) -> None:
    parse.forms.append(form)
    parse.starts.append(start)
    parse.lemmas.append(lemma)
    parse.tags.append(tag)
    parse.features.append(features)
    parse.heads.append(head)
    parse.relations.append(relation)
