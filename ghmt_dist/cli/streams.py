"""The standard streams, which may be closed, full or a terminal."""

import io
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from ghmt_dist.errors import GhmtError

_CLOSED_PIPE = 141
#: What a terminal would obey, and what would reorder a line. Our messages hold line breaks.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def take_over() -> None:
    """Set the streams up for the `ghmt` command. Output is UTF-8 with LF whatever the locale."""
    # Python gives None for a closed stream. The next file that is opened would get its number.
    for number, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
            os.set_inheritable(number, True)
    output = _Output(was_closed=sys.stdout is None)
    sys.stdout = io.TextIOWrapper(
        io.BufferedWriter(output), "utf-8", "surrogateescape", "", line_buffering=output.isatty()
    )
    messages = io.BufferedWriter(_Messages(2, "w", closefd=False))
    sys.stderr = io.TextIOWrapper(messages, None, "backslashreplace", line_buffering=True)


class _Output(io.FileIO):
    """A failed write ends the command, and quietly if a reader has left, as `head` does."""

    def __init__(self, was_closed: bool) -> None:
        super().__init__(1, "w", closefd=False)
        self._was_closed = was_closed
        self._has_failed = False

    def write(self, data: Any) -> int:
        if self._has_failed:  # Python tries again when it flushes at exit.
            return len(data)
        try:
            if self._was_closed:
                raise OSError(None, "standard output is closed")
            return super().write(data)
        except OSError as error:
            self._has_failed = True
            if isinstance(error, BrokenPipeError):
                sys.exit(_CLOSED_PIPE)
            raise GhmtError(f"cannot write the output: {error.strerror}") from error


class _Messages(io.FileIO):
    """A message that cannot be written is dropped: a job's rows matter more than its log."""

    def write(self, data: Any) -> int:
        with suppress(OSError):
            return super().write(data)
        return len(data)


def standard_input() -> io.BufferedIOBase:
    if sys.stdin is None:
        raise GhmtError("standard input is closed; give the text with < FILE, or through a pipe")
    return cast(io.BufferedIOBase, sys.stdin.buffer)


def shown(text: object) -> str:
    """Text for a person, with the control codes that a file's name may hold spelt out."""
    return _CONTROL.sub(lambda code: ascii(code[0])[1:-1], str(text))


def say(message: object) -> None:
    print(shown(message), file=sys.stderr)


def print_path(path: Path) -> None:
    """A script that reads the path gets it as it is."""
    print(shown(path) if sys.stdout.isatty() else path)
