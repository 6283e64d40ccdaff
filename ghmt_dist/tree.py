"""The syntactic dependency tree that every stage reads (the thesis's Table 4.1).

Function words that English would choose anew, such as articles, tense auxiliaries and negation,
are features here. Prepositions and subordinators are markers on the phrase that they introduce.
"""

from enum import StrEnum
from typing import Final

from ghmt_dist.values import Value


class Pos(StrEnum):
    """Parts of speech, under the names that dictionaries give them."""

    NOUN = "N"
    NAME = "PN"
    PRONOUN = "PRO"
    VERB = "V"
    AUXILIARY = "AUX"
    ADJECTIVE = "AJ"
    ADVERB = "AV"
    DETERMINER = "D"
    NUMBER = "NUM"
    PREPOSITION = "P"
    SUBORDINATOR = "C"
    COORDINATOR = "CC"
    INTERJECTION = "I"
    PUNCTUATION = "PX"
    OPAQUE = "X"  # copied to the output as it stands


class Relation(StrEnum):
    ROOT = "root"
    SUBJECT = "subj"
    OBJECT = "obj"  # a direct object: a noun phrase, or a clause in its place
    DATIVE = "obj2"
    PREDICATE = "pred"  # what a copula or a verb such as *become* says of its subject
    MODIFIER = "mod"  # with a marker, a prepositional phrase or an adverbial clause
    DETERMINER = "det"
    RELATIVE = "rel"  # a relative clause, which holds its own relative pronoun
    APPOSITION = "appos"  # also the further words of a name
    VOCATIVE = "voc"
    CONJUNCT = "conj"
    COORDINATOR = "cc"
    PUNCTUATION = "punct"


class Number(StrEnum):
    NONE = ""
    SINGULAR = "sg"
    PLURAL = "pl"


class Gender(StrEnum):
    NONE = ""
    MASCULINE = "m"
    FEMININE = "f"
    NEUTER = "n"


class Tense(StrEnum):
    """A verb's form: the finite ones first."""

    NONE = ""
    PRESENT = "present"
    PAST = "past"
    IMPERFECT = "imperfect"
    FUTURE = "future"
    CONDITIONAL = "conditional"
    IMPERATIVE = "imperative"
    INFINITIVE = "infinitive"
    GERUND = "gerund"
    PARTICIPLE = "participle"


class Article(StrEnum):
    NONE = ""
    DEFINITE = "definite"
    INDEFINITE = "indefinite"


class Degree(StrEnum):
    NONE = ""
    COMPARATIVE = "comparative"
    SUPERLATIVE = "superlative"
    INTENSIVE = "intensive"  # *facilísimo* 'very easy'


class Role(StrEnum):
    """What kind of pronoun or determiner a node is, when English must choose the word itself."""

    NONE = ""
    PERSONAL = "personal"
    POSSESSIVE = "possessive"
    REFLEXIVE = "reflexive"
    RELATIVE = "relative"
    INTERROGATIVE = "interrogative"


class Unmarked(StrEnum):
    """What English shows on a word, and a source language may not."""

    DEFINITE = "definite"
    INDEFINITE = "indefinite"
    NUMBER = "number"
    TENSE = "tense"


#: Named feature values. The ranker's score is their weighted sum.
Features = tuple[tuple[str, float], ...]


# Most nodes have none of these, and share the empty lists. They are replaced, never changed.
_NO_GLOSSES: Final[list["Gloss"]] = []
_NO_VARIANTS: Final[list["Node"]] = []
_UNSCORED: Final[list["Affinity"]] = []


class Sense:
    """A dictionary entry, with the conditions under which it applies."""

    def __init__(self, key: str, pos: Pos, english: str) -> None:
        #: The lemma and its conditions, as the dictionary writes them: `acabar+de+inf`.
        self.key: Final = key
        self.pos: Final = pos
        self.english: Final = english
        #: The glosses of the user's dictionary. If only that has the entry, `english` is empty.
        self.added = ""
        self.reflexive = False
        self.preposition = ""
        self.context = ""


class Note:
    """What a stage has worked out about a gloss, kept on it for as long as it lives.

    Translators share a few glosses and not their packs, so a stage trusts only its own notes.
    """

    def __init__(self, author: object) -> None:
        self.author: Final = author


class Gloss:
    """One English word or expression for a source word. Sentences share it: only notes change."""

    def __init__(self, text: str, pos: Pos, features: Features = ()) -> None:
        #: The lemma, with spaces between the words of an expression.
        self.text: Final = text
        self.pos: Final = pos
        self.features: Final = features
        self.grammar: Note | None = None
        self.government: Note | None = None
        self.bigrams: Note | None = None
        self.context: Note | None = None

    def prior(self, weights: dict[str, float]) -> float:
        """The weighted sum of its features."""
        prior = 0.0
        for name, value in self.features:
            prior += weights[name] * value
        return prior

    def __repr__(self) -> str:
        return f"{self.text}::{self.pos}"


class Affinity:
    """How well a gloss suits the words around it: the features that pruning gives the ranker."""

    def __init__(self, structural: float, context: float = 0.0, noun: bool = False) -> None:
        self.structural: Final = structural
        self.context: Final = context
        self.noun: Final = noun


NO_AFFINITY: Final = Affinity(0.0)


class Node:
    def __init__(self, word: str, lemma: str, pos: Pos, position: int) -> None:
        self.word = word
        self.lemma = lemma
        self.pos = pos
        #: The entry that the word's context calls for, in place of its lemma's plain one.
        self.sense: Sense | None = None
        #: What the word stands for, if the dictionary is not to gloss it.
        self.value: Value | None = None
        #: The word's place in the source. A word that the source lacks takes a neighbour's.
        self.position = position
        #: The place of the first function word that became one of this node's features.
        self.start = position
        #: The source's grammar put it where it stands, as in a German middle field. Its place says
        #: nothing, so English places it by its relation alone.
        self.unordered = False
        self.relation = Relation.MODIFIER
        #: The preposition or subordinator that introduces this phrase.
        self.marker: Node | None = None
        #: The marker is that of the phrase with which this one is coordinated.
        self.repeats_marker = False
        #: In source order.
        self.children: list[Node] = []
        #: Likeliest first. Empty for a pronoun that English builds from features.
        self.glosses: list[Gloss] = _NO_GLOSSES
        #: One for each gloss, or none if the tree was not pruned.
        self.affinities: list[Affinity] = _UNSCORED
        #: The user's glossary chose the gloss, so no variant may replace it.
        self.fixed = False

        self.person = 0
        self.number = Number.NONE
        self.gender = Gender.NONE
        self.article = Article.NONE
        self.degree = Degree.NONE
        #: The phrase is part of a clause that tells of one occasion, and so is seldom generic.
        self.episodic = False
        self.role = Role.NONE
        #: A pronoun that stands for a subject which the source left to the verb's ending.
        self.implied = False
        #: An implied subject that is also that of the verb with which its own is coordinated.
        self.shared = False
        #: Its form and its place would suit both the subject and the object of its verb.
        self.two_roles = False
        #: What its language does not show, and English must choose: see `Unmarked`.
        self.unmarked: tuple[Unmarked, ...] = ()

        self.tense = Tense.NONE
        #: Another tense that the same form may be: *compramos* is present and past.
        self.other_tense = Tense.NONE
        self.subjunctive = False
        self.perfect = False
        self.progressive = False
        self.passive = False
        self.negated = False
        self.question = False
        #: The verb has a reflexive clitic that no dictionary entry accounts for.
        self.reflexive = False
        #: Its reflexive clitic stands for people in general: *se vive bien*.
        self.impersonal = False
        #: The pronoun for a verb's understood subject, or for what its relative subject stands for.
        self.controller = ""
        #: The transitive entry, if a pronominal one was taken for what may be a passive.
        self.passive_sense: Sense | None = None
        self.passive_glosses: list[Gloss] = _NO_GLOSSES
        #: A verb glossed as English auxiliaries (*must*, *have to*) that governs this one.
        self.modal: Node | None = None

        #: Other ways to say this subtree, which share its unchanged children. When there are
        #: any, they stand in for this node, so the original is among them if it is retained.
        self.variants: list[Node] = _NO_VARIANTS
        #: What choosing this node adds to a path's features, such as the operations that made it.
        self.features: Features = ()
        #: The positions of other source words that an operation has made this node say.
        self.absorbed: tuple[int, ...] = ()

    def copy(self) -> "Node":
        """A node with the same dependents and no variants, to be changed into a variant."""
        twin = Node(self.word, self.lemma, self.pos, self.position)
        twin.sense = self.sense
        twin.value = self.value
        twin.unordered = self.unordered
        twin.relation = self.relation
        twin.marker = self.marker
        twin.repeats_marker = self.repeats_marker
        twin.children = self.children.copy()
        twin.glosses = self.glosses
        twin.affinities = self.affinities
        twin.fixed = self.fixed
        twin.start = self.start
        twin.person = self.person
        twin.number = self.number
        twin.gender = self.gender
        twin.article = self.article
        twin.episodic = self.episodic
        twin.role = self.role
        twin.implied = self.implied
        twin.shared = self.shared
        twin.unmarked = self.unmarked
        twin.tense = self.tense
        twin.subjunctive = self.subjunctive
        twin.perfect = self.perfect
        twin.progressive = self.progressive
        twin.passive = self.passive
        twin.negated = self.negated
        twin.question = self.question
        twin.reflexive = self.reflexive
        twin.controller = self.controller
        twin.passive_glosses = self.passive_glosses
        twin.modal = self.modal
        twin.features = self.features
        twin.absorbed = self.absorbed
        return twin

    def variant(self, feature: str) -> "Node":
        """A copy whose choice counts a ranker feature."""
        twin = self.copy()
        twin.features = (*self.features, (feature, 1.0))
        return twin

    def replace(self, child: "Node", other: "Node") -> None:
        self.children[self.children.index(child)] = other

    def with_glosses(self, kept: list[bool]) -> "Node":
        """A copy with only some of the glosses."""
        twin = self.copy()
        twin.glosses = [gloss for index, gloss in enumerate(self.glosses) if kept[index]]
        twin.affinities = [score for index, score in enumerate(self.affinities) if kept[index]]
        return twin

    def child(self, relation: Relation) -> "Node | None":
        for child in self.children:
            if child.relation is relation:
                return child
        return None

    def adopt(self, child: "Node", relation: Relation) -> None:
        """Make `child` a dependent, keeping the dependents in source order."""
        child.relation = relation
        index = len(self.children)
        while index and self.children[index - 1].position > child.position:
            index -= 1
        self.children.insert(index, child)

    def absorb(self, other: "Node | None") -> None:
        """Say another word too, and its marker. Its dependents need places of their own."""
        if other is not None:
            self.absorbed = (*self.absorbed, other.position, *other.absorbed)
            self.absorb(other.marker)

    def entry(self) -> str:
        """The key of its dictionary entry, by which a language's facts may name it."""
        return self.lemma if self.sense is None else self.sense.key

    def precedes(self, head: "Node") -> bool:
        """Whether the writer put it before its head."""
        return self.position < head.position and not self.unordered

    def follows(self, head: "Node") -> bool:
        return self.position > head.position or self.unordered

    def is_finite(self) -> bool:
        tense = self.tense
        return self.pos is Pos.VERB and not (
            tense is Tense.INFINITIVE or tense is Tense.GERUND or tense is Tense.PARTICIPLE
        )

    def is_nominal(self) -> bool:
        pos = self.pos
        return pos is Pos.NOUN or pos is Pos.NAME or pos is Pos.PRONOUN

    def english(self) -> str:
        """The likeliest gloss."""
        return self.glosses[0].text if self.glosses else ""

    def __repr__(self) -> str:
        return f"<{self.relation} {self.word} {self.pos}>"
