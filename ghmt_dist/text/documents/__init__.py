"""Rows that are more than one line of plain text: HTML, Markdown, subtitles and wrapped lines.

A reader finds the passages of language in the source, and all else is copied as it was written.
A passage is translated as bare text, and its tags are then put around the English.
"""

from collections.abc import Callable

from ghmt_dist.text.documents.builder import Builder
from ghmt_dist.text.documents.document import Document
from ghmt_dist.text.documents.html import read_html
from ghmt_dist.text.documents.kinds import Html, Markdown, Subtitles, kind_of
from ghmt_dist.text.documents.markdown import read_markdown
from ghmt_dist.text.documents.plain import read_plain
from ghmt_dist.text.documents.subtitles import read_subtitles

_READERS = {Html: read_html, Markdown: read_markdown, Subtitles: read_subtitles}


def read_document(row: str, is_word: Callable[[str], bool]) -> Document | None:
    """None for a plain line. `is_word` tells whether the source language has a word."""
    kind = kind_of(row)
    if kind is None:
        return None
    builder = Builder(row, is_word)
    _READERS.get(kind, read_plain)(builder)
    return builder.finish()
