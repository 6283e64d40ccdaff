"""Choose pronouns by their antecedents: dropped subjects, *his/her/its/their*, *who/which*."""

from typing import Final

from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.pronouns import POSSESSIVE, in_case, is_person, pronoun_for
from ghmt_dist.tree import Gloss, Node, Number, Pos, Relation, Role, Tense

_SPEAKERS: Final = {(1, False): "I", (1, True): "we", (2, False): "you", (2, True): "you"}
_PAST: Final = (Tense.PAST, Tense.IMPERFECT)
_SINGULARS: Final = ("it", "he", "she")
#: Tenses in which the source may spell the first person as it does the third, and English too.
_SAME_FOR_FIRST: Final = (Tense.IMPERFECT, Tense.CONDITIONAL)


class Antecedents:
    def __init__(self, english: English) -> None:
        self._english: Final = english
        self._choices: Final[dict[str, list[Gloss]]] = {}
        #: The pronoun for the latest singular subject of the third person, if there was one.
        self._topic = ""
        self._speaker_seen = False
        #: The text is an item of a list, such as a paragraph of a resolution.
        self._is_list_item = False

    def resolve(self, roots: list[Node]) -> None:
        self._topic, self._speaker_seen = "", False
        self._is_list_item = bool(roots) and roots[-1].word in (";", ",")
        self._is_list_item = self._is_list_item or (len(roots) > 2 and roots[0].pos is Pos.NUMBER)
        for root in roots:
            self._visit(root, "")

    def _visit(self, node: Node, owner: str) -> None:
        """`owner` is the pronoun for whoever a possessive here most likely refers to."""
        if node.role is Role.POSSESSIVE:
            self._possessive(node, owner)
        elif node.pos is Pos.PRONOUN and node.person == 1 and node.number is Number.SINGULAR:
            self._speaker_seen = True
        if not node.children:
            return
        subject = node.child(Relation.SUBJECT) if node.pos is Pos.VERB else None
        own = owner if subject is None else self._subject(subject, node, owner)
        if node.tense is Tense.IMPERATIVE and node.person == 3:
            own = "you"  # a polite order
        if node.is_finite():
            node.episodic = node.progressive or node.perfect or node.tense in _PAST
        after_comma = False
        for child in node.children:
            child.episodic = node.episodic
            relation = child.relation
            if relation is Relation.RELATIVE:
                self._relative(child, node, after_comma)
                self._visit(child, pronoun_for(node, self._english) if node.is_nominal() else own)
            elif relation is Relation.CONJUNCT and node.is_nominal():
                self._visit(child, pronoun_for(node, self._english))
            else:
                self._visit(child, owner if child is subject else own)
            after_comma = child.pos is Pos.PUNCTUATION

    def _subject(self, subject: Node, verb: Node, owner: str) -> str:
        """Give a dropped subject its pronouns, and return the pronoun for any subject."""
        if subject.role is Role.RELATIVE or subject.pos is Pos.VERB:
            return owner
        if subject.implied:
            subject.glosses = self._dropped(subject, verb)
        pronoun = pronoun_for(subject, self._english)
        if pronoun in _SINGULARS and not (subject.implied and pronoun == "it"):
            self._topic = pronoun
        return pronoun if pronoun in _SINGULARS or pronoun == "they" else owner

    def _dropped(self, subject: Node, verb: Node) -> list[Gloss]:
        plural = subject.number is Number.PLURAL
        if subject.person != 3:
            return self._ranked(_SPEAKERS[subject.person, plural], "", "")
        if plural:
            return self._ranked(
                "they", "you", "polite_pronoun" if verb.question else "unlikely_pronoun"
            )
        complement = verb.child(Relation.OBJECT)
        if complement is not None and complement.passive and complement.reflexive:
            return self._ranked("it", "", "")
        classes = self._english.classes(verb)
        is_state = "be" in classes or "linking" in classes or verb.passive
        if verb.passive and verb.reflexive:
            return self._ranked("it", "he", "unlikely_pronoun")
        if verb.question and not is_state and not self._topic:
            return self._ranked("you", "", "")
        if self._is_list_item and verb.relation is Relation.ROOT and verb.tense is Tense.PRESENT:
            subject.shared = True
        others = "it he she I" if verb.tense in _SAME_FOR_FIRST else "it he she"
        if verb.tense in _SAME_FOR_FIRST and self._speaker_seen and not self._topic:
            return self._ranked("I", others, "guessed_pronoun")
        if self._topic and not is_state:
            return self._ranked(self._topic, others, "unlikely_pronoun")
        if not is_state and verb.relation is not Relation.ROOT and "speech" not in classes:
            return self._ranked("it", others, "inner_pronoun")
        guess = "it" if is_state else "he"
        return self._ranked(guess, others, "state_pronoun" if is_state else "guessed_pronoun")

    def _possessive(self, node: Node, owner: str) -> None:
        texts = [gloss.text for gloss in node.glosses]
        owner = owner or self._topic
        likeliest = in_case(owner, POSSESSIVE) if owner else ""
        if len(texts) > 1 and likeliest in texts:
            node.glosses = self._ranked(likeliest, " ".join(texts), "unlikely_possessive")

    def _relative(self, clause: Node, antecedent: Node, after_comma: bool) -> None:
        for child in clause.children:
            if child.role is Role.RELATIVE and child.pos is Pos.PRONOUN and not child.fixed:
                if child.english() == "what" and not after_comma:
                    return
                person = is_person(antecedent, self._english) and child.english() != "what"
                if child.marker is not None:
                    first, others = ("whom", "which") if person else ("which", "whom")
                elif person:
                    first, others = "who", "which" if after_comma else "that"
                else:
                    first, others = ("which", "who") if after_comma else ("that", "which who")
                child.glosses = self._ranked(first, others, "unlikely_relative")
                return

    def _ranked(self, first: str, others: str, feature: str) -> list[Gloss]:
        key = f"{first} {others} {feature}"
        if key not in self._choices:
            # An antecedent that is known to be a woman is better evidence than any other.
            feature = "pronoun_not_feminine" if first in ("she", "her") else feature
            rest = [text for text in others.split() if text != first]
            self._choices[key] = [Gloss(first, Pos.PRONOUN)] + [
                Gloss(text, Pos.PRONOUN, ((feature, 1.0), *_own_feature(text))) for text in rest
            ]
        return self._choices[key]


def _own_feature(pronoun: str) -> list[tuple[str, float]]:
    """The language model likes these far more often than the source means them."""
    return [("participant_pronoun", 1.0)] if pronoun in ("I", "you", "your") else []
