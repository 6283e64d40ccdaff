"""Apertium's bilingual dictionaries (.dix)."""

from collections.abc import Iterator, Mapping
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.dictionaries.article import Article, Skip, Translation
from ghmt_dist.pack.dictionaries.markup import xml_elements
from ghmt_dist.pack.dictionaries.tags import pos_named

#: Apertium's one lemma for all personal pronouns.
_ANY_PRONOUN = "prpers"
#: Paradigms within paradigms multiply, as in those that spell out every number.
_MOST_PAIRS = 1000
#: <b/> is a space, and <j/> joins two words, each with its own tags.
_MARKS = {"b": " ", "j": "+"}


class _Pair(NamedTuple):
    left: str = ""
    right: str = ""
    #: The source side's.
    tags: tuple[str, ...] = ()
    #: Whether Apertium uses it only when it translates from English.
    rare: bool = False


def read_apertium(path: Path, english_first: bool) -> Iterator[Article]:
    paradigms: dict[str, list[_Pair]] = {}
    for entry in xml_elements(path, "e"):
        if any(pair.find("l") is None or pair.find("r") is None for pair in entry.findall("p")):
            raise GhmtError(f"{path}:{entry.sourceline}: each <p> needs an <l> and an <r>")
        skipped = _why_skipped(entry)
        pairs = [] if skipped else _pairs(entry, paradigms, english_first)
        holder = entry.getparent()
        if holder.tag == "pardef":
            paradigms.setdefault(holder.get("n"), []).extend(pairs)
        elif skipped:
            yield Article([f"line {entry.sourceline}"], skipped=skipped)
        else:
            # Most paradigms add only features, and leave the words as they are.
            distinct = dict.fromkeys((p.left, p.right, _pos(p.tags), p.rare) for p in pairs)
            for left, right, pos, rare in distinct:
                yield Article([left], [Translation(right, [pos], rare)] if right else [])


def _why_skipped(entry: etree._Element) -> Skip | None:
    if entry.get("i") == "yes":
        return Skip.DISABLED
    if entry.find("re") is not None or _ANY_PRONOUN in entry.itertext():
        return Skip.PATTERN
    return None


def _pairs(
    entry: etree._Element, paradigms: Mapping[str, list[_Pair]], english_first: bool
) -> list[_Pair]:
    """What an entry stands for: its pieces in a row, with each choice from each paradigm."""
    choices = [
        paradigms.get(piece.get("n")) or [_Pair()]
        if piece.tag == "par"
        else [_pair(piece, english_first)]
        for piece in entry.iterchildren("par", "p", "i", "ig")
    ]
    rare = entry.get("r") == ("LR" if english_first else "RL")
    return [
        _Pair(
            "".join(piece.left for piece in pieces),
            "".join(piece.right for piece in pieces),
            tuple(tag for piece in pieces for tag in piece.tags),
            rare or any(piece.rare for piece in pieces),
        )
        for pieces in islice(product(*choices), _MOST_PAIRS)
    ]


def _pair(piece: etree._Element, english_first: bool) -> _Pair:
    left, right = (piece.find("l"), piece.find("r")) if piece.tag == "p" else (piece, piece)
    tags = tuple(tag.get("n", "") for tag in (right if english_first else left).iter("s"))
    return _Pair(_text(left), _text(right), tags)


def _pos(tags: tuple[str, ...]) -> str:
    """The first tag that is a part of speech. Apertium's ordinals are determiners, ours not."""
    return "adj" if "ord" in tags else next(filter(pos_named, tags), "")


def _text(element: etree._Element) -> str:
    """<g> holds the words after the one that inflects."""
    own = _MARKS.get(element.tag) or element.text or ""
    return own + "".join(_text(inner) + (inner.tail or "") for inner in element)
