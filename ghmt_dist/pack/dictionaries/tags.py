"""Parts of speech, as dictionaries abbreviate them."""

from collections.abc import Sequence

from ghmt_dist.tree import Pos

#: The part of speech of an entry that states none.
UNSTATED = ""

_TAGS = {
    Pos.NOUN: "noun m f nm nf",
    Pos.NAME: "np propn name propernoun",
    Pos.VERB: "verb vt vi vti vr vblex vbser vbhaver vbmod vbdo vaux cop modal",
    Pos.ADJECTIVE: "adj adjective participleadjective",
    Pos.ADVERB: "adv adverb preadv",
    Pos.PREPOSITION: "pr prep preposition postposition post adp",
    Pos.SUBORDINATOR: "conj conjunction cnjsub cnjadv sconj",
    Pos.COORDINATOR: "cnjcoo cconj",
    Pos.DETERMINER: "det determiner art article predet possessiveadjective",
    Pos.PRONOUN: "prn pron pronoun personalpronoun indefinitepronoun interrogativepronoun rel",
    Pos.NUMBER: "numeral cardinalnumeral",
    Pos.INTERJECTION: "ij int intj interj interjection",
}
_POS = {tag: pos.value for pos, tags in _TAGS.items() for tag in (pos.lower(), *tags.split())}
#: These mark a noun only where no part of speech stands beside them.
_OF_NOUNS = {"m", "f", "masc", "fem", "neut", "pl"}


def pos_named(tag: str) -> str:
    """Our name for a part of speech, or UNSTATED."""
    return _POS.get(tag.strip(" .").lower(), UNSTATED)


def parts_of_speech(tags: Sequence[str]) -> list[str]:
    """Those among a word's tags: `adj, adv` has two, `fem, n, sg` one, and `fem` is a noun."""
    named = [pos_named(tag) for tag in tags if tag not in _OF_NOUNS]
    if any(named):
        return list(dict.fromkeys(filter(None, named)))
    return [Pos.NOUN.value if _OF_NOUNS.intersection(tags) else UNSTATED]
