"""SubRip and WebVTT. Only the lines after a cue's times are read."""

import re

from ghmt_dist.text.documents.builder import Builder
from ghmt_dist.text.documents.escaping import Syntax
from ghmt_dist.text.documents.html import HtmlReader
from ghmt_dist.text.documents.kinds import TIMING
from ghmt_dist.text.documents.passage import Role, Wrap

# A cue's text runs to a blank line or, where that is missing, to the next cue.
_CUE = re.compile(
    rf"(?:^|\ufeff){TIMING}.*\n((?:(?!(?:\d+[ \t\r]*\n)?{TIMING})[ \t]*\S.*\n?)*)", re.MULTILINE
)
_LINE = re.compile(r"\S(?:.*\S)?")
#: Where to show it, as in `{\an8}`, or when, as in `<00:01.500>`.
_DIRECTION = re.compile(r"\{\\[^{}\n]*\}|<[\d:.]+>")
_MARKUP = re.compile(r"<[^<>]*>|\{\\[^{}]*\}")
_DASH = re.compile(r"[-–—] *")
_NEW_TURN = re.compile(r"[-–—♪♫\[(]|[^\Wa-z\d]{2,}:")
_ENDED = re.compile(r"[.!?…♪♫\])][\"»”]?$")


def read_subtitles(builder: Builder) -> None:
    source = builder.source
    # SubRip has no escapes.
    builder.syntax = Syntax.HTML if source.startswith("WEBVTT", builder.start) else Syntax.PLAIN
    for cue in _CUE.finditer(source):
        lines = list(_LINE.finditer(source, *cue.span(1)))
        texts = [_MARKUP.sub("", line[0]).strip() for line in lines]
        first = 0
        for last, text in enumerate(texts):
            following = texts[last + 1] if last + 1 < len(texts) else ""
            is_ended = _ENDED.search(text) and not following[:1].islower()
            if text and following and not is_ended and not _NEW_TURN.match(following):
                continue
            _read_turn(builder, lines[first].start(), lines[last].end())
            newline = "\r\n" if "\r" in cue[0] else "\n"
            builder.end_passage(Wrap(newline, lines=last + 1 - first) if last > first else None)
            first = last + 1


def _read_turn(builder: Builder, start: int, end: int) -> None:
    """What one speaker says."""
    reader = HtmlReader(builder)
    if dash := _DASH.match(builder.source, start):
        start = dash.end()
    for direction in _DIRECTION.finditer(builder.source, start, end):
        reader.read(start, direction.start())
        if not reader.is_copying():
            builder.add(Role.POINT, *direction.span())
        start = direction.end()
    reader.read(start, end)
    reader.end_atom(end)
