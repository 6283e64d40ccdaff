"""Readers report what each stretch of the source is, and this gathers the passages."""

import html
import re
from collections.abc import Callable

from ghmt_dist.text.documents.composing import Item, compose
from ghmt_dist.text.documents.document import Document, slot
from ghmt_dist.text.documents.escaping import Escaping, Syntax
from ghmt_dist.text.documents.kinds import ENTITY, FORMULA, PAGE, WholeFile
from ghmt_dist.text.documents.passage import Passage, Role, Wrap
from ghmt_dist.text.documents.wrapping import wrapped_lines

_TOKEN = re.compile(
    rf"(?P<space>\s+)|(?P<entity>{ENTITY})|(?P<atom>{FORMULA}|[\U000F0000-\U0010FFFF]+)"
    r"|[^\s&$\\\U000F0000-\U0010FFFF]+|."
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_LAST_HALF = re.compile(r"(?<![^\W\d_])([^\W\d_]+)([-\u00ad])$")
_FIRST_HALF = re.compile(r"[^\W\d_]+")
_ESCAPE = re.compile(r"\\[!-/:-@\[-`{-~]")
_WORDS = (Role.TEXT, Role.ATOM)


class Builder:
    """Stretches are reported in order. What is not reported is copied."""

    def __init__(self, row: str, is_word: Callable[[str], bool]) -> None:
        self.source = _SURROGATE.sub("\ufffd", row)
        self.is_file = isinstance(row, WholeFile)
        #: Where the text begins, after any byte order mark.
        self.start = int(row.startswith("\ufeff"))
        self.syntax = Syntax.PLAIN
        self.is_word = is_word
        # A page may have no way but entities to hold a letter such as *ñ*.
        self._spells_letters = self.is_file or bool(PAGE.match(row))
        self._frame: list[str] = []
        self._done = 0
        self._passages: list[Passage] = []
        self._items: list[Item] = []
        self._spellings: dict[str, str] = {}

    def add(
        self, role: Role, start: int, end: int, written: str | None = None, text: str = ""
    ) -> None:
        items = self._items
        if items and items[-1].end < start:
            # Such as the `> ` before a quotation's next line.
            items[-1].written += self.source[items[-1].end : start]
            items[-1].end = start
        written = self.source[start:end] if written is None else written
        if (
            role is Role.TEXT
            and items
            and items[-1].role is Role.TEXT
            and len(items[-1].text) < 1000
        ):
            items[-1].end = end
            items[-1].written += written
            items[-1].text += text
        else:
            items.append(Item(role, start, end, written, text))

    def add_text(self, start: int, end: int, flows: bool = False) -> None:
        """Words, entities and white space. If it `flows`, every line's end is a mere space."""
        for token in _TOKEN.finditer(self.source, start, end):
            text, role = token[0], Role.TEXT
            if token.lastgroup == "atom":
                role = Role.ATOM
            elif token.lastgroup == "entity":
                text = html.unescape(text)
                role = Role.SPACE if text.isspace() else role
                if text == token[0] or text[-1:] == ";" or text >= "\U000f0000":
                    role = Role.ATOM
                elif len(text) == 1 and role is Role.TEXT:
                    self._note_spelling(text, token[0])
            elif token.lastgroup == "space":
                role = Role.SPACE
                if not flows and ("\n" in text or "\t" in text):
                    role = Role.NEWLINE if text.count("\n") == 1 else Role.BREAK
            self.add(role, token.start(), token.end(), token[0], text)

    def add_escape(self, start: int) -> None:
        """A backslash, and the sign that it makes text."""
        sign = self.source[start + 1]
        # At the start of a block, `Escaping` sees to these, and the others need none.
        if sign not in ".-+" or len(self._items) > 1:
            self._note_spelling(sign, "\\" + sign)
        self.add(Role.TEXT, start, start + 2, text=sign)

    def _note_spelling(self, char: str, written: str) -> None:
        if self._spells_letters or not char.isalpha():
            self._spellings[char] = written

    def follows_word(self) -> bool:
        """Whether the sentence has begun, and has not ended."""
        last = next((item for item in self._items[:-4:-1] if item.role in _WORDS), None)
        return last is not None and last.text[-1:] not in (".", "!", "?", ":")

    def inner_passage(self, start: int, end: int, quote: str, syntax: Syntax) -> str:
        """What to write in a tag in place of an attribute's text."""
        outer = self._items, self._spellings
        self._items, self._spellings = [], {}
        if syntax is Syntax.MARKDOWN:
            for escape in _ESCAPE.finditer(self.source, start, end):
                self.add_text(start, escape.start(), flows=True)
                self.add_escape(escape.start())
                start = escape.end()
        self.add_text(start, end, flows=True)
        written = self._passage(Escaping(syntax, quote, spellings=self._spellings), None)
        self._items, self._spellings = outer
        return written

    def end_passage(self, wrap: Wrap | None = None, opens_block: bool = False) -> None:
        if self._items:
            start, end = self._items[0].start, self._items[-1].end
            escaping = Escaping(self.syntax, "", opens_block, self._spellings)
            written = self._passage(escaping, wrap)
            self._frame += [self.source[self._done : start], written]
            self._done, self._items, self._spellings = end, [], {}

    def finish(self) -> Document:
        self.end_passage()
        return Document("".join([*self._frame, self.source[self._done :]]), self._passages)

    def _passage(self, escaping: Escaping, wrap: Wrap | None) -> str:
        """The passage's slot, or the items as they were if they hold nothing to translate."""
        items = self._items
        if not any(item.role is Role.TEXT and any(map(str.isalnum, item.text)) for item in items):
            return "".join([item.written for item in items])
        self._settle_newlines(joins_all=wrap is not None)
        passage = Passage(escaping, wrap)
        compose(passage, self._with_spaces(items))
        self._passages.append(passage)
        return slot(len(self._passages) - 1)

    def _with_spaces(self, items: list[Item]) -> list[Item]:
        """With a space where only tags part two words, as in `usa<b>ejemplos</b>`."""
        spaced: list[Item] = []
        before = ""
        for item in items:
            if item.role is Role.TEXT:
                follows_tag = bool(before) and spaced[-1].role is not Role.TEXT
                if follows_tag and before.isalpha() and (after := _FIRST_HALF.match(item.text)):
                    is_whole = min(len(before), len(after[0])) < 2
                    if not is_whole and self._are_two_words(before, after[0]):
                        spaced.append(Item(Role.SPACE, item.start, item.start, ""))
                before = item.text
            elif item.role is not Role.OPEN and item.role is not Role.CLOSE:
                before = ""
            spaced.append(item)
        return spaced

    def _are_two_words(self, first: str, second: str) -> bool:
        halves = first.lower(), second.lower()
        return not self.is_word("".join(halves)) and all(map(self.is_word, halves))

    def _settle_newlines(self, joins_all: bool) -> None:
        items = self._items
        ends = [index for index, item in enumerate(items) if item.role is Role.NEWLINE]
        if not ends:
            return
        joins = [True] * len(ends)
        if not joins_all:
            starts = [items[0].start, *(items[index].end for index in ends)]
            stops = [*(items[index].start for index in ends), items[-1].end]
            joins = wrapped_lines([self.source[a:b] for a, b in zip(starts, stops, strict=True)])
        for index, is_joined in zip(ends, joins, strict=True):
            items[index].role = Role.SPACE if is_joined else Role.BREAK
            if is_joined and 0 < index < len(items) - 1:
                self._mend_word(*items[index - 1 : index + 2])

    def _mend_word(self, before: Item, newline: Item, after: Item) -> None:
        """Join the halves of a hyphenated word. *Peut-être* keeps its hyphen."""
        first, second = _LAST_HALF.search(before.text), _FIRST_HALF.match(after.text)
        if first and second and before.role is after.role is Role.TEXT:
            newline.role, newline.text = Role.TEXT, ""
            if second[0].islower() and not self._are_two_words(first[1], second[0]):
                before.text = before.text[:-1]
