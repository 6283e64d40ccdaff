"""Tell the line ends that a margin forced from those that the writer meant."""

import re

#: From this width on, lines are taken for prose unless they show otherwise.
_PROSE_WIDTH = 55
#: A line that its next word would take past this share of the longest is full.
_FULL = 0.8
#: No margin is narrower than the first, or wider than the second, where one line must show it.
_MARGINS = (68, 100)
_STOP = re.compile(r"[.!?…:][\"'»”’)\]*_]*$")
_ABBREVIATION = re.compile(r"\s[A-Z][a-z]{0,2}\.$")
_PAUSE = re.compile(r"[.!?…:;,][\"'»”’)\]*_]*$")
#: A comma or a short word, such as an article, which cannot end a heading.
_UNFINISHED = re.compile(r"(?:,|\s[a-zà]{1,3})$")
_HANGING = re.compile(r"(?:\w-|\s[a-zà]{1,2})$")
_OPENING = "\"'«“‘([¿¡*_"
#: The label of a list's item, or the dash that opens a speech.
LABEL = re.compile(r"\s*(?:[-*+•·▪◦–—]|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]{2,4})[.)])\s+(?=\S)")
_SPEECH = re.compile(r"\s*[-–—]\S")
_FIELD = re.compile(r"\s*[^\W\d_][\w-]*(?: [\w-]+)?: ")
#: Columns, or a rule.
_LAID_OUT = re.compile(r"\S(?:\t| {4})|^\s*[|+][-=| ]|^\s*+[-=_*~#]{3,}\s*$")


def wrapped_lines(lines: list[str]) -> list[bool]:
    """For each line but the last, whether its paragraph goes on in the next."""
    lines = [line.rstrip() for line in lines]
    joins: list[bool] = []
    start = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or not (_is_running(lines[end - 1]) and _is_running(lines[end])):
            joins += [*_wrapped_block(lines[start:end]), False]
            start = end
    return joins[:-1]


def _is_running(line: str) -> bool:
    return bool(line) and not _LAID_OUT.search(line)


def _wrapped_block(lines: list[str]) -> list[bool]:
    if len(lines) < 2:
        return []
    # An address that no margin could break says nothing of the margin.
    width = max((len(line) for line in lines if " " in line.strip()), default=0)
    ends = range(len(lines) - 1)
    reach = [len(lines[i]) + 1 + len(lines[i + 1].split(None, 1)[0]) for i in ends]
    full = [reach[i] > _FULL * width for i in ends]
    stopped = [bool(_STOP.search(lines[i])) and not _ABBREVIATION.search(lines[i]) for i in ends]
    lower = [lines[i + 1].lstrip().lstrip(_OPENING)[:1].islower() for i in ends]
    labels = sum(bool(LABEL.match(line)) for line in lines)
    fields = sum(bool(_FIELD.match(line)) for line in lines)

    def starts_item(i: int) -> bool:
        line, is_forced = lines[i + 1], reach[i] > width
        if LABEL.match(line):
            is_list = labels > 1 and (bool(LABEL.match(lines[0])) or not is_forced)
            return is_list or stopped[i] or not is_forced or lines[i].endswith(";")
        if _SPEECH.match(line):
            return stopped[i] or not full[i]
        is_indented = _indent(line) > _indent(lines[i]) and not LABEL.match(lines[i])
        return (stopped[i] and is_indented) or (fields == len(lines) and not lower[i])

    apart = [starts_item(i) for i in ends]
    hangs = [lower[i] or (full[i] and bool(_HANGING.search(lines[i]))) for i in ends]
    runs_on = [not apart[i] and not stopped[i] and hangs[i] for i in ends]
    ends_sentence = bool(_STOP.search(lines[-1]))
    if width < _PROSE_WIDTH:
        # Verse and lists are short too. Their lines are ragged, or end where there is a pause.
        pauses = sum(bool(_PAUSE.search(lines[i])) for i in ends)
        is_filled = 8 * sum(not (reach[i] > width or apart[i] or stopped[i]) for i in ends) < len(
            ends
        )
        is_sentence = len(lines) <= 3 and not pauses and (ends_sentence or width > 30)
        is_prose = (
            is_filled and 2 * pauses <= len(ends) and 2 * sum(runs_on) >= len(ends) - sum(stopped)
        )
        if not (width and any(runs_on) and (is_sentence or (is_prose and ends_sentence))):
            return [
                not apart[i] and runs_on[i] and bool(LABEL.match(lines[i])) and full[i]
                for i in ends
            ]
    is_ragged = any(reach[i] <= width for i in ends)
    if (
        is_ragged
        and len(lines) > 3
        and all(line.lstrip(" " + _OPENING)[:1].isupper() for line in lines)
    ):
        return [False for _ in ends]

    def is_cut_short(i: int) -> bool:
        """Before a name or a number."""
        at_margin = ends_sentence and reach[i] > max(width, _MARGINS[0]) and width <= _MARGINS[1]
        is_open = not apart[i] and not stopped[i] and full[i]
        return is_open and (at_margin or bool(_UNFINISHED.search(lines[i])))

    is_wrapped = any(runs_on[i] and full[i] for i in ends) or any(map(is_cut_short, ends))
    return [
        runs_on[i] or (not apart[i] and full[i] and (is_wrapped or (lower[i] and ends_sentence)))
        for i in ends
    ]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
