"""Personal pronouns: their cases, and the agreement that they and other subjects ask of a verb."""

from typing import Final

from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.builder import ForestBuilder, Style
from ghmt_dist.ranking.forest import Forest, Leaf, Words, choice
from ghmt_dist.tree import Gloss, Node, Number, Pos, Relation, Role

NOMINATIVE: Final = 0
ACCUSATIVE: Final = 1
POSSESSIVE: Final = 2
REFLEXIVE: Final = 3
CASES: Final[dict[str, tuple[str, ...]]] = {
    "I": ("I", "me", "my", "myself"),
    "you": ("you", "you", "your", "yourself"),
    "he": ("he", "him", "his", "himself"),
    "she": ("she", "her", "her", "herself"),
    "it": ("it", "it", "its", "itself"),
    "we": ("we", "us", "our", "ourselves"),
    "they": ("they", "them", "their", "themselves"),
}

#: The three kinds of subject that English verbs tell apart.
AM: Final = "I"
IS: Final = "it"
ARE: Final = "they"


def is_personal(node: Node) -> bool:
    return node.pos is Pos.PRONOUN and node.english() in CASES


def in_case(pronoun: str, case: int) -> str:
    return CASES[pronoun][case]


def pronoun_for(node: Node, english: English) -> str:
    """The pronoun that stands for a noun phrase."""
    if is_personal(node):
        return node.english()
    if agreement(node, node, english) == ARE:
        return "they"
    classes = english.classes(node)
    if not is_person(node, english):
        return "it"
    shows_sex = "male" not in classes and "epicene" not in classes
    is_female = "female" in classes or (shows_sex and node.gender == "f")
    return "she" if is_female else "he"


def is_person(node: Node, english: English) -> bool:
    if node.pos is Pos.NAME:
        # Places and bodies are in the dictionary, or have an article, or are acronyms.
        copied = bool(node.glosses) and node.glosses[0].pos is Pos.OPAQUE
        return copied and not node.article and not node.word.isupper()
    classes = english.classes(node)
    named = "wordnet_person" in classes or "title" in classes or "kin" in classes
    return named or "animate_pronoun" in classes or node.english() == "people"


def agreement(subject: Node, verb: Node, english: English) -> str:
    """Agreement is with the English subject: *people want*, though the source has a singular."""
    joined = _is_conjoined(subject)
    if is_personal(subject) and not joined:
        pronoun = subject.english()
        return AM if pronoun == "I" else ARE if pronoun in ("you", "we", "they") else IS
    classes = english.classes(subject)
    if subject.pos is Pos.NOUN or subject.pos is Pos.NAME:
        if joined:
            return (
                IS if verb.number is Number.SINGULAR and subject.position < verb.position else ARE
            )
        if "plural" in classes:
            return ARE
        if "mass" in classes or "singular" in classes:
            return IS
        if subject.pos is Pos.NOUN and subject.number is Number.PLURAL:
            return ARE
    elif "animate_pronoun" in classes and "plural_pronoun" not in classes:
        return IS
    number = verb.number if verb.person == 3 or verb is subject else subject.number
    return ARE if number is Number.PLURAL else IS


def with_agreeing_glosses(subject: Node, english: English) -> Node:
    """The verb agrees with the first gloss, so leave out *evidence* beside *tests*."""
    if subject.pos is not Pos.NOUN or len(subject.glosses) < 2 or subject.variants:
        return subject
    plural = subject.number is Number.PLURAL
    numbers = [_is_plural(english.lemma(gloss).classes, plural) for gloss in subject.glosses]
    if (not numbers[0]) not in numbers:
        return subject
    return subject.with_glosses([number == numbers[0] for number in numbers])


def _is_plural(classes: frozenset[str], in_source: bool) -> bool:
    return "plural" in classes or (
        in_source and "mass" not in classes and "singular" not in classes
    )


def _is_conjoined(subject: Node) -> bool:
    for child in subject.children:
        if child.relation is Relation.CONJUNCT:
            coordinator = child.child(Relation.COORDINATOR)
            if coordinator is not None and coordinator.english() == "and":
                return True
    return False


class Pronouns:
    def __init__(self, builder: ForestBuilder) -> None:
        self._builder: Final = builder
        self._cased: Final[dict[tuple[str, object], Words]] = {}

    def say(self, node: Node, style: Style) -> Forest:
        case = _case(node, style)
        options: list[Forest] = []
        first = _takes_plural_verb(node.english())
        for gloss in node.glosses:
            # The verb has agreed with the first, so the others must ask the same of it.
            if (
                node.relation is not Relation.SUBJECT
                or node.implied
                or _takes_plural_verb(gloss.text) == first
            ):
                options.append(Leaf(self._words(gloss, case), node.position))
        return choice(options)

    def _words(self, gloss: Gloss, case: int) -> Words:
        text = in_case(gloss.text, case) if gloss.text in CASES else gloss.text
        words = self._cased.get((text, gloss.features))
        if words is None:
            words = self._cased[text, gloss.features] = Words(text, gloss.features)
        return words


def _takes_plural_verb(pronoun: str) -> bool:
    return pronoun in ("you", "we", "they")


def _case(node: Node, style: Style) -> int:
    if node.role is Role.POSSESSIVE:
        return POSSESSIVE
    if node.role is Role.REFLEXIVE:
        return REFLEXIVE
    relation = node.relation
    is_object = relation is Relation.OBJECT or relation is Relation.DATIVE
    is_object = is_object or any(c.english().endswith(" of") for c in node.children)
    return (
        ACCUSATIVE if is_object or node.marker is not None or style is Style.OBJECT else NOMINATIVE
    )
