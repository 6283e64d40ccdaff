"""The kinds of document, and how to tell a row's kind from its text."""

import re
from pathlib import PurePosixPath

from ghmt_dist.text.documents.elements import BLOCKS, INLINE

MAX_FILE_CHARS = 10_000_000


class WholeFile(str):
    """A file's text. Its class gives its kind, so that nothing is guessed."""

    __slots__ = ()


class PlainText(WholeFile):
    __slots__ = ()


class Html(WholeFile):
    __slots__ = ()


class Markdown(WholeFile):
    __slots__ = ()


class Subtitles(WholeFile):
    __slots__ = ()


#: By the ending of a file's name. With none, the text shows the kind.
FILE_KINDS: dict[str, type[WholeFile]] = {
    "": WholeFile,
    **dict.fromkeys([".txt", ".text"], PlainText),
    **dict.fromkeys([".html", ".htm", ".xhtml"], Html),
    **dict.fromkeys([".md", ".markdown"], Markdown),
    **dict.fromkeys([".srt", ".vtt"], Subtitles),
}

ENTITY = r"&(?:\#\d{1,7}|\#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});"
#: TeX. Between single dollar signs it needs an operator, as those may be prices.
FORMULA = (
    r"\$\$[^$]{1,2000}\$\$|\\\((?s:(?!\\\().){1,2000}?\\\)|\\\[(?s:(?!\\\[).){1,2000}?\\\]"
    r"|(?<![\w$])\$(?![\s{])(?=[^$\n]{0,200}[\\^_=])[^$\n]{1,200}(?<!\s)\$(?![\w{])"
)
TIMING = r"[ \t]*(?:\d+:)?\d\d?:\d\d[,.]\d{1,3}[ \t]*-->[ \t]*(?:\d+:)?\d\d?:\d\d[,.]\d{1,3}"
#: A row with none of these characters is a plain line.
SIGNS = re.compile("[\n<&*_`~#$\\]\ufb00-\ufb06]")

_SUBTITLES = re.compile(rf"\ufeff?(?:WEBVTT\b|\s*+(?:\d+[ \t\r]*\n)?{TIMING}.*\n)")
PAGE = re.compile(
    r"\ufeff?\s*+(?:<!--.*?-->\s*+)?<(?:!doctype|\?xml|html|head|body)\b", re.I | re.S
)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:.-]*+)(?:\s[^<>]*+)?/?>|<!--")
_FIRST_TAG = re.compile(r"\s*<([a-zA-Z0-9]+)")
_MARKDOWN = re.compile(
    r"""  ^\ {0,3}(?:\#{1,6}\ +\S | \[[^\[\]\n]+\]:\ +\S)              # heading, definition
        | ^\ {0,3}(?:``` | ~~~ | \$\$\s*$)                              # fence
        | \n\ {0,3}(?:>\ | ={3,}\s*$ | \|?\ *:?-+:?\ *\|[-:|\ ]*\r?$)    # quote, underline, table
        | \A>\ .*\n
        | \]\([^\s()]*+[\s()] | \]\[[^\[\]\n]*\]                        # link
        | (?<!`)`[^`\n]+`(?!`)
        | (?<![\w*_~\\/])(\*{1,3}|_{1,3}|~~)[^\s*_~][^*_~]{0,2000}(?<!\s)[*_~]{1,3}(?![\w*])
    """,
    re.MULTILINE | re.VERBOSE,
)
_NOT_PLAIN = re.compile(rf"[\n\ufb00-\ufb06]|{ENTITY}|{FORMULA}")


def is_document(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in FILE_KINDS


def whole_file(name: str, text: str) -> WholeFile:
    return FILE_KINDS.get(PurePosixPath(name).suffix.lower(), WholeFile)(text)


def kind_of(row: str) -> type[WholeFile] | None:
    """None for one line of plain text."""
    if isinstance(row, WholeFile) and type(row) is not WholeFile:
        return type(row)
    if _SUBTITLES.match(row):
        return Subtitles
    first = _FIRST_TAG.match(row)
    if PAGE.match(row) or (first and first[1].lower() in BLOCKS and row.rstrip().endswith(">")):
        return Html
    # Markdown may hold HTML. What an element's attributes hold is no sign of it.
    if _MARKDOWN.search(_TAG.sub("<>", row)):
        return Markdown
    if _has_elements(row):
        return Html
    return PlainText if isinstance(row, WholeFile) or _NOT_PLAIN.search(row) else None


def _has_elements(row: str) -> bool:
    """Whether it has a tag of HTML, or a pair of any name: `<nombre>` alone is a placeholder."""
    opened = set()
    for tag in _TAG.finditer(row):
        name = (tag[2] or "").lower()
        if not name or name in BLOCKS or (name in opened if tag[1] else name in INLINE):
            return True
        if not tag[1]:
            opened.add(name)
    return False
