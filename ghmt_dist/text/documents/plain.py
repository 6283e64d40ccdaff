"""Plain text: paragraphs, which may be wrapped, lists and verse."""

from itertools import accumulate

from ghmt_dist.text.documents.builder import Builder
from ghmt_dist.text.documents.passage import Wrap
from ghmt_dist.text.documents.wrapping import LABEL, wrapped_lines

#: A row has no margin. No line of it is this long.
_NO_MARGIN = 1 << 40


def read_plain(builder: Builder) -> None:
    lines = builder.source[builder.start :].split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=builder.start))
    first = 0
    for last, goes_on in enumerate([*wrapped_lines(lines), False]):
        if goes_on:
            continue
        label = LABEL.match(lines[first]) if len(lines) > 1 else None
        margin = label.end() if label else len(lines[first]) - len(lines[first].lstrip())
        builder.add_text(starts[first] + margin, starts[last] + len(lines[last].rstrip()))
        wrap = None
        if last > first:
            second = lines[first + 1]
            indent = second[: len(second) - len(second.lstrip())]
            newline = "\r\n" if lines[first].endswith("\r") else "\n"
            width = max(len(line.rstrip()) for line in lines[first : last + 1])
            width = max(1, width - max(margin, len(indent))) if builder.is_file else _NO_MARGIN
            wrap = Wrap(newline + indent, width)
        builder.end_passage(wrap)
        first = last + 1
