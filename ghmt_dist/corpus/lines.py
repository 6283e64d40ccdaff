"""Bytes to lines of text, and what makes a line bad. The filter and the job read alike."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from io import BufferedIOBase

from ghmt_dist.errors import GhmtError
from ghmt_dist.parsing.conllu import Block, ConlluError, parse_block, read_blocks
from ghmt_dist.text.documents.kinds import MAX_FILE_CHARS
from ghmt_dist.text.pieces import MAX_LINE_CHARS

_CHUNK_BYTES = 1 << 16
_EXAMPLES = 5
_SURROGATE = re.compile("[\ud800-\udfff]")
# UTF-16 or UTF-32, read a byte at a time. In the alphabets from Latin to Arabic, all but one of a
# letter's bytes are below 9.
_WIDE_TEXT = re.compile(
    r"""  ([^\0-\x08] [\0-\x08]{1,3}){3}         # three letters
        | \A \0{0,3} ([^\0] (\0|\0{3})){1,2} \Z  # a shorter line, little-endian
        | \A (\0{1,3} [^\0]){2,3} \Z             # or big-endian
    """,
    re.VERBOSE,
)
_WIDE_NAMES = "utf-16-le, utf-16-be, utf-32-le or utf-32-be"
# A line feed and a byte order mark of UTF-16 with their bytes swapped. Neither is a character.
_SWAPPED = re.compile("[\u0a00\ufffe]")


def _keep_bytes(error: UnicodeError) -> tuple[str, int]:
    """Like `surrogateescape`, which cannot escape the low bytes of a broken UTF-16 unit."""
    assert isinstance(error, UnicodeDecodeError)
    return "".join(chr(0xDC00 + byte) for byte in error.object[error.start : error.end]), error.end


#: Decodes each bad byte as a lone surrogate, which no good text holds.
KEEP_BYTES = "ghmt.keep_bytes"
codecs.register_error(KEEP_BYTES, _keep_bytes)


@dataclass(frozen=True)
class Fault:
    reason: str
    remedy: str


_WIDE = Fault(
    "NUL bytes between the letters, as in UTF-16 or UTF-32",
    "Name the encoding with --encoding (utf-16 or utf-32 if the file starts with a byte order"
    f" mark, or else {_WIDE_NAMES}), or save it as UTF-8.",
)


@dataclass
class BadRows:
    """How many rows are bad, and the first few."""

    count: int = 0
    examples: list[str] = field(default_factory=list)
    remedies: list[str] = field(default_factory=list)

    def add(self, file: str, line: int, fault: Fault) -> None:
        self.count += 1
        if len(self.examples) < _EXAMPLES:
            self.examples.append(f"  {file}:{line}: {fault.reason}")
        if fault.remedy not in self.remedies:
            self.remedies.append(fault.remedy)

    def merge(self, later: "BadRows") -> None:
        self.count += later.count
        self.examples = [*self.examples, *later.examples][:_EXAMPLES]
        self.remedies = list(dict.fromkeys([*self.remedies, *later.remedies]))

    def error(self) -> GhmtError:
        heading = f"{self.count:,} bad {'row' if self.count == 1 else 'rows'} in the input:"
        more = self.count - len(self.examples)
        examples = [*self.examples, f"  and {more:,} more"] if more else self.examples
        otherwise = "Or add --on-bad-row mark to keep such rows as rejected and go on."
        return GhmtError("\n".join([heading, *examples, *self.remedies, otherwise]))


def check_policy(on_bad_row: str) -> None:
    if on_bad_row not in ("stop", "mark"):
        raise GhmtError(f"--on-bad-row is {on_bad_row!r}; it must be stop or mark")


def codec_name(encoding: str) -> str:
    """The encoding's one true name."""
    try:
        "a".encode(encoding)
    except (LookupError, UnicodeError) as error:
        raise GhmtError(
            f"unknown encoding {encoding!r}; use a name such as utf-8, cp1252 or utf-16"
        ) from error
    return codecs.lookup(encoding).name.removesuffix("-sig")


def find_fault(text: str, encoding: str, limit: int = MAX_LINE_CHARS) -> Fault | None:
    if len(text) > limit:
        return Fault(
            f"longer than the limit of {limit:,} characters",
            "Split very long lines into paragraphs.",
        )
    if _is_wide(text):
        return _WIDE
    if not text.isascii() and (found := _SURROGATE.search(text)):
        return Fault(
            f"not valid {encoding.upper()}: {printable(found[0])} at character {found.end()}",
            "Name the file's encoding with --encoding (such as cp1252 or utf-16), "
            "or save it as UTF-8.",
        )
    return None


def find_faults(texts: Sequence[str | None], encoding: str, limit: int) -> dict[int, Fault]:
    """By position. Nearly always there are none, which all the texts together show sooner."""
    together = "".join(filter(None, texts))
    if len(together) <= limit and "\0" not in together:
        with suppress(UnicodeError):
            together.encode("utf-16")  # The quickest search for a surrogate.
            return {}
    faults = (find_fault(text or "", encoding, limit) for text in texts)
    return {i: fault for i, fault in enumerate(faults) if fault}


def printable(text: str) -> str:
    """The text with each bad byte spelt out, as in `a\\xf1o`."""

    def spell(found: re.Match[str]) -> str:
        code = ord(found[0])
        return f"\\x{code & 0xFF:02x}" if code >> 8 == 0xDC else f"\\u{code:04x}"

    return _SURROGATE.sub(spell, text)


def read_batches(
    stream: BufferedIOBase, name: str, encoding: str, limit: int = MAX_LINE_CHARS, top: bool = True
) -> Iterator[list[str]]:
    """The stream's lines, in batches of as many as have arrived, so that no line waits for more.

    Only LF ends a line; the CR of a CRLF is left for the caller. A line over the limit comes
    as soon as that is known, cut to just over the limit. `top` says that the stream starts where
    its file does.
    """
    checked = not top
    texts = (
        _decode(stream, name, encoding) if top else _decode(stream, name, codec_name(encoding), "")
    )
    for lines in _split(texts, name, limit, top):
        if not checked and (first := next((x for x in lines if x.strip("\0\r")), None)):
            _check_encoding(first, name, encoding)
            checked = True
        yield lines


def read_whole(stream: BufferedIOBase, name: str, encoding: str) -> tuple[str, Fault | None]:
    """The stream as one row, with any byte order mark. Reading stops at the limit."""
    texts, size = [], 0
    for text in _decode(stream, name, encoding, mark=""):
        texts.append(text)
        if (size := size + len(text)) > MAX_FILE_CHARS:
            reason = f"longer than the limit of {MAX_FILE_CHARS:,} characters for a whole file"
            return texts[0], Fault(reason, "Split it, or read it by lines: --input-format text.")
    whole = "".join(texts)
    return whole, find_fault(whole, encoding, MAX_FILE_CHARS)


#: The line to blame for a row, its text, and its fault if it has one.
Row = tuple[int, str, Fault | None]


def line_rows(batches: Iterable[list[str]], encoding: str) -> Iterator[list[Row]]:
    first = 1
    for batch in batches:
        lines = enumerate((line.removesuffix("\r") for line in batch), first)
        yield [(number, line, find_fault(line, encoding)) for number, line in lines]
        first += len(batch)


def conllu_rows(batches: Iterable[list[str]], encoding: str) -> Iterator[list[Row]]:
    """A row for each sentence's block of lines."""
    for blocks in read_blocks(batches, MAX_LINE_CHARS):
        yield [_conllu_row(block, encoding) for block in blocks]


def _conllu_row(block: Block, encoding: str) -> Row:
    if fault := find_fault(block.text, encoding):
        return block.first_line, block.text, fault
    try:
        parse_block(block)
    except ConlluError as error:
        remedy = (
            "Give CoNLL-U with heads, as a parser writes it; plain text needs another --parser."
        )
        return error.line, block.text, Fault(error.reason, remedy)
    return block.first_line, block.text, None


def _split(texts: Iterable[str], name: str, limit: int, first: bool) -> Iterator[list[str]]:
    pending, skipping = "", False
    for text in texts:
        if skipping:
            _, end, text = text.partition("\n")
            skipping = not end
        *lines, pending = (pending + text).split("\n")
        if len(pending) > limit + len("\r"):
            if first and not lines:
                _refuse_cr_ends(pending, name)
            lines.append(pending[: limit + 2])
            pending, skipping = "", True
        if lines:
            first = False
            yield lines
    if pending:
        if first:
            _refuse_cr_ends(pending, name)
        yield [pending]


def _decode(
    stream: BufferedIOBase, name: str, encoding: str, mark: str = "\ufeff"
) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(encoding)(KEEP_BYTES)
    started = False
    try:
        while chunk := stream.read1(_CHUNK_BYTES):
            if text := decoder.decode(chunk):
                yield text if started else text.removeprefix(mark)
                started = True
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        hint = f" (without a byte order mark, use {_WIDE_NAMES})" if "BOM" in str(error) else ""
        raise GhmtError(
            f"cannot read {name} as {encoding}: {error}; check --encoding{hint}"
        ) from error


def _is_wide(text: str) -> bool:
    """A stray NUL is not enough."""
    return "\0" in text and bool(_WIDE_TEXT.search(text))


def _check_encoding(first_line: str, name: str, encoding: str) -> None:
    """Refuse a file that is wrong from its first line: marking its bad rows would leave none."""
    if _is_wide(first_line):
        raise GhmtError(f"cannot read {name} as {encoding}: it has {_WIDE.reason}. {_WIDE.remedy}")
    if codec_name(encoding).startswith("utf-16-") and _SWAPPED.search(first_line):
        raise GhmtError(
            f"cannot read {name} as {encoding}: its bytes are in the other order; check --encoding"
            " (utf-16-le or utf-16-be)"
        )


def _refuse_cr_ends(text: str, name: str) -> None:
    if "\r" in text.rstrip("\r"):
        raise GhmtError(
            f"{name} ends its lines with CR alone, as old Mac programs do, and only LF ends a line"
            " here; save it with LF or CRLF line ends, or convert it with: tr '\\r' '\\n'"
        )
