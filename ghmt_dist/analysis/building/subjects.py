"""A verb has at most one subject, which agrees with it."""

from typing import Final

from ghmt_dist.analysis.building.mood import is_instruction
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Article, Node, Number, Pos, Relation, Role, Tense

_ENDS_PHRASE: Final = frozenset(
    [Pos.NOUN, Pos.NAME, Pos.ADJECTIVE, Pos.NUMBER, Pos.OPAQUE, Pos.VERB]
)


def find_subject(sentence: Sentence, verb: Node, token: Token, language: Language) -> None:
    """Keep one subject, and one that agrees. If there is none, find it among the others."""
    if language.instruction_verbs and is_instruction(sentence, token, language):
        for child in verb.children:
            if child.relation is Relation.SUBJECT:
                child.relation = Relation.OBJECT
        return
    if _keep_one_subject(verb, language) and not _demote_relative(verb, token):
        return
    if verb.person != 3:
        # *Tienes razón tú* 'you are right': a stressed pronoun that agrees is the subject.
        for child in verb.children if verb.is_finite() else []:
            is_stressed = (
                child.pos is Pos.PRONOUN and child.role is Role.NONE and child.marker is None
            )
            if is_stressed and child.person == verb.person and child.number is verb.number:
                child.relation = Relation.SUBJECT
                break
        return
    # In *me va a gustar la fiesta*, the subject is found here and raised later.
    has_experiencer = (
        verb.lemma in language.dative_verbs and verb.child(Relation.DATIVE) is not None
    )
    if verb.is_finite() or has_experiencer:
        quotes = _borders_quotation(sentence, verb, token)
        subject = _stray_noun(verb, language) or _mistaken_object(
            verb, quotes, has_experiencer, language
        )
        subject = subject or _questioned_predicate(verb)
        if subject is not None:
            subject.relation = Relation.SUBJECT


def _demote_relative(verb: Node, token: Token) -> bool:
    """*El daño que provocan*: a relative with only singulars before it is no plural's subject."""
    relative = verb.child(Relation.SUBJECT)
    if relative is None or relative.role is not Role.RELATIVE or token.relation is not Dep.ACL:
        return False
    if verb.number is not Number.PLURAL or verb.passive or verb.reflexive or "_" in relative.lemma:
        return False
    noun = token.head
    while noun is not None and noun.pos is not Pos.VERB:
        is_series = noun.relation is Dep.CONJ or noun.child(Dep.CONJ) is not None
        has_plural = any(
            c.pos is Pos.NOUN and c.word.number is Number.PLURAL for c in noun.children
        )
        if is_series or has_plural or noun.word.number is not Number.SINGULAR:
            return False
        noun = noun.head
    if verb.child(Relation.OBJECT) is not None or verb.child(Relation.PREDICATE) is not None:
        return False
    relative.relation = Relation.OBJECT
    return True


def _questioned_predicate(verb: Node) -> Node | None:
    """*¿De quién es esta mochila?* The question word is the predicate."""
    noun = verb.child(Relation.PREDICATE) if verb.question else None
    asked = [c for c in verb.children if c.role is Role.INTERROGATIVE and c.marker is not None]
    return noun if noun is not None and asked and _is_known(noun) else None


def _is_known(noun: Node) -> bool:
    determined = noun.pos is Pos.NOUN and noun.child(Relation.DETERMINER) is not None
    return determined or noun.article is Article.DEFINITE


def _asks(phrase: Node) -> bool:
    return any(word.role is Role.INTERROGATIVE for word in [phrase, *phrase.children[:1]])


def mark_two_roles(verb: Node, language: Language) -> None:
    """Mark the lone noun phrase after a verb that may be its subject as well as its object."""
    if verb.person != 3 or not verb.is_finite() or verb.passive or verb.reflexive:
        return
    if (
        _takes_no_object(verb, False, language)
        or language.verb_final
        or verb.tense is Tense.IMPERATIVE
    ):
        return
    subject, direct = verb.child(Relation.SUBJECT), verb.child(Relation.OBJECT)
    if subject is not None and subject.role is not Role.RELATIVE:
        is_phrase = subject.pos is Pos.NOUN or subject.lemma in language.negative_words
        is_late = is_phrase and subject.position > verb.position
        pronominal = verb.sense is not None and verb.sense.reflexive
        has_object = direct is not None and direct.role is not Role.PERSONAL
        subject.two_roles = (
            is_late and not pronominal and not has_object and not language.overt_subjects
        )
    elif direct is not None and language.object_marker and direct.start == verb.position + 1:
        # A person who was the object would have the marker here.
        is_known = direct.pos is Pos.NOUN and direct.article is Article.DEFINITE
        direct.two_roles = is_known and _agrees(direct, verb, language)
    elif direct is not None and language.object_marker and direct.pos is Pos.NOUN:
        owners = [c for c in direct.children[:1] if c.role is Role.POSSESSIVE]
        is_next = bool(owners) and owners[0].position == verb.position + 1
        direct.two_roles = is_next and _agrees(direct, verb, language)


def restore_subject(sentence: Sentence, verb: Node, token: Token, language: Language) -> None:
    """Give a finite verb the subject that its ending implies: *vino* 'he came'."""
    needs_subject = verb.is_finite() and verb.tense is not Tense.IMPERATIVE
    if needs_subject and verb.child(Relation.SUBJECT) is None:
        subject = Node("", "", Pos.PRONOUN, verb.start)
        subject.implied, subject.role = True, Role.PERSONAL
        subject.person, subject.number = verb.person, verb.number or Number.SINGULAR
        lost = verb.person == 3 and _follows_noun(sentence, verb, token)
        subject.shared = lost or language.overt_subjects
        verb.adopt(subject, Relation.SUBJECT)


def share_subject(verb: Node, conjunct: Node) -> None:
    """A coordinated verb that agrees with the first needs no pronoun of its own."""
    subject = conjunct.child(Relation.SUBJECT)
    if subject is None or not subject.implied:
        return
    agrees = conjunct.person == verb.person and conjunct.number is verb.number
    joined = conjunct.child(Relation.COORDINATOR) is not None and conjunct.marker is None
    alike = conjunct.passive == verb.passive or not (conjunct.reflexive or verb.reflexive)
    if agrees and joined and alike:
        subject.shared = verb.is_finite()


def _follows_noun(sentence: Sentence, verb: Node, token: Token) -> bool:
    """A verb right after a noun phrase that is not its own has most likely lost that subject."""
    own = [child for child in verb.children if child.position < verb.start]
    if verb.marker is not None or not all(c.pos is Pos.ADVERB and not c.role for c in own):
        return False
    head = token.head
    if head is not None and head.head is None and head.pos is Pos.NOUN and head.child(Dep.DET):
        return True
    first = token.children[0] if token.children and token.children[0].index < token.index else token
    before = sentence.previous(first)
    if before is None:
        return False
    return before.pos in _ENDS_PHRASE or before.word.role is Role.RELATIVE or before.text == ")"


def _borders_quotation(sentence: Sentence, verb: Node, token: Token) -> bool:
    quotation = verb.child(Relation.APPOSITION)
    if quotation is not None and quotation.pos is Pos.VERB:
        return True
    after_comma = any(other.text == "," for other in sentence.before(token, 1))
    return after_comma or any(other.text == ":" for other in sentence.after(token, 4))


def _keep_one_subject(verb: Node, language: Language) -> bool:
    """Give every other subject another relation. Returns whether one is left."""
    subject: Node | None = None
    for child in verb.children:
        if child.relation is not Relation.SUBJECT:
            continue
        if subject is not None and subject.role is Role.RELATIVE and child.is_nominal():
            subject.relation = Relation.OBJECT
            subject = None
        if child.pos is Pos.ADVERB and child.role is not Role.NONE:
            child.relation = Relation.MODIFIER
        elif subject is None and _agrees(child, verb, language):
            subject = child
        elif verb.lemma in language.copulas and verb.child(Relation.PREDICATE) is None:
            child.relation = Relation.PREDICATE
        elif child.follows(verb) or child.role is not Role.NONE:
            child.relation = Relation.OBJECT
        else:
            child.relation = Relation.APPOSITION
    return subject is not None


def _stray_noun(verb: Node, language: Language) -> Node | None:
    """A noun phrase before the verb to which the parser gave no part in the clause."""
    for child in verb.children:
        loose = child.relation is Relation.MODIFIER or child.relation is Relation.APPOSITION
        if loose and child.marker is None and child.precedes(verb):
            is_time = child.lemma in language.time_nouns or child.value is not None
            if child.is_nominal() and not is_time and child.role is not Role.PERSONAL:
                return child
    return None


def _mistaken_object(
    verb: Node, quotes: bool, has_experiencer: bool, language: Language
) -> Node | None:
    """The object that is really the subject."""
    objects = [child for child in verb.children if child.relation is Relation.OBJECT]
    alone = len(objects) == 1
    if has_experiencer and alone and verb.number is not Number.PLURAL:
        clause = objects[0]
        if clause.pos is Pos.VERB and clause.position > verb.position:
            return clause  # *le gustaría venir*
    for child in objects:
        if (
            child.pos is Pos.VERB
            or child.role is Role.PERSONAL
            or not _agrees(child, verb, language)
        ):
            continue
        if _takes_no_object(verb, quotes, language) or _stands_as_subject(
            child, verb, alone, language
        ):
            return child
    return None


def _takes_no_object(verb: Node, quotes: bool, language: Language) -> bool:
    lemma = verb.lemma
    if lemma in language.intransitive_verbs or lemma in language.dative_verbs:
        return True
    # A verb of saying has its object in the quotation, which is often a tree of its own.
    quotation = verb.child(Relation.APPOSITION)
    is_quoted = quotation is not None and quotation.is_finite() and quotation.precedes(verb)
    reports = quotes and (is_quoted or lemma in language.recipient_verbs)
    return reports or verb.passive or verb.child(Relation.PREDICATE) is not None


def _stands_as_subject(child: Node, verb: Node, alone: bool, language: Language) -> bool:
    """`alone` tells whether the verb has no other object."""
    if child.role is Role.RELATIVE:
        return not alone or verb.reflexive
    if child.precedes(verb):
        return alone and not _asks(child)
    # *¿Cuándo empiezan las clases?* A question's subject follows its verb.
    if verb.question and _is_known(child):
        asked = [other for other in verb.children if _asks(other)]
        has_object = any(other.is_nominal() and other.marker is None for other in asked)
        return has_object or not alone or (bool(asked) and child.article is Article.DEFINITE)
    # A person who was the object would be marked as one.
    is_person = child.pos is Pos.NAME and not child.article and child.word.istitle()
    unmarked = is_person and bool(language.object_marker) and not verb.reflexive
    return not alone or (unmarked and child.position == verb.position + 1)


def _opens_main_clause(verb: Node) -> bool:
    """Whether the verb opens its sentence, or follows an opening phrase and its comma."""
    before = [child for child in verb.children if child.position < verb.position]
    has_opener = len(before) == 2 and before[0].marker is not None and before[1].word == ","
    return verb.position == 0 or (has_opener and verb.marker is None and not before[0].role)


def _agrees(subject: Node, verb: Node, language: Language) -> bool:
    if verb.tense is Tense.IMPERATIVE:
        return subject.pos is Pos.PRONOUN or (verb.person == 3 and subject.position < verb.position)
    if not verb.is_finite() or language.verb_final:
        return True
    if language.trusted_parser and verb.person == 3:
        return True  # its verbs may not agree in number
    if verb.subjunctive and verb.tense is Tense.PRESENT and _opens_main_clause(verb):
        return subject.pos is Pos.PRONOUN  # *Cierre la puerta* is an order
    if verb.person != 3:
        is_pronoun = subject.pos is Pos.PRONOUN and subject.person != 3
        # *Los españoles somos*: a plural noun may include the speaker.
        is_several = subject.number is Number.PLURAL or subject.child(Relation.CONJUNCT) is not None
        includes = is_several and verb.number is Number.PLURAL and subject.position < verb.position
        is_free = not subject.role or verb.child(Relation.OBJECT) is not None
        return is_pronoun or (includes and is_free)
    if subject.pos is not Pos.NOUN or subject.position < verb.position:
        return True
    coordinated = subject.child(Relation.CONJUNCT) is not None
    return coordinated or not subject.number or subject.number is verb.number
