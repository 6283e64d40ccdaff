"""From what a reader found in a passage to its bare text and its balanced tags."""

import re
from dataclasses import dataclass
from itertools import accumulate

from ghmt_dist.text.characters import cleaned
from ghmt_dist.text.documents.elements import STYLES
from ghmt_dist.text.documents.passage import Passage, Role, Tag

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
_LIGATURES = str.maketrans(
    dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ["ff", "fi", "fl", "ffi", "ffl", "st", "st"], strict=True))
)
#: Elements within this many others are breaks.
_DEEPEST = 40


@dataclass(slots=True)
class Item:
    role: Role
    start: int
    end: int
    #: What is written for it if it is copied.
    written: str
    #: A text's characters, or the name of a tag's element.
    text: str = ""


def compose(passage: Passage, items: list[Item]) -> None:
    _Composer(passage).compose(_parted(items))


def _parted(items: list[Item]) -> list[Item]:
    """With a break between elements that stand in no sentence, as a menu's links do."""
    depths = list(accumulate((i.role is Role.OPEN) - (i.role is Role.CLOSE) for i in items))
    worded = [i.role is Role.TEXT and any(map(str.isalnum, i.text)) for i in items]
    shallowest = min(depth for depth, is_word in zip(depths, worded, strict=True) if is_word)
    parted: list[Item] = []
    closed = ""
    for index, item in enumerate(items):
        if item.role is Role.OPEN and closed and depths[index] <= shallowest:
            first = next((i.text for i in items[index : index + 8] if i.role is Role.TEXT), "")
            is_style = closed in STYLES or item.text in STYLES
            if not is_style and (closed != "span" or first[:1].isupper()):
                parted.append(Item(Role.BREAK, item.start, item.start, ""))
        if item.role is Role.CLOSE or item.role is Role.OPEN or worded[index]:
            closed = item.text if item.role is Role.CLOSE else ""
        parted.append(item)
    return parted


class _Composer:
    """Takes the tags out of a passage's text, and balances them."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._texts: list[str] = []
        self._size = 0
        self._tags: list[Tag] = []
        self._breaks: list[int] = []
        self._open: list[str] = []

    def compose(self, items: list[Item]) -> None:
        between: list[Item] = []
        is_first = True
        for item in items:
            if item.role is Role.TEXT:
                item.text = _CONTROLS.sub(" ", cleaned(item.text.translate(_LIGATURES))).strip()
                if not item.text:
                    continue
            elif item.role is not Role.ATOM:
                between.append(item)
                continue
            self._add_between(between, is_edge=is_first)
            between, is_first = [], False
            self._passage.note_origin(self._size, item.start)
            self._write(
                item.text if item.role is Role.TEXT else self._passage.stand_in(item.written)
            )
        self._add_between(between, is_edge=True)
        self._tags += [Tag(Role.CLOSE, self._size, "") for _ in self._open]
        self._passage.cut("".join(self._texts), self._breaks, self._tags)

    def _add_between(self, items: list[Item], is_edge: bool) -> None:
        """What stands between two words. A space moves out of an element's edge."""
        if len(items) == 1 and items[0].role is Role.SPACE and not is_edge:
            self._write(" ")
            return
        is_deep = len(self._open) + sum(item.role is Role.OPEN for item in items) > _DEEPEST
        if is_edge or is_deep or any(item.role is Role.BREAK for item in items):
            for item in items:
                is_too_deep = item.role is Role.OPEN and len(self._open) >= _DEEPEST
                if item.role is Role.SPACE or item.role is Role.BREAK or is_too_deep:
                    self._breaks.append(self._size)
                    self._write(self._passage.stand_in(item.written))
                else:
                    self._add_tag(item)
            return
        spaces = [index for index, item in enumerate(items) if item.role is Role.SPACE]
        depths = [0, *accumulate((i.role is Role.OPEN) - (i.role is Role.CLOSE) for i in items)]
        at = -1
        if spaces:
            at = min(range(len(depths)), key=lambda i: (depths[i], abs(i - spaces[-1])))
        for index, item in enumerate(items):
            if index == at:
                self._write(" ")
            if item.role is Role.POINT and spaces[1:] and index == spaces[0] + 1:
                item.written = " " + item.written
            if item.role is not Role.SPACE:
                self._add_tag(item)
        if at == len(items):
            self._write(" ")

    def _add_tag(self, item: Item) -> None:
        role = item.role
        if role is Role.OPEN:
            self._open.append(item.text)
        elif role is Role.CLOSE and item.text in self._open:
            while self._open.pop() != item.text:
                self._tags.append(Tag(Role.CLOSE, self._size, ""))
        else:
            role = Role.POINT
        is_emphasis = role is Role.OPEN and item.written[0] in "*_~"
        self._tags.append(Tag(role, self._size, self._passage.stand_in(item.written), is_emphasis))

    def _write(self, text: str) -> None:
        self._texts.append(text)
        self._size += len(text)
