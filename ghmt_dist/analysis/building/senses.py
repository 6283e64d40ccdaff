"""Which of a verb's dictionary entries its clause calls for."""

from ghmt_dist.analysis.building.phrases import is_date
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.glossing.dictionary import Lexeme
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Node, Number, Pos, Relation, Role, Sense, Tense
from ghmt_dist.values import Hour


def choose_verb_sense(sentence: Sentence, verb: Node, lexeme: Lexeme, language: Language) -> None:
    """Take the most specific entry that fits, and consume the clitic or preposition it names."""
    for sense in lexeme.senses:
        if sense.pos is not Pos.VERB or (sense.reflexive and not verb.reflexive):
            continue
        if verb.reflexive and not sense.reflexive and sense.context == "adj":
            continue
        if (
            sense.reflexive
            and not (sense.preposition or sense.context)
            and _is_hearsay(verb, language)
        ):
            continue
        if _has_promoted_object(verb, sense):
            verb.sense = sense
            return
        if sense.preposition and not sense.context and _has_complement(verb):
            continue  # the entry would make its phrase a second object
        if sense.preposition or sense.context:
            complement = _complement(verb, sense, language)
            if complement is None:
                continue
            if sense.preposition or sense.context == "ger" or sense.context == "inf":
                if complement.marker is not None:
                    sentence.consume(complement.marker.position, f"a part of {sense.key}")
                complement.marker = None
                _make_object(verb, complement)
            elif sense.context == "adj":
                complement.relation = Relation.PREDICATE
        if sense.reflexive and not (sense.preposition or sense.context) and verb.person == 3:
            verb.passive_sense = lexeme.sense(Pos.VERB, "obj") or lexeme.sense(Pos.VERB, "")
        verb.sense = sense
        verb.reflexive = verb.reflexive and not sense.reflexive
        if sense.key in language.passive_governors:
            for child in verb.children:
                child.passive = child.passive or child.tense is Tense.INFINITIVE
        return


def _is_hearsay(verb: Node, language: Language) -> bool:
    """*Si dice che* 'it is said that': a verb of saying with a clause and no subject."""
    clause = verb.child(Relation.OBJECT)
    if clause is None or clause.marker is None or verb.child(Relation.SUBJECT) is not None:
        return False
    is_statement = clause.marker.lemma in language.complementisers
    return is_statement and verb.person == 3 and verb.lemma in language.recipient_verbs


def _has_promoted_object(verb: Node, sense: Sense) -> bool:
    """A passive fits an entry that asks only for an object, which it has for a subject."""
    if sense.context != "obj" or sense.preposition or sense.reflexive:
        return False
    return verb.passive or verb.reflexive or verb.tense is Tense.PARTICIPLE


def _has_complement(verb: Node) -> bool:
    """Whether a noun, adjective or infinitive just after the verb is its object or predicate."""
    direct = verb.child(Relation.OBJECT) or verb.child(Relation.PREDICATE)
    if direct is None or direct.position != verb.position + 1:
        return False
    if direct.pos is Pos.PRONOUN and not direct.role:
        return direct.relation is Relation.OBJECT  # *no sé nada de ella*
    return direct.pos in (Pos.NOUN, Pos.ADJECTIVE) or direct.tense is Tense.INFINITIVE


def _complement(verb: Node, sense: Sense, language: Language) -> Node | None:
    duration = f"{language.duration_marker}+present"
    lasts = any(c.marker is not None and c.marker.entry() == duration for c in verb.children)
    if sense.context == "time":
        return verb if lasts else None
    for child in verb.children:
        if sense.preposition:
            if _is_governed(child, verb, sense, language):
                return child
        elif sense.context == "adj" and sense.reflexive and _is_bare_noun(child):
            return child
        elif (child.marker is None or sense.context == "clause") and _fits(child, sense.context):
            relation = child.relation
            argument = relation is Relation.OBJECT or relation is Relation.PREDICATE
            adjacent = child.unordered or 0 < child.start - verb.position <= 2
            adjacent = adjacent or (lasts and child.follows(verb))
            adjacent = adjacent and relation is not Relation.CONJUNCT
            if argument or (adjacent and sense.context in ("inf", "ger", "adj")):
                return child
    return None


def _is_governed(child: Node, verb: Node, sense: Sense, language: Language) -> bool:
    """Whether this is the prepositional phrase that the entry names."""
    marker = child.marker
    if marker is None or marker.lemma != sense.preposition or isinstance(child.value, Hour):
        return False
    if (
        is_date(child, language)
        and not sense.context
        and sense.preposition != language.genitive_marker
    ):
        return False  # *entró en 1995* tells when
    asks = any(
        c.role is Role.INTERROGATIVE and c.position == marker.position + 1 for c in child.children
    )
    if asks and child.is_finite():
        return False  # *sé de dónde viene*: the preposition is the question word's
    if marker.sense is not None and marker.sense.context == "second":
        return False  # the end of a range
    # Any phrase may open a verb-second clause, but elsewhere a fronted one is an adjunct.
    if child.precedes(verb) and child.role is Role.NONE and not language.verb_final:
        return False
    if child.relation is Relation.CONJUNCT or child.relation is Relation.APPOSITION:
        return False
    return not sense.context or _fits(child, sense.context)


def _is_bare_noun(child: Node) -> bool:
    """*Hacerse médico*: a noun with no determiner is a predicate, as an adjective is."""
    bare = child.marker is None and not child.article and child.child(Relation.DETERMINER) is None
    is_singular_noun = child.pos is Pos.NOUN and child.number is Number.SINGULAR
    return bare and is_singular_noun and child.relation is Relation.OBJECT


def _fits(child: Node, context: str) -> bool:
    if context == "label":
        return False  # the pass `labels` gives that sense
    if context == "inf":
        return child.tense is Tense.INFINITIVE
    if context == "ger":
        return child.tense is Tense.GERUND
    if context == "adj":
        return child.pos is Pos.ADJECTIVE or child.tense is Tense.PARTICIPLE
    if context == "clause":
        return child.is_finite()
    return child.pos is not Pos.VERB and child.pos is not Pos.ADJECTIVE


def _make_object(verb: Node, complement: Node) -> None:
    other = verb.child(Relation.OBJECT)
    complement.relation = Relation.OBJECT
    if complement.role is Role.RELATIVE and other is not None and other.pos is Pos.NOUN:
        # *Del que deriva el griego*: a verb has one object.
        if verb.child(Relation.SUBJECT) is None and other.number is verb.number:
            other.relation = Relation.SUBJECT
    elif complement.pos is Pos.VERB:
        for child in verb.children:
            if child.relation is Relation.SUBJECT and child is not complement:
                return
        # A parser often hangs the shared subject on the nearer verb.
        subject = complement.child(Relation.SUBJECT)
        if subject is not None and not complement.is_finite():
            complement.children.remove(subject)
            verb.adopt(subject, Relation.SUBJECT)
