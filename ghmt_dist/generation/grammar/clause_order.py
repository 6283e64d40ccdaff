"""Sort a verb's dependents into the places of an English clause.

The source's order stands wherever English allows it, so a wrong parse does little harm.
"""

from typing import Final

from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.builder import word_count
from ghmt_dist.generation.grammar.order import sides
from ghmt_dist.tree import Node, Pos, Relation, Role

#: An object goes before a phrase that the source put first, unless it is this much longer.
_HEAVIER: Final = 4


class Places:
    def __init__(self, verb: Node, english: English) -> None:
        #: What comes before the verb group. The subject is here only if it is to stay in place.
        self.front: Final[list[Node]] = []
        self.subject: Node | None = None
        self.adverbs: Final[list[Node]] = []
        self.dative: Node | None = None
        #: The object or predicate that follows the verb directly.
        self.complement: Node | None = None
        self.back: Final[list[Node]] = []

        before, after = sides(verb)
        children = before + after
        moved: list[Node] = []
        for index in range(len(children)):
            child = children[index]
            relation = child.relation
            early = index < len(before)
            if relation is Relation.SUBJECT and self.subject is None:
                self.subject = child
                if early and not child.implied:
                    self.front.append(child)
            elif early and (is_wh(child) or child.is_finite()):
                self.front.append(child)
            elif relation is Relation.DATIVE and self.dative is None:
                self.dative = child
            elif relation is Relation.OBJECT or relation is Relation.PREDICATE:
                if self.complement is None and (early or self._may_pass(child)):
                    self.complement = child
                else:
                    (moved if early else self.back).append(child)
            elif _is_medial(children, index, verb, english):
                self.adverbs.append(child)
            elif early and _is_final_adverb(children, index, verb.start, english):
                moved.append(child)
            else:
                (self.front if early else self.back).append(child)
        self._after_complements(moved)
        back = self.back
        # An object too long to move sends the adverb forward.
        parted = self.complement is None and len(back) > 1 and back[1].relation is Relation.OBJECT
        if parted and back[1].pos is not Pos.VERB and _is_free_adverb(back, 0):
            self.adverbs.append(back.pop(0))

    def _may_pass(self, complement: Node) -> bool:
        """Whether a complement may go before all that stands between it and the verb."""
        if not self.back:
            return True
        if complement.pos is Pos.VERB or any(c.pos is Pos.PUNCTUATION for c in self.back):
            return False
        return word_count(complement) <= _HEAVIER + sum([word_count(child) for child in self.back])

    def _after_complements(self, moved: list[Node]) -> None:
        complements = (Relation.OBJECT, Relation.PREDICATE)
        at = 0
        while at < len(self.back) and self.back[at].relation in complements:
            at += 1
        self.back[at:at] = moved


def is_wh(node: Node) -> bool:
    """Whether a phrase opens with a relative or interrogative word."""
    if node.role is Role.RELATIVE or node.role is Role.INTERROGATIVE:
        return True
    if node.pos is Pos.VERB:
        return False
    return any(child.precedes(node) and is_wh(child) for child in node.children)


def negates(adverb: Node) -> bool:
    """*Not yet* and *not even* need an auxiliary, as *not* does."""
    text = adverb.english()
    return text == "not" or (text.startswith("not ") and text != "not only")


def _is_free_adverb(children: list[Node], index: int) -> bool:
    """An adverb by itself, and not one that punctuation sets off."""
    child = children[index]
    if child.pos is not Pos.ADVERB or child.marker is not None or child.role is not Role.NONE:
        return False
    return child.relation is Relation.MODIFIER and all(
        not c.children and not c.marker for c in child.children
    )


def _is_medial(children: list[Node], index: int, verb: Node, english: English) -> bool:
    if not _is_free_adverb(children, index):
        return False
    adverb = children[index]
    classes = english.classes(adverb)
    if adverb.unordered:
        return (
            "medial" in classes
            or ("degree" in classes and "be" in english.classes(verb))
            or negates(adverb)
            or _is_manner_before_object(children, index, verb)
        )
    low, high = min(adverb.position, verb.position), max(adverb.position, verb.position)
    between = [c for c in children if low < c.position < high and not c.implied]
    if any(c.pos is Pos.PUNCTUATION for c in between):
        return False
    if verb.start < adverb.position < verb.position and "final" not in classes:
        return True
    if negates(adverb) and adverb.position < verb.position and verb.is_finite():
        return all(_is_pronoun_or_adverb(child) for child in between)
    if "medial" in classes:
        inverted = adverb.position > verb.position
        return all(
            _is_pronoun_or_adverb(c) or (inverted and c.relation is Relation.SUBJECT)
            for c in between
        )
    return adverb.follows(verb) and not between and _is_manner_before_object(children, index, verb)


def _is_manner_before_object(children: list[Node], index: int, verb: Node) -> bool:
    """*Firmly supports the law*: nothing may part an English verb from its object."""
    adverb = children[index]
    parts = index + 1 < len(children) and children[index + 1].relation is Relation.OBJECT
    return adverb.english().endswith("ly") and not adverb.children and (parts or verb.passive)


def _is_pronoun_or_adverb(node: Node) -> bool:
    return node.pos is Pos.PRONOUN or node.pos is Pos.ADVERB


def _is_final_adverb(children: list[Node], index: int, start: int, english: English) -> bool:
    """An adverb such as *again* that stands between subject and verb goes after the object."""
    if not _is_free_adverb(children, index) or "final" not in english.classes(children[index]):
        return False
    after_subject = any(c.relation is Relation.SUBJECT for c in children[:index])
    after_subject = after_subject or children[index].position >= start
    set_off = index + 1 < len(children) and children[index + 1].pos is Pos.PUNCTUATION
    return after_subject and not set_off
