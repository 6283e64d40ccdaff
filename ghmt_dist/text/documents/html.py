"""HTML, XHTML and XML. All but the text stays as it was written, to the byte."""

import re
from collections import Counter
from dataclasses import dataclass
from html.parser import HTMLParser

from ghmt_dist.text.documents.builder import Builder
from ghmt_dist.text.documents.elements import (
    BLOCKS,
    BUTTONS,
    CODE,
    DESCRIPTIONS,
    ENDED_BY,
    INLINE,
    TEXT_ATTRIBUTES,
    VOID,
)
from ghmt_dist.text.documents.escaping import Syntax
from ghmt_dist.text.documents.passage import Role

# The parser gives the values of attributes, and not where they stand.
_ATTRIBUTE = re.compile(r"""[\s/]*+([^\s/>=]++)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""")
#: What is raised or lowered and is not language: a footnote's number, an exponent.
_SCRIPT = re.compile(
    r"<(su[bp])\b[^<>]*>(?:<[^<>]*>|[^<>\w]|\d|(?<![^\W\d])\w{1,3}\b){0,24}?</\1>", re.I
)
_QUOTED = re.compile(r"(?<=\n) *>[> ]*")
_BASE = re.compile(r"(?<![\w&;])(?:[^\W\d_]|(?:[A-Z][a-z]?){1,6})$")
_FORMULA_TAIL = re.compile(r"(?:[A-Z][a-z]?){0,6}(?!\w)")


@dataclass(slots=True)
class _Token:
    #: `start`, `empty` (as `<a/>`), `end`, `text` or `other`.
    kind: str
    start: int
    name: str
    attributes: dict[str, str | None]


class _Tokenizer(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.tokens: list[_Token] = []
        self._lines = [0, *(found.end() for found in re.finditer("\n", text))]
        self.feed(text)
        # Closing would take quadratic time over what is unfinished.
        if rest := self.rawdata:
            is_text = not self.cdata_elem and not rest.startswith("<!--") and ">" not in rest
            self._add("text" if is_text else "other")

    def _add(
        self, kind: str, name: str = "", attrs: list[tuple[str, str | None]] | None = None
    ) -> None:
        if kind != "text" or not self.tokens or self.tokens[-1].kind != "text":
            line, column = self.getpos()
            self.tokens.append(
                _Token(kind, self._lines[line - 1] + column, name, dict(attrs or ()))
            )

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add("empty" if tag in VOID else "start", tag, attrs)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add("empty", tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._add("end", tag)

    def handle_data(self, data: str) -> None:
        self._add("text")

    def handle_comment(self, data: str) -> None:
        self._add("other")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """As browsers do: the base class raises at a section that it does not know."""
        closer = "]]>" if self.rawdata.startswith("<![CDATA[", i) else ">"
        end = self.rawdata.find(closer, i)
        if end < 0:
            return -1
        self._add("other")
        return end + len(closer)


class HtmlReader:
    """Reads a whole document, or one after another the stretches of HTML in another kind."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        #: The open elements, each with whether its text is translated.
        self._open: list[tuple[str, bool]] = []
        self._counts: Counter[str] = Counter()
        self._blocks = 0
        #: The start and the depth of the inline element that is being copied whole.
        self._atom: tuple[int, int] | None = None
        #: All before this is read.
        self._done = 0
        self._language = ""

    def is_copying(self) -> bool:
        return bool(self._open) and not self._open[-1][1]

    def read(self, start: int, end: int, in_lines: bool = False) -> None:
        """With `in_lines`, it may be in a Markdown quotation, whose `>` opens each line."""
        source = self._builder.source
        text = source[start:end]
        if in_lines and ">" in source[source.rfind("\n", 0, start) + 1 : start]:
            text = _QUOTED.sub(lambda found: " " * len(found[0]), text)
        tokens = _Tokenizer(text).tokens
        for index, token in enumerate(tokens):
            first = max(start + token.start, self._done)
            last = start + tokens[index + 1].start if index + 1 < len(tokens) else end
            if first >= last:
                continue
            if token.kind == "text":
                for quoted in _QUOTED.finditer(source, first, last) if in_lines else ():
                    self.read_text(first, quoted.start() - 1)
                    if not self.is_copying():
                        self._builder.add(Role.BREAK, quoted.start() - 1, quoted.end())
                    first = quoted.end()
                self.read_text(first, last)
            elif token.kind == "end":
                self._end_tag(token.name, first, last)
            elif token.kind != "other":
                self._start_tag(token, first, last)
            elif not self.is_copying():
                self._builder.add(Role.POINT, first, last)

    def end_atom(self, end: int) -> None:
        """Its paragraph is over, if its end tag has not come."""
        if self._atom is not None:
            self._close_down_to(self._atom[1], end)

    def read_text(self, start: int, end: int) -> None:
        start = max(start, self._done)
        if self.is_copying() or start >= end:
            return
        source, builder = self._builder.source, self._builder
        flows = self._blocks > 0
        script = _SCRIPT.match(source, end)
        base = script and _BASE.search(source, max(start, end - 12), end)
        if not base:
            builder.add_text(start, end, flows)
            return
        # A formula is one word: x<sup>2</sup>, H<sub>2</sub>O.
        builder.add_text(start, base.start(), flows)
        while script:
            tail = _FORMULA_TAIL.match(source, script.end())
            self._done = tail.end() if tail else script.end()
            script = _SCRIPT.match(source, self._done)
        builder.add(Role.ATOM, base.start(), self._done)

    def _start_tag(self, token: _Token, start: int, end: int) -> None:
        name, builder = token.name, self._builder
        while name in BLOCKS and self._open and name in ENDED_BY.get(self._open[-1][0], ()):
            self._close_down_to(len(self._open) - 1, start)
        was_copying = self.is_copying()
        # Within code, nothing is translated. Within `translate="no"`, a block may say otherwise.
        has_text = _is_translated(token, not was_copying)
        if was_copying and has_text:
            in_code = self._atom or any(self._counts[code] for code in CODE)
            has_text = name in BLOCKS and not in_code
        is_translated = has_text and name not in CODE
        written = self._translated_tag(token, start, end) if has_text else None
        if name in BLOCKS and not self._atom:
            self._block_tag(start, end, written)
        elif was_copying:
            pass
        elif script := _SCRIPT.match(builder.source, start):
            builder.add(Role.POINT, start, script.end())
            self._done = script.end()
            return
        elif token.kind == "empty":
            # A picture or a placeholder in mid-sentence is one of its words.
            is_word = (name in ("img", "input") or name not in INLINE) and builder.follows_word()
            role = Role.BREAK if name == "br" else Role.ATOM if is_word else Role.POINT
            builder.add(role, start, end, written)
        elif is_translated:
            builder.add(Role.OPEN, start, end, written, name)
        else:
            self._atom = (start, len(self._open))
        if token.kind == "start":
            self._open.append((name, is_translated))
            self._counts[name] += 1
            self._blocks += name in BLOCKS

    def _end_tag(self, name: str, start: int, end: int) -> None:
        was_copying, atom = self.is_copying(), self._atom
        if self._counts[name]:
            depth = next(i for i in reversed(range(len(self._open))) if self._open[i][0] == name)
            if atom and depth >= atom[1]:
                self._close_down_to(depth, end)
                return
            self._close_down_to(depth, start)
            was_copying = was_copying and not atom
        if name in BLOCKS and not self._atom:
            self._builder.end_passage()
        elif not was_copying:
            self._builder.add(Role.BREAK if name == "br" else Role.CLOSE, start, end, text=name)

    def _close_down_to(self, depth: int, at: int) -> None:
        while len(self._open) > depth:
            name, _ = self._open.pop()
            self._counts[name] -= 1
            self._blocks -= name in BLOCKS
        if self._atom and self._atom[1] >= depth:
            self._builder.add(Role.ATOM, self._atom[0], at)
            self._atom = None

    def _block_tag(self, start: int, end: int, written: str | None) -> None:
        self._builder.end_passage()
        self._builder.add(Role.POINT, start, end, written)
        self._builder.end_passage()

    def _translated_tag(self, token: _Token, start: int, end: int) -> str:
        """The tag, with a slot for the text of each attribute that a reader sees."""
        source, attributes = self._builder.source, token.attributes
        names = TEXT_ATTRIBUTES
        if token.name == "input" and (attributes.get("type") or "").lower() in BUTTONS:
            names |= {"value"}
        elif token.name == "meta":
            about = attributes.get("name") or attributes.get("property") or ""
            names |= {"content"} if about.lower() in DESCRIPTIONS else set()
        language = attributes.get("lang") or attributes.get("xml:lang")
        if language and token.name in ("html", "body"):
            self._language = self._language or language
        parts, done = [], start
        for found in _ATTRIBUTE.finditer(source, start + 1 + len(token.name), end):
            name, group = found[1].lower(), found.lastindex or 1
            is_language = name in ("lang", "xml:lang") and language == self._language
            if group == 1 or not found[group] or not (name in names or is_language):
                continue
            first, last = found.span(group)
            quote, added = ("'", "") if group == 3 else ('"', '"' if group == 4 else "")
            text = (
                "en"
                if is_language
                else self._builder.inner_passage(first, last, quote, Syntax.HTML)
            )
            parts += [source[done:first], added, text, added]
            done = last
        return "".join([*parts, source[done:end]])


def _is_translated(token: _Token, inherited: bool) -> bool:
    attributes = token.attributes
    language = (attributes.get("lang") or attributes.get("xml:lang") or "").lower()
    # Templates leave `lang="en"` on pages in any language.
    if language.partition("-")[0] == "en" and token.name not in ("html", "body"):
        return False
    said = (attributes.get("translate") or "").lower()
    if said == "no" or "notranslate" in (attributes.get("class") or "").split():
        return False
    return inherited or said == "yes"


def read_html(builder: Builder) -> None:
    builder.syntax = Syntax.HTML
    reader = HtmlReader(builder)
    reader.read(builder.start, len(builder.source))
    reader.end_atom(len(builder.source))
