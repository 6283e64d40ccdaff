"""Choose pronouns by their antecedents: dropped subjects, *his/her/its/their*, *who/which*.

One referent keeps one pronoun through a row.
"""

from typing import Final

from ghmt_dist.generation.address import Address
from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.pronouns import POSSESSIVE, in_case, is_person, pronoun_for
from ghmt_dist.tree import Gender, Gloss, Node, Number, Pos, Relation, Role, Tense

_SPEAKERS: Final = {(1, False): "I", (1, True): "we", (2, False): "you", (2, True): "you"}
_PAST: Final = (Tense.PAST, Tense.IMPERFECT)
_SINGULARS: Final = ("it", "he", "she")
#: Tenses in which the source may spell the first person as it does the third, and English too.
_SAME_FOR_FIRST: Final = (Tense.IMPERFECT, Tense.CONDITIONAL)
#: The pronoun and the possessive of the other sex.
_OTHER_SEX: Final = {"he": ("she", "her"), "she": ("he", "his")}


class _Referent:
    """One person or thing of the third person."""

    def __init__(self, pronoun: str, gender: Gender, is_known: bool) -> None:
        self.pronoun = pronoun
        #: The source's, which an adjective that is said of it shows too.
        self.gender = gender
        #: A noun has named it. Otherwise its pronoun is a guess.
        self.is_known = is_known
        #: The pronouns that stand for it.
        self.mentions: Final[list[Node]] = []

    def fits(self, gender: Gender, is_human: bool) -> bool:
        agrees = not gender or not self.gender or gender is self.gender
        return agrees and not (is_human and self.pronoun == "it")


class Antecedents:
    def __init__(self, english: English) -> None:
        self._english: Final = english
        self._choices: Final[dict[str, list[Gloss]]] = {}
        #: The latest singular subject of the third person, and the singular people named so far.
        self._topic: _Referent | None = None
        self._people: Final[list[_Referent]] = []
        self._speaker_seen = False
        #: The hearer is addressed in the third person.
        self._polite = False
        #: The topic is the subject of a clause of this sentence.
        self._topic_is_fresh = False
        #: The text is an item of a list, such as a paragraph of a resolution.
        self._is_list_item = False

    def start_row(self) -> None:
        self._topic, self._speaker_seen, self._polite = None, False, False
        self._people.clear()

    def resolve(self, roots: list[Node]) -> None:
        """Choose the pronouns of the row's next sentence."""
        self._is_list_item = bool(roots) and roots[-1].word in (";", ",")
        self._is_list_item = self._is_list_item or (len(roots) > 2 and roots[0].pos is Pos.NUMBER)
        address = Address(roots, self._english)
        self._speaker_seen = self._speaker_seen or address.names_speaker
        to_hearer = address.performs and not address.names_person and not self._people
        self._polite = self._polite or address.polite or to_hearer
        self._topic_is_fresh = False
        for root in roots:
            self._visit(root, "")

    def _visit(self, node: Node, owner: str) -> None:
        """`owner` is the pronoun for whoever a possessive here most likely refers to."""
        if node.role is Role.POSSESSIVE:
            self._possessive(node, owner)
        elif node.role is Role.PERSONAL and node.person == 3 and not node.implied:
            self._clitic(node, owner)
        elif node.relation is not Relation.SUBJECT and node.relation is not Relation.VOCATIVE:
            self._note_person(node)
        if node.pos is Pos.VERB:
            node.controller = node.controller or owner
        if not node.children:
            return
        if node.relation is Relation.VOCATIVE:
            known = len(self._people)
            for child in node.children:
                self._visit(child, owner)
            del self._people[known:]  # the hearer's name is no antecedent
            return
        subject = node.child(Relation.SUBJECT) if node.pos is Pos.VERB else None
        if node.is_finite():
            node.episodic = node.progressive or node.perfect or node.tense in _PAST
        # A dropped subject may be that of an earlier clause: *cuando Ana llegó, sonrió*.
        waits = subject is not None and subject.implied
        own = owner
        if subject is not None and not waits:
            subject.episodic = node.episodic
            subject.controller = "you" if subject.tense is Tense.INFINITIVE else ""
            self._visit(subject, owner)
            own = self._subject(subject, node, owner)
        if node.tense is Tense.IMPERATIVE and node.person == 3:
            own = "you"  # a polite order
        after_comma = False
        for child in node.children:
            if waits and subject is not None and not _may_come_first(child, node):
                own, waits = self._subject(subject, node, owner), False
            child.episodic = node.episodic
            relation = child.relation
            if child.tense is Tense.INFINITIVE and self._is_for_anyone(child, node, own):
                child.controller = "you"
            if node.tense is Tense.IMPERATIVE and child.position > node.position:
                self._topic_is_fresh = False  # the hearer is the latest subject
            if relation is Relation.RELATIVE:
                self._relative(child, node, after_comma)
                topic = self._topic
                self._visit(child, pronoun_for(node, self._english) if node.is_nominal() else own)
                self._topic = topic or self._topic
            elif relation is Relation.CONJUNCT and node.is_nominal():
                self._visit(child, pronoun_for(node, self._english))
            elif child is not subject:
                topic, polite = self._topic, self._polite
                if node.tense is Tense.IMPERATIVE and relation is Relation.OBJECT:
                    # *Deje que se enfríe*: what the hearer is to allow or want, another does.
                    self._polite = polite and not (child.is_finite() and child.subjunctive)
                is_clitic = child.role is Role.PERSONAL and node.is_finite() and node.person == 1
                self._visit(child, "" if is_clitic else own)
                self._polite = self._polite or polite
                if child.relation is Relation.DETERMINER and child.role is Role.POSSESSIVE:
                    self._give_human_owner(child, node)
                # After an inner clause, the text is again about the outer one's subject.
                if subject is not None and not waits and relation is not Relation.CONJUNCT:
                    self._topic = topic if own in _SINGULARS else self._topic
            after_comma = child.pos is Pos.PUNCTUATION

    def _is_for_anyone(self, infinitive: Node, verb: Node, subject: str) -> bool:
        """*It is necessary to wash your hands*: the verb's own subject stands for nobody."""
        doer = verb.child(Relation.SUBJECT)
        is_empty = doer is not None and doer.implied and subject == "it"
        if not is_empty or infinitive.marker is not None:
            return False
        has_doer = any(child.is_nominal() and child.follows(verb) for child in verb.children)
        return not has_doer and "be" in self._english.classes(verb)

    def _note_person(self, node: Node) -> None:
        is_noun = node.pos is Pos.NOUN or node.pos is Pos.NAME
        if is_noun and node.relation is not Relation.PREDICATE and is_person(node, self._english):
            pronoun = pronoun_for(node, self._english)
            if pronoun in _OTHER_SEX:
                self._people.append(_Referent(pronoun, _gender_of(pronoun, node), True))

    def _subject(self, subject: Node, verb: Node, owner: str) -> str:
        """Give a dropped subject its pronouns, and return the pronoun for any subject."""
        if subject.role is Role.RELATIVE or subject.pos is Pos.VERB:
            return owner
        if subject.implied:
            subject.glosses = self._dropped(subject, verb)
        pronoun = pronoun_for(subject, self._english)
        if pronoun == "you" and verb.person == 3:
            return pronoun
        if pronoun in _SINGULARS and not subject.implied:
            if (
                pronoun == "he"
                and subject.pos is not Pos.PRONOUN
                and _shown_gender(verb) is Gender.FEMININE
            ):
                pronoun = "he" if "male" in self._english.classes(subject) else "she"
            self._topic = _Referent(pronoun, _gender_of(pronoun, subject), True)
            self._topic_is_fresh = True
            if pronoun != "it":
                self._people.append(self._topic)
        return pronoun if pronoun in _SINGULARS or pronoun == "they" else owner

    def _dropped(self, subject: Node, verb: Node) -> list[Gloss]:
        plural = subject.number is Number.PLURAL
        if subject.person != 3:
            return self._ranked(_SPEAKERS[subject.person, plural], "", "")
        if plural:
            return self._ranked(
                "they", "you", "polite_pronoun" if verb.question else "unlikely_pronoun"
            )
        if verb.impersonal:
            return self._ranked(
                "they" if verb.tense is Tense.PAST else "you", "people", "guessed_pronoun"
            )
        complement = verb.child(Relation.OBJECT)
        is_passive = complement is not None and complement.passive and complement.reflexive
        if is_passive or "weather" in self._english.classes(verb):
            return self._ranked("it", "", "")
        if verb.passive and verb.reflexive:
            return self._ranked("it", "he", "unlikely_pronoun")
        if self._is_list_item and verb.relation is Relation.ROOT and verb.tense is Tense.PRESENT:
            subject.shared = True
        return self._dropped_singular(subject, verb)

    def _dropped_singular(self, subject: Node, verb: Node) -> list[Gloss]:
        classes, topic = self._english.classes(verb), self._topic
        is_human, gender = self._is_said_of_people(verb), _shown_gender(verb)
        links = "linking" in classes and verb.child(Relation.OBJECT) is None
        is_state = ("be" in classes or links or verb.passive) and not is_human
        is_free = not is_state and not self._topic_is_fresh
        if is_free and "existential" not in classes:
            direct = verb.child(Relation.OBJECT)
            is_pronominal = verb.reflexive or (verb.sense is not None and verb.sense.reflexive)
            acts = is_human or is_pronominal or direct is not None or verb.relation is Relation.ROOT
            acts = acts and "of_things" not in self._english.classes(direct or verb) | classes
            if (self._polite and acts) or (verb.question and topic is None):
                self._polite = True
                return self._ranked("you", "", "")
        same_for_first = verb.tense in _SAME_FOR_FIRST
        others = "it he she I" if same_for_first else "it he she"
        describes = is_state and verb.child(Relation.PREDICATE) is not None
        wishes = verb.subjunctive and verb.marker is None and "stative" in classes  # *quisiera*
        if same_for_first and (self._speaker_seen or wishes) and topic is None and not describes:
            return self._ranked("I", others, "guessed_pronoun")
        referent = self._referent(gender, is_human, is_state)
        if referent is not None:
            is_near = self._topic_is_fresh and "speech" not in classes
            if is_human and not referent.is_known and gender is Gender.FEMININE:
                self._revise(referent, "she")
            if is_human:
                others = "he she I" if same_for_first else ""
            feature = "pronoun_not_subject" if is_near else "unlikely_pronoun"
            return self._mention(referent, subject, referent.pronoun, others, feature)
        if is_state:
            return self._ranked("it", others, "state_pronoun")
        if not is_human and verb.relation is not Relation.ROOT and "speech" not in classes:
            return self._ranked("it", others, "inner_pronoun")
        guess = "she" if is_human and gender is Gender.FEMININE else "he"
        self._topic = _Referent(
            guess, gender if is_human else Gender.NONE, is_human and bool(gender)
        )
        if is_human:
            others = ("" if gender else "she") + (" I" if same_for_first else "")
        return self._mention(self._topic, subject, guess, others, "guessed_pronoun")

    def _referent(self, gender: Gender, is_human: bool, is_state: bool) -> _Referent | None:
        topic = self._topic
        if is_state:
            # A masculine adjective may be said of nothing at all: *es necesario*.
            agrees = topic is not None and topic.gender is gender and gender is Gender.FEMININE
            return topic if agrees else None
        if topic is not None and topic.fits(gender, is_human):
            return topic
        fitting = [person for person in self._people if person.fits(gender, True)]
        return fitting[-1] if is_human and fitting else None

    def _is_said_of_people(self, verb: Node) -> bool:
        predicate, english = verb.child(Relation.PREDICATE), self._english
        if predicate is None:
            return "of_people" in english.classes(verb)
        is_person_noun = (
            predicate.pos is Pos.NOUN
            and predicate.article != "definite"
            and is_person(predicate, english)
        )
        return predicate.marker is None and (
            is_person_noun or "of_people" in english.classes(predicate)
        )

    def _mention(
        self, referent: _Referent, node: Node, first: str, others: str, feature: str
    ) -> list[Gloss]:
        """A pronoun's choices. Only a referent's sole mention may be of either sex."""
        barred = _OTHER_SEX.get(referent.pronoun, ("", ""))
        if referent.mentions or (referent.is_known and referent.gender):
            others = " ".join([text for text in others.split() if text not in barred])
            for earlier in referent.mentions[:1]:
                earlier.glosses = [gloss for gloss in earlier.glosses if gloss.text not in barred]
        referent.mentions.append(node)
        return self._ranked(first, others, feature)

    def _revise(self, referent: _Referent, pronoun: str) -> None:
        """A later word has shown who was meant."""
        referent.pronoun, referent.is_known = pronoun, True
        for node in referent.mentions:
            text = in_case(pronoun, POSSESSIVE) if node.role is Role.POSSESSIVE else pronoun
            node.glosses = self._ranked(text, "", "")

    def _clitic(self, node: Node, subject: str) -> None:
        """An object pronoun is the latest person who is not the subject, or else the hearer."""
        texts = [gloss.text for gloss in node.glosses]
        is_personal = len(texts) > 1 and (texts[0] != "it" or node.relation is Relation.DATIVE)
        people = [p for p in self._people if p is not self._topic and p.pronoun in texts]
        people = people or [p for p in self._people if p.pronoun in texts]
        if self._polite and is_personal and "you" in texts and not people and subject != "you":
            node.glosses = self._ranked("you", "", "")
        elif (
            people
            and len(texts) > 1
            and (is_personal or (people[-1].pronoun == "she" and people[-1] is not self._topic))
        ):
            others = "" if is_personal else "it"
            node.glosses = self._ranked(people[-1].pronoun, others, "unlikely_pronoun")

    def _possessive(self, node: Node, owner: str) -> None:
        texts, topic = [gloss.text for gloss in node.glosses], self._topic
        if len(texts) < 2:
            return
        if not owner and self._polite and not self._topic_is_fresh:
            owner = "you"
        owner = owner or (
            topic.pronoun if topic else self._people[-1].pronoun if self._people else ""
        )
        likeliest = in_case(owner, POSSESSIVE) if owner else ""
        if likeliest not in texts:
            return
        if topic is not None and topic.pronoun == owner:
            node.glosses = self._mention(
                topic, node, likeliest, " ".join(texts), "unlikely_possessive"
            )
        else:
            others = "" if owner == "you" else " ".join(texts)
            node.glosses = self._ranked(likeliest, others, "unlikely_possessive")

    def _give_human_owner(self, possessive: Node, noun: Node) -> None:
        """Only people have sisters and passwords. If no one was named, it is the reader."""
        classes = self._english.classes(noun)
        is_belonging = "belonging" in classes
        if not (is_belonging or "kin" in classes) or possessive.english() != "its":
            return
        if is_belonging and not self._people:
            possessive.glosses = self._ranked("your", "", "")
        else:
            possessive.glosses = possessive.glosses[1:] or possessive.glosses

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


def _may_come_first(child: Node, verb: Node) -> bool:
    """Whether a dependent is an opening clause, which may name the verb's dropped subject."""
    is_clause = child.is_finite() and child.relation is Relation.MODIFIER and child.precedes(verb)
    return is_clause or child.pos is Pos.PUNCTUATION or child.pos is Pos.COORDINATOR


def _gender_of(pronoun: str, noun: Node) -> Gender:
    """A name's gender is known only if it is a woman's."""
    if pronoun == "she":
        return Gender.FEMININE
    return Gender.NONE if noun.pos is Pos.NAME else noun.gender


def _shown_gender(verb: Node) -> Gender:
    """The gender of the subject, as a predicate or a passive participle shows it."""
    predicate = verb.child(Relation.PREDICATE)
    if predicate is not None:
        agrees = predicate.pos is Pos.ADJECTIVE or predicate.tense is Tense.PARTICIPLE
        shows = agrees or (predicate.pos is Pos.NOUN and not predicate.article)
        return predicate.gender if shows and predicate.marker is None else Gender.NONE
    return verb.gender if verb.passive else Gender.NONE
