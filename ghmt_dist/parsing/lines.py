"""From lines as users have them to parses: clean, cut into pieces, protect, parse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Final

from ghmt_dist.parsing.conllu import ConlluParser
from ghmt_dist.parsing.masking import Mask, Respell
from ghmt_dist.parsing.parse import Parse, Parser
from ghmt_dist.text.documents import read_document
from ghmt_dist.text.documents.document import Document
from ghmt_dist.text.documents.kinds import MAX_FILE_CHARS, SIGNS, WholeFile
from ghmt_dist.text.documents.passage import TooMuchMarkup
from ghmt_dist.text.pieces import MAX_LINE_CHARS, split_line

_BATCH_CHARS: Final = 8_000
_TOO_LONG: Final = "the {} has over {:,} characters; split it into {}"


@dataclass
class ParsedLine:
    source: str
    pieces: list[Parse]
    #: The text that stands before, between and after the pieces.
    gaps: list[str]
    ms: float
    #: What puts the pieces together, unless the row is one plain line.
    document: Document | None = None
    #: Why the row is not translated, if it is past a limit.
    refusal: str = ""


def parse_lines(
    parser: Parser,
    lines: Sequence[str],
    elisions: dict[str, str],
    is_word: Callable[[str], bool] = bool,
    kept: Callable[[str], list[tuple[int, int]]] | None = None,
    respell: Respell | None = None,
) -> list[ParsedLine]:
    """`elisions` gives each of the language's elided words in full: `d'` is `de`.

    `kept` finds the stretches of a piece that must stay as they are.
    """
    if isinstance(parser, ConlluParser):
        return [_given_tree(parser, block) for block in lines]
    began = perf_counter()
    split = [_split(line, is_word) for line in lines]
    parses = _parse_masked(
        parser,
        [
            Mask(piece, elisions, kept(piece) if kept else None, respell)
            for _, pieces in split
            for piece in pieces
        ],
    )
    # The parser works on batches, so a line is charged by its share of the text.
    ms_per_char = 1000 * (perf_counter() - began) / max(1, sum([len(p.text) for p in parses]))
    done = 0
    for line, pieces in split:
        line.pieces = parses[done : done + len(pieces)]
        done += len(pieces)
        if line.document is not None:
            for parse, starts in zip(line.pieces, line.document.element_starts(), strict=True):
                parse.element_starts = starts
        line.ms = ms_per_char * sum([len(piece) for piece in pieces])
    return [line for line, _ in split]


def _split(row: str, is_word: Callable[[str], bool]) -> tuple[ParsedLine, list[str]]:
    """The row, still without its parses, and the pieces to parse."""
    is_file = isinstance(row, WholeFile)
    if len(row) > (MAX_FILE_CHARS if is_file else MAX_LINE_CHARS):
        return _too_long(row), []
    if is_file or SIGNS.search(row) is not None:
        try:
            document = read_document(row, is_word)
        except TooMuchMarkup as error:
            return ParsedLine(row, [], [], 0.0, None, str(error)), []
        if document is not None:
            return ParsedLine(row, [], document.gaps, 0.0, document), document.pieces()
    pieces, gaps = split_line(row)
    return ParsedLine(row, [], gaps, 0.0), pieces


def _too_long(row: str) -> ParsedLine:
    reason = _TOO_LONG.format("line", MAX_LINE_CHARS, "paragraphs")
    if isinstance(row, WholeFile):
        reason = _TOO_LONG.format("file", MAX_FILE_CHARS, "several")
    return ParsedLine(row, [], [], 0.0, None, reason)


def _given_tree(parser: ConlluParser, block: str) -> ParsedLine:
    if len(block) > MAX_LINE_CHARS:
        return _too_long(block)
    began = perf_counter()
    parse = parser.parse([block])[0]
    if not parse.forms:
        return ParsedLine("", [], [""], 0.0)
    return ParsedLine(parse.text, [parse], ["", ""], 1000 * (perf_counter() - began))


def _parse_masked(parser: Parser, masks: list[Mask]) -> list[Parse]:
    parses: list[Parse] = []
    batch: list[str] = []
    size = 0
    for mask in masks:
        batch.append(mask.shown)
        size += len(mask.shown)
        if size > _BATCH_CHARS or mask is masks[-1]:
            parses.extend(parser.parse(batch))
            batch, size = [], 0
    return [mask.restore(parses[index]) for index, mask in enumerate(masks)]
