"""Put a piece's tags around the English of the words that they were around.

Each element keeps its parent and takes one run of words, so the result is nested as the source
was, in whatever order English says the words.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from ghmt_dist.text.documents.passage import Role, Segment
from ghmt_dist.text.layout import NOWHERE
from ghmt_dist.text.spans import FIRST_STAND_IN

_LETTERS = re.compile(r"\w+")
#: What a letter of another word costs a run, against 1 for a letter of the element's own.
_STRANGER = 0.3
#: The worth of a word that an inner element needs, or that is itself an element.
_NEEDED = 1000


@dataclass(slots=True)
class Word:
    text: str
    #: Where the source word that it says starts, or NOWHERE.
    offset: int
    space: str = ""
    before: str = ""
    after: str = ""
    #: Where that source word ends.
    end: int = NOWHERE

    def is_copied(self) -> bool:
        return bool(self.text) and ord(max(self.text)) >= FIRST_STAND_IN


@dataclass(slots=True)
class _Element:
    """A tag that is in another piece is empty here."""

    start: int
    end: int
    opener: str = ""
    closer: str = ""
    children: list["_Element"] = field(default_factory=list)
    needs_word: bool = False

    def holds(self, word: Word) -> bool:
        return self.start <= word.offset < self.end


def placed(segment: Segment, words: list[Word]) -> list[Word]:
    """The words, with the segment's tags before and after them."""
    if not segment.tags:
        return words
    offsets = sorted({tag.offset for tag in segment.tags})
    words = [part for word in words for part in _split(word, segment.text, offsets)]
    for word in words:
        if found := _LETTERS.match(segment.text, word.offset):
            word.end = found.end()
    return _arranged(_tree(segment), words)


def copied(segment: Segment) -> list[Word]:
    """The segment's own text, with its tags where they were."""
    words: list[Word] = []
    done = 0
    for tag in segment.tags:
        words.append(Word(segment.text[done : tag.offset], NOWHERE, after=tag.text))
        done = max(done, tag.offset)
    return [*words, Word(segment.text[done:], NOWHERE)]


def _split(word: Word, source: str, offsets: list[int]) -> list[Word]:
    """A word that English copies keeps the tags within it: `CO<sub>2</sub>`."""
    if word.offset == NOWHERE or not source.startswith(word.text, word.offset):
        return [word]
    end = word.offset + len(word.text)
    cuts = [
        word.offset,
        *offsets[bisect_right(offsets, word.offset) : bisect_right(offsets, end - 1)],
    ]
    parts: list[Word] = []
    space = word.space
    for start, stop in zip(cuts, [*cuts[1:], end], strict=True):
        text = source[start:stop]
        if bare := text.strip(" "):
            parts.append(Word(bare, start + text.index(bare), " " if text[0] == " " else space))
        space = " " if text.endswith(" ") else ""
    return parts


def _tree(segment: Segment) -> _Element:
    size = len(segment.text)
    stack = [_Element(0, size)]
    for _ in range(segment.depth):
        stack.append(_Element(0, size))
        stack[-2].children.append(stack[-1])
    for tag in segment.tags:
        if tag.role is Role.CLOSE:
            element = stack.pop()
            element.end, element.closer = tag.offset, tag.text
            continue
        element = _Element(tag.offset, size if tag.role is Role.OPEN else tag.offset, tag.text)
        element.needs_word = tag.needs_word
        stack[-1].children.append(element)
        if tag.role is Role.OPEN:
            stack.append(element)
    return stack[0]


def _arranged(parent: _Element, words: list[Word]) -> list[Word]:
    """The parent's words, with the tags of all that it holds."""
    children = parent.children
    if not children:
        return words
    starts = [child.start for child in children]
    owners = [bisect_right(starts, word.offset) - 1 for word in words]
    owners = [
        n if n >= 0 and children[n].holds(w) else -1 for n, w in zip(owners, words, strict=True)
    ]
    # For each word, the child whose run it is in.
    runs = [-1] * len(words)
    for number in dict.fromkeys(owners):
        if number >= 0:
            first, last = _best_run(parent, number, words, owners)
            runs[first : last + 1] = [number] * (last + 1 - first)
    for number, child in enumerate(children):
        if child.start < child.end and number not in runs:
            _take_nearest(child, number, words, runs)
    _keep_ends_apart(children, runs)

    # Code that is cut off from the rest of its element goes to join it.
    inside: dict[int, list[Word]] = {number: [] for number in runs}
    for word, owner, run in zip(words, owners, runs, strict=True):
        inside[owner if owner >= 0 and word.is_copied() else run].append(word)
    free = {id(word) for word in inside.pop(-1, [])}
    groups: list[list[Word]] = []
    wordless = [child for number, child in enumerate(children) if number not in inside]
    for word, run in zip(words, runs, strict=True):
        if id(word) in free:
            groups.append([word])
        elif run in inside:
            groups.append(_enclosed(children[run], inside.pop(run)))
    return _with_points(parent, wordless, groups)


def _enclosed(element: _Element, words: list[Word]) -> list[Word]:
    words = _arranged(element, words) or [Word("", NOWHERE)]
    first = 0
    if element.needs_word and element.closer:
        # Nor may it open at a mark that leans on the word before.
        first = next((i for i, word in enumerate(words) if _may_open_emphasis(word)), -1)
        if first < 0:
            return words
    words[first].before = element.opener + words[first].before
    words[-1].after += element.closer
    return words


def _may_open_emphasis(word: Word) -> bool:
    return word.text[:1] not in ",.;:!?)" and not word.text.startswith("'s")


def _best_run(
    parent: _Element, number: int, words: list[Word], owners: list[int]
) -> tuple[int, int]:
    """The run with most of a child's words and fewest others, and with none of a sibling's."""
    child = parent.children[number]
    if child.start <= parent.start and child.end >= parent.end:
        return 0, len(words) - 1
    best, best_run = 0.0, (0, 0)
    score, first = 0.0, 0
    for index, word in enumerate(words):
        if owners[index] == number:
            if score <= 0:
                score, first = 0.0, index
            is_needed = word.is_copied() or any(inner.holds(word) for inner in child.children)
            score += _NEEDED if is_needed else max(1, len(word.text))
            if score >= best:
                best, best_run = score, (first, index)
        elif owners[index] >= 0 or word.is_copied():
            score = 0.0
        elif word.offset != NOWHERE:
            score -= _STRANGER * len(word.text)
    first, last = best_run
    # A subject or an article that English adds at the start.
    if child.start <= parent.start and all(word.offset == NOWHERE for word in words[:first]):
        first = 0
    return first, last


def _take_nearest(element: _Element, number: int, words: list[Word], runs: list[int]) -> None:
    """Its words were absorbed, as in `sin <b>embargo</b>`: it takes the nearest that is free."""
    free = [
        (max(element.start - word.end, word.offset - element.end), index)
        for index, word in enumerate(words)
        if runs[index] < 0 and word.offset != NOWHERE and word.text[:1].isalnum()
    ]
    if free:
        runs[min(free)[1]] = number


def _keep_ends_apart(children: list[_Element], runs: list[int]) -> None:
    """An element from the piece before must end before one that runs into the next begins."""
    head, tail, last = children[0], children[-1], len(children) - 1
    if head.opener or tail.closer or not last or 0 not in runs or last not in runs:
        return
    if runs.index(last) < runs.index(0):
        head.opener, head.closer, tail.opener, tail.closer = tail.opener, "", "", head.closer
        head.children, tail.children = tail.children, head.children


def _with_points(parent: _Element, points: list[_Element], groups: list[list[Word]]) -> list[Word]:
    """Add the elements that hold no word, each after the English of the word that it followed."""
    said = sorted(
        (word.offset, index)
        for index, group in enumerate(groups)
        for word in group
        if word.offset != NOWHERE
    )
    added: dict[int, list[Word]] = {}
    for point in points:
        earlier = bisect_right(said, (point.start, -1))
        index = said[earlier - 1][1] + 1 if earlier else 0
        if point.start >= parent.end or not (point.closer or point.start == point.end):
            index = len(groups)
        elif not point.opener:
            index = 0
        added.setdefault(index, []).extend(_enclosed(point, []))
    words: list[Word] = []
    for index, group in enumerate([*groups, []]):
        if not index and group and 0 in added:
            added[0][0].space, group[0].space = group[0].space, ""
        words += added.get(index, []) + group
    return words
