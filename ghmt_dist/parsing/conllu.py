"""CoNLL-U, the format in which other parsers and treebanks write their trees."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ghmt_dist.errors import GhmtError
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.text.characters import composed

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_HEAD = re.compile(r"[0-9]{1,9}")
_TEXT = re.compile(r"#\s*text\s*=(.*)")


class ConlluError(GhmtError):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(line, reason)
        self.line = line
        self.reason = reason

    def __str__(self) -> str:
        return f"line {self.line} of the CoNLL-U input: {self.reason}"


class Block(NamedTuple):
    """One sentence's lines, comments included."""

    first_line: int
    text: str


class _Token(NamedTuple):
    """What the text spells, and how many words that stands for."""

    form: str
    words: int
    spaced: bool


class ConlluParser:
    """Each text is one sentence's block."""

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        return [parse_block(Block(1, text)) for text in texts]


def read_conllu(lines: Iterable[str]) -> Iterator[Parse]:
    for blocks in read_blocks(([line] for line in lines), sys.maxsize):
        yield from map(parse_block, blocks)


def read_blocks(batches: Iterable[Iterable[str]], limit: int) -> Iterator[list[Block]]:
    """The sentences that each batch of lines completes. One over the limit is cut just past it."""
    lines: list[str] = []
    first = number = size = 0
    has_words = False
    for batch in batches:
        blocks = []
        for line in batch:
            number += 1
            line = line.removeprefix("\ufeff").rstrip("\r\n")
            if not line.strip():
                if has_words:
                    blocks.append(Block(first, "\n".join(lines)))
                lines, size, has_words = [], 0, False
                continue
            has_words = has_words or not line.startswith("#")
            first = first if lines else number
            if size <= limit + 1:
                lines.append(line)
                size += len(line) + 1
        if blocks:
            yield blocks
    if has_words:
        yield [Block(first, "\n".join(lines))]


def parse_block(block: Block) -> Parse:
    parse = Parse("")
    tokens: list[_Token] = []
    numbers: list[int] = []
    fused_until = fused_line = 0
    lines = composed(block.text).split("\n")
    for number, line in enumerate(lines, block.first_line):
        if comment := _TEXT.match(line):
            parse.text = " ".join(comment[1].split())
        if line.startswith("#") or not line.strip():
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < 10 or any(cells[10:]):
            raise ConlluError(number, f"a word needs 10 columns between tabs, not {len(cells)}")
        found = _ID.fullmatch(cells[0])
        if found and found[2] == ".":
            continue  # An empty node belongs to the enhanced graph, and not to the text.
        word = len(numbers) + 1
        if not found or int(found[1]) != word:
            hint = "; a blank line must end each sentence" if cells[0] == "1" else ""
            raise ConlluError(number, f"the ID is {cells[0][:20]!r}, where {word} is due{hint}")
        last = int(found[3] or word)
        if not cells[1] or (found[2] and (last <= word or word <= fused_until)):
            reason = f"the range {cells[0]} is empty or overlaps another"
            raise ConlluError(number, reason if cells[1] else "the FORM is empty")
        if word > fused_until:
            tokens.append(_Token(cells[1], last - word + 1, "SpaceAfter=No" not in cells[9]))
            fused_until, fused_line = last, number
        if not found[2]:
            _add_word(parse, cells, number)
            numbers.append(number)
    if fused_until > len(numbers):
        raise ConlluError(fused_line, "the range runs past the sentence's last word")
    _check_tree(parse.heads, numbers)
    if not _locate(parse, tokens):
        parse.text = "".join(token.form + " " * token.spaced for token in tokens).rstrip()
        _locate(parse, tokens)
    return parse


def _add_word(parse: Parse, cells: list[str], number: int) -> None:
    lemma, tag, _, features, head, relation = ("" if c == "_" else c for c in cells[2:8])
    if not _HEAD.fullmatch(head):
        raise ConlluError(number, f"the HEAD is {cells[6][:20]!r}, and must be a word's ID or 0")
    parse.forms.append(cells[1])
    parse.lemmas.append(lemma or cells[1])
    parse.tags.append(tag or "X")
    parse.features.append(features)
    parse.heads.append(int(head) - 1)
    parse.relations.append("root" if int(head) == 0 else relation.lower() or "dep")


def _check_tree(heads: list[int], numbers: list[int]) -> None:
    for word, head in enumerate(heads):
        if head >= len(heads):
            raise ConlluError(numbers[word], f"the HEAD is {head + 1}, past the last word")
    reached_from = [-1] * len(heads)
    for start in range(len(heads)):
        word = start
        while word >= 0 and reached_from[word] < 0:
            reached_from[word], word = start, heads[word]
        if word >= 0 and reached_from[word] == start:
            raise ConlluError(numbers[word], "the HEADs lead from this word back to it")


def _locate(parse: Parse, tokens: list[_Token]) -> bool:
    """Find each word's start. False if the tokens do not spell the text."""
    parse.starts = []
    at = 0
    for token in tokens:
        at += parse.text.startswith(" ", at)
        if not parse.text.startswith(token.form, at):
            return False
        parse.starts += [at] * token.words
        at += len(token.form)
    return at == len(parse.text)
