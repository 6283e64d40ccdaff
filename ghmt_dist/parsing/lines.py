"""From lines as users have them to parses: clean, cut into pieces, protect, parse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Final

from ghmt_dist.parsing.conllu import ConlluParser
from ghmt_dist.parsing.masking import Mask
from ghmt_dist.parsing.parse import Parse, Parser
from ghmt_dist.text.pieces import MAX_LINE_CHARS, split_line

_BATCH_CHARS: Final = 8_000


@dataclass
class ParsedLine:
    source: str
    pieces: list[Parse]
    #: The text that stands before, between and after the pieces. Empty for a line past the limit.
    gaps: list[str]
    ms: float


def parse_lines(
    parser: Parser,
    lines: Sequence[str],
    elisions: dict[str, str],
    kept: Callable[[str], list[tuple[int, int]]] = lambda _: [],
) -> list[ParsedLine]:
    """`elisions` gives each of the language's elided words in full: `d'` is `de`.

    `kept` finds the stretches of a piece that must stay as they are.
    """
    if isinstance(parser, ConlluParser):
        return [_given_tree(parser, block) for block in lines]
    began = perf_counter()
    split = [split_line(line) for line in lines]
    parses = _parse_masked(
        parser, [Mask(piece, elisions, kept(piece)) for pieces, _ in split for piece in pieces]
    )
    # The parser works on batches, so a line is charged by its share of the text.
    ms_per_char = 1000 * (perf_counter() - began) / max(1, sum([len(p.text) for p in parses]))
    parsed: list[ParsedLine] = []
    done = 0
    for index, (pieces, gaps) in enumerate(split):
        own = parses[done : done + len(pieces)]
        done += len(pieces)
        ms = ms_per_char * sum([len(piece) for piece in pieces])
        parsed.append(ParsedLine(lines[index], own, gaps, ms))
    return parsed


def _given_tree(parser: ConlluParser, block: str) -> ParsedLine:
    if len(block) > MAX_LINE_CHARS:
        return ParsedLine(block, [], [], 0.0)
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
