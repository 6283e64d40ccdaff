"""Whether a sentence speaks to someone in the third person, as with *usted*."""

from typing import Final

from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.pronouns import is_person
from ghmt_dist.tree import Node, Number, Pos, Relation, Role, Tense

_PAST: Final = (Tense.PAST, Tense.IMPERFECT)
_TELLING: Final = ("speech", "object_infinitive", "mandative", "courteous")


class Address:
    """What one sentence shows of its speaker and its hearer."""

    def __init__(self, roots: list[Node], english: English) -> None:
        self._english = english
        #: It has a polite pronoun, a polite order or a vocative.
        self.polite = False
        #: The speaker does something, now, to a dative that could be the hearer: *le ruego*.
        self.performs = False
        self.names_person = False
        self.names_speaker = False
        for root in roots:
            self._visit(root, False)

    def _visit(self, node: Node, speaker_acts: bool) -> None:
        if node.relation is Relation.VOCATIVE:
            self.polite = self.polite or node.pos is Pos.NOUN
            return
        if node.pos is Pos.ADVERB and "I" in node.english().split(" "):
            self.names_speaker = True  # *if I were you*
        elif node.pos is Pos.PRONOUN and node.person == 1:
            self.names_speaker = self.names_speaker or node.number is Number.SINGULAR
        elif node.pos is Pos.PRONOUN and node.person == 3 and node.glosses:
            self.polite = self.polite or node.english() == "you"
            may_be_you = node.role is Role.PERSONAL and node.glosses[-1].text == "you"
            self.performs = self.performs or (
                may_be_you and speaker_acts and node.english() != "it"
            )
        elif node.is_finite():
            self.polite = self.polite or (node.tense is Tense.IMPERATIVE and node.person == 3)
            speaker_acts = node.person == 1 and node.tense not in _PAST and self._performs(node)
        elif not self.names_person and (node.pos is Pos.NOUN or node.pos is Pos.NAME):
            self.names_person = is_person(node, self._english) and not _is_owned(node)
        for child in node.children:
            self._visit(child, speaker_acts)

    def _performs(self, verb: Node) -> bool:
        """Whether a first person's verb asks or tells something, or speaks for a firm."""
        tells = not self._english.classes(verb).isdisjoint(_TELLING)
        return tells or verb.question or verb.number is Number.PLURAL


def _is_owned(noun: Node) -> bool:
    return any(child.role is Role.POSSESSIVE and len(child.glosses) > 1 for child in noun.children)
