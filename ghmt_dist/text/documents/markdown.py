"""CommonMark, with GitHub's tables, footnotes and formulas, and front matter."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

import pyromark
from pyromark import Options

from ghmt_dist.text.documents.builder import Builder
from ghmt_dist.text.documents.escaping import Syntax
from ghmt_dist.text.documents.html import HtmlReader
from ghmt_dist.text.documents.passage import Role

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
)
#: Each kind of emphasis, with its element in HTML.
_EMPHASIS = {"Emphasis": "em", "Strong": "strong", "Strikethrough": "del"}
_ROLES = {
    "Code": Role.ATOM,
    "InlineMath": Role.ATOM,
    "DisplayMath": Role.ATOM,
    "FootnoteReference": Role.POINT,
    "SoftBreak": Role.NEWLINE,
    "HardBreak": Role.BREAK,
}
_TITLE = r"""\s(?:"((?:[^"\\]|\\.)++)"|'((?:[^'\\]|\\.)++)'|\(((?:[^()\\]|\\.)++)\))"""
_LINK_TITLE = re.compile(rf"{_TITLE}\s*\)$")
# The parser reports nothing of a link's definition.
_DEFINITION = re.compile(rf"^ {{0,3}}\[[^\[\]\n]+\]:[ \t]*+\S++[ \t]*{_TITLE}[ \t\r]*$", re.M)
#: With no operator, the brackets are only escaped.
_BRACKETED = re.compile(r"\\[(\[](?=(?:(?!\\[)\]]).){0,200}?(?:[=+^_]|\\\w))[^\n]{1,500}?\\[)\]]")
_UNDERSCORED = re.compile(r"__(\w+?)__(\.\w|\()?")
_PROSE = re.compile(r"\s*(?=(?:\S+\s+){3})[¿¡«“\"]?[^\Wa-z][^={}<>$|\\]*[.!?…][\"»”]?\s*")


class _Event:
    def __init__(self, event: Any, start: int, end: int) -> None:
        self.kind, content = _named(event)
        #: What starts or ends, and its details.
        self.details: Any
        self.name, self.details = _named(content) if self.kind in ("Start", "End") else ("", None)
        self.start, self.end = start, end


def _named(value: Any) -> tuple[str, Any]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def _events(source: str, start: int) -> Iterator[_Event]:
    """The parser counts bytes, and we count characters."""
    text = source[start:]
    events = list(pyromark.events_with_range(text, options=_OPTIONS))
    data = text.encode()
    places = sorted({0, *(span[side] for _, span in events for side in ("start", "end"))})
    sizes = (len(data[a:b].decode()) for a, b in pairwise(places))
    offsets = dict(zip(places, accumulate(sizes, initial=start), strict=True))
    for event, span in events:
        yield _Event(event, offsets[span["start"]], offsets[span["end"]])


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self._builder, self._source = builder, builder.source
        self._html = HtmlReader(builder)
        self._events = _events(builder.source, builder.start)
        #: All before this is read.
        self._done = builder.start
        #: Text is gathered, as the parser cuts it at every sign that might have been markup.
        self._text_start: int | None = None
        self._links: list[_Event] = []
        self._block = ""
        #: Of the last formula in TeX's brackets, which the parser does not know.
        self._formula_start = self._formula_end = 0

    def read(self) -> None:
        for event in self._events:
            if event.end <= self._formula_end and event.start > self._formula_start:
                continue
            if event.kind == "Text" or self._is_price(event):
                self._text(event)
                continue
            self._end_text()
            if event.name in _EMPHASIS or event.name in ("Link", "Image"):
                if not self._html.is_copying():
                    self._inline(event)
            elif event.kind == "InlineHtml":
                self._html.read(event.start, event.end)
                self._done = event.end
            elif event.kind in _ROLES:
                if not self._html.is_copying():
                    self._add(_ROLES[event.kind], event.start, event.end)
            else:
                self._block_edge(event)
        self._definitions(len(self._source))

    def _is_price(self, event: _Event) -> bool:
        """`US$5 y US$10` holds no formula."""
        return event.kind == "InlineMath" and self._source[event.end : event.end + 1].isalnum()

    def _text(self, event: _Event) -> None:
        start = max(event.start, self._formula_end)
        if not self._html.is_copying():
            if start > self._done and self._source[start - 1] == "\\":
                self._end_text()
                if formula := _BRACKETED.match(self._source, start - 1):
                    self._formula_start, self._formula_end = formula.span()
                    self._add(Role.ATOM, *formula.span())
                    return
                self._builder.add_escape(start - 1)
                start += 1
            if self._text_start is None:
                self._text_start = start
        self._done = event.end

    def _end_text(self) -> None:
        if self._text_start is not None:
            self._html.read_text(self._text_start, self._done)
            self._text_start = None

    def _add(
        self, role: Role, start: int, end: int, written: str | None = None, name: str = ""
    ) -> None:
        self._builder.add(role, start, end, written, name)
        self._done = end

    def _skip(self, opened: _Event) -> int:
        """Pass over all that an element holds, and tell where that ends."""
        depth, end = 1, opened.start
        for event in self._events:
            depth += (event.kind == "Start") - (event.kind == "End")
            if not depth:
                break
            end = max(end, event.end)
        return end

    def _inline(self, event: _Event) -> None:
        start, end, source = event.start, event.end, self._source
        if event.name in _EMPHASIS:
            size = 1 if event.name == "Emphasis" or source[start + 1] != source[start] else 2
            if event.kind == "End":
                self._add(Role.CLOSE, end - size, end, name=_EMPHASIS[event.name])
            elif self._is_code_name(start):
                self._skip(event)
                self._add(Role.TEXT, start, end, name=source[start:end])
            else:
                self._add(Role.OPEN, start, start + size, name=_EMPHASIS[event.name])
        elif event.kind == "End":
            link = self._links.pop()
            start = source.index("]", self._done)
            end, target = self._target(link, start)
            self._add(Role.CLOSE, start, end, target, "a")
        elif event.name == "Image":
            close = source.index("]", self._skip(event))
            alt = source[start + 2 : close]
            if not re.search(r"[\[`<]", alt):
                alt = self._builder.inner_passage(start + 2, close, "]", Syntax.MARKDOWN)
            end, target = self._target(event, close)
            role = Role.ATOM if self._builder.follows_word() else Role.POINT
            self._add(role, start, end, f"![{alt}{target}")
        elif event.details["link_type"] in ("Autolink", "Email"):
            self._skip(event)
            self._add(Role.ATOM, start, end)
        else:
            self._links.append(event)
            self._add(Role.OPEN, start, start + 1, name="a")

    def _is_code_name(self, start: int) -> bool:
        """As `__init__` is, and `__importante__` is not."""
        found = _UNDERSCORED.match(self._source, start)
        return bool(found and (found[2] or not self._builder.is_word(found[1].lower())))

    def _target(self, link: _Event, start: int) -> tuple[int, str]:
        """Where a link ends, and what to write from its `]` on."""
        source, kind = self._source, link.details["link_type"]
        if kind in ("Shortcut", "Collapsed"):
            # Its text was also its label, which must stay.
            end = start + (3 if kind == "Collapsed" else 1)
            return end, f"][{source[source.index('[', link.start) + 1 : start]}]"
        has_title = kind == "Inline" and link.details["title"]
        title = _LINK_TITLE.search(source, start, link.end) if has_title else None
        return link.end, self._with_title(title, start, link.end)

    def _with_title(self, title: re.Match[str] | None, start: int, end: int) -> str:
        if title is None:
            return self._source[start:end]
        first, last = title.span(title.lastindex or 0)
        text = self._builder.inner_passage(first, last, self._source[last], Syntax.MARKDOWN)
        return self._source[start:first] + text + self._source[last:end]

    def _block_edge(self, event: _Event) -> None:
        self._html.end_atom(self._done)
        self._builder.end_passage(opens_block=self._block not in ("Heading", "TableCell"))
        self._block = event.name if event.kind == "Start" else ""
        if event.kind == "End":
            return
        self._definitions(event.start)
        if event.name in ("CodeBlock", "MetadataBlock", "HtmlBlock"):
            self._skip(event)
            self._done = event.end
        if event.details == "Indented" and not self._builder.is_file:
            # The row may be no Markdown at all, and this an indented paragraph.
            if _PROSE.fullmatch(self._source, event.start, event.end):
                self._builder.add_text(event.start, event.end)
                self._builder.end_passage()
        elif event.name == "HtmlBlock":
            self._builder.syntax = Syntax.HTML
            self._html.read(event.start, event.end, in_lines=True)
            self._html.end_atom(event.end)
            self._builder.end_passage()
            self._builder.syntax = Syntax.MARKDOWN

    def _definitions(self, end: int) -> None:
        for found in _DEFINITION.finditer(self._source, self._done, end):
            self._add(Role.POINT, *found.span(), self._with_title(found, *found.span()))
            self._builder.end_passage()
        self._done = max(self._done, end)


def read_markdown(builder: Builder) -> None:
    builder.syntax = Syntax.MARKDOWN
    if not builder.is_file and "\n" not in builder.source.rstrip():
        # One indented line is no block of code.
        builder.start = max(builder.start, len(builder.source) - len(builder.source.lstrip()))
    _Reader(builder).read()
