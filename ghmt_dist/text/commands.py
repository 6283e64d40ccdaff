"""Shell commands and variables that stand in a text with no markup around them."""

from importlib.resources import files
from pathlib import Path
from typing import Final

import regex

from ghmt_dist.shipped import read_rows

_LIST: Final = Path(str(files("ghmt_dist.text") / "commands.txt"))
_COMMANDS: Final = {row[0]: row[1:] for _, row in read_rows(_LIST)}
_COMMAND: Final = regex.compile(r"(?:^|(?<=: ))(?:[$#>] )?(sudo )?([a-z][\w-]*) ([!-~]+)[ -~]*$")
_OPTION_OR_PATH: Final = regex.compile(r"--?\w|[\w.~+:@-]*(?:/|\w\.\w)|\+\w$|\.\.$|[0-7]{3}$")
#: A program and a subcommand, with its options, and what it installs.
_INLINE: Final = regex.compile(
    r"(?<![\w-])(?:sudo )?([a-z][\w-]*) (?|(install|uninstall|add|remove)"
    r"(?: --?[\w-]+)* [\w.@/-]*\w|([a-z-]+)(?: --?[\w-]+)*)(?!\w)"
)
#: *Y* is also a conjunction: *x e y*.
_SECOND_VARIABLE: Final = regex.compile(r"(?<=\bx(?:,| \p{Ll}{1,3}| [-+=<>]) )y\b")


def find_command_lines(piece: str) -> list[tuple[int, int]]:
    """Commands that are all of a piece, or all of it after a colon."""
    return [
        found.span() for found in _COMMAND.finditer(piece, overlapped=True) if _is_command(found)
    ]


def may_open_code(word: str) -> bool:
    return word == "x" or bool(_COMMANDS.get(word))


def find_inline_code(text: str) -> list[tuple[int, int]]:
    """*Ejecuta npm install react antes*: commands and variables within a sentence."""
    found = [match.span() for match in _SECOND_VARIABLE.finditer(text)]
    for match in _INLINE.finditer(text, overlapped=True):
        is_new = not any(start <= match.start() < end for start, end in found)
        if is_new and match.group(2) in _COMMANDS.get(match.group(1), []):
            found.append(match.span())
    return found


def _is_command(match: "regex.Match[str]") -> bool:
    """*git clone …*, but not *git es un sistema …* or *git clone copia el repositorio.*"""
    if regex.search(r" \p{L}+[.!?]$", match.group()):
        return False
    program, argument = match.group(2), match.group(3)
    if match.group(1) or match.group().startswith("$ "):
        return True
    if program not in _COMMANDS:
        return False
    return argument in _COMMANDS[program] or _OPTION_OR_PATH.match(argument) is not None
