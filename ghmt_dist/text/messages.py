"""Cut pieces at the syntax of messages, subtitles, wikis and posts, which stays as it is."""

import re
from bisect import bisect_right
from typing import Final

import regex

from ghmt_dist.text.commands import find_command_lines

#: A piece with none of these, and a capital at its start, has nothing to cut at.
_SIGN: Final = re.compile(r"[\\{#=.!?…:](?:(?<![.!?…:])|(?<!:) ?[-–]|(?<=:) [a-z$])")
#: Only a stretch with no spaces makes a longer piece, and that is copied whole.
_LONGEST: Final = 1_400
_DASH: Final = r"[-–] ?(?=[¿¡\p{Lu}]|\.\.\.|…)"
_SYNTAX: Final = regex.compile(
    "|".join(
        [
            # An escaped line break or tab, unless the sentence runs on over it.
            r"(?:(?<=^|[.!?:…]) ?|(?=\\[nrt]\p{Lu}|\\n\\n|\\[nr]$)(?<!(?:\b[A-Z]:|/|\\\\)\S*))"
            r"(?<![A-Z]:)(?:\\[nNrt](?![a-z]*\{))+ ?" + f"(?:{_DASH})?",
            rf"^{_DASH}|^-(?=\p{{Ll}}{{2}}[\p{{Ll}},]* )|(?<=[.!?…]) {_DASH}",  # a speaker's turn
            r"^(?:#{2,6} |# (?=\p{Lu}))",  # headings
            r"^[-*+] \[[ xX]\] |\|(?<=^\|.*)(?=.*\|$|$)",  # a lone task, or row of a table
            r"^={2,6} ?(?=[^=]+={2,6}$)| ?={2,6}$(?<=^={2,6}[^=]+={2,6})",
            r"(?<! )(?: #\p{L}\w*){2,}$|(?<=[.!?…]) #\p{L}\w*$",  # closing hashtags
        ]
    )
)
# ICU's MessageFormat: `{n, plural, one {…} other {…}}`.
_CHOICE: Final = regex.compile(
    r"\{\s*\w+\s*,\s*(?:plural|select(?:ordinal)?)\s*,(?:\s*offset: ?\d+)?"
)
_BRANCH: Final = regex.compile(r"\s*=?[\w-]+\s*\{")
_CHOICE_END: Final = regex.compile(r"\s*\}")


def cut_messages(pieces: list[str], gaps: list[str]) -> tuple[list[str], list[str]]:
    """The same text as more pieces, with the syntax in the gaps."""
    if not any(_may_hold_syntax(piece) for piece in pieces):
        return pieces, gaps
    new_pieces: list[str] = []
    new_gaps = gaps[:1]
    # A message may run over several pieces.
    choices = _choices("".join([gaps[at] + piece for at, piece in enumerate(pieces)]))
    ends = [end for _, end in choices]
    offset = 0
    for index, piece in enumerate(pieces):
        offset += len(gaps[index])
        size = len(piece)
        near = choices[bisect_right(ends, offset) : bisect_right(ends, offset + size) + 1]
        own = [(max(a - offset, 0), b - offset) for a, b in near if a < offset + size]
        offset += size
        done = 0
        for start, end in [*sorted(own + _syntax(piece)), (size, size)]:
            text = piece[done:start]
            words = text.strip(" ")
            if words:
                lead = len(text) - len(text.lstrip(" "))
                new_gaps[-1] += text[:lead]
                new_pieces.append(words)
                new_gaps.append("")
                done += lead + len(words)
            new_gaps[-1] += piece[done:end]
            done = max(done, end)
        new_gaps[-1] += gaps[index + 1]
    return new_pieces, new_gaps


def _may_hold_syntax(piece: str) -> bool:
    opens_plainly = piece[:1].isupper() or piece[:1] in "¿¡"
    return not opens_plainly or _SIGN.search(piece) is not None


def _syntax(piece: str) -> list[tuple[int, int]]:
    if len(piece) > _LONGEST:
        return []
    return [match.span() for match in _SYNTAX.finditer(piece)] + find_command_lines(piece)


def _choices(text: str) -> list[tuple[int, int]]:
    """All of each `plural` or `select` argument but the text of its branches."""
    found: list[tuple[int, int]] = []
    #: For each open brace, whether it opened a branch.
    braces: list[bool] = []
    at = 0 if "{" in text else len(text)
    while at < len(text):
        start = at
        choice = _CHOICE.match(text, at) if text[at] == "{" else None
        closes_branch = text[at] == "}" and bool(braces) and braces.pop()
        if choice is None and not closes_branch:
            braces += [False] if text[at] == "{" else []
            at += 1
            continue
        at = at + 1 if choice is None else choice.end()
        branch = _BRANCH.match(text, at)
        following = branch or _CHOICE_END.match(text, at)
        braces += [] if branch is None else [True]
        at = at if following is None else following.end()
        found.append((start, at))
    return found
