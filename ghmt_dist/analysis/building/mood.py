"""Whether a clause is a statement, a question or an imperative. Nothing else decides that."""

from typing import Final

from ghmt_dist.analysis.relations import TENSE_AUXILIARIES, Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Node, Number, Pos, Relation, Role, Tense

#: A longer sentence that opens with a form such as *cierra* more often has a dropped subject.
_LONGEST_IMPERATIVE: Final = 7
#: A longer one is a part of a list, as in a resolution.
_LONGEST_WISH: Final = 14


def is_question(token: Token) -> bool:
    """Whether the verb heads a direct question, alone or as a conjunct."""
    while token.relation is Dep.CONJ and token.head is not None and token.head.in_question:
        token = token.head
    return token.in_question and (token.head is None or not token.head.in_question)


def is_wish(sentence: Sentence, verb: Node, token: Token, language: Language) -> bool:
    """*Que pase* 'let him in': a subjunctive clause that stands alone, with its complementiser."""
    marker = verb.marker
    if marker is None or token.head is not None or marker.lemma not in language.complementisers:
        return False
    is_whole = sentence.tokens[-1].text in (".", "!") and len(sentence.tokens) <= _LONGEST_WISH
    opens = marker.position == sentence.tokens[0].position
    return verb.subjunctive and verb.tense is Tense.PRESENT and is_whole and opens


def read_imperative(sentence: Sentence, verb: Node, token: Token, language: Language) -> None:
    """Make a present tense an imperative where its form and its place allow that."""
    marker = verb.marker
    if marker is not None and is_wish(sentence, verb, token, language):
        # *¡Que tenga buen viaje!* A wish for the hearer is an order.
        has_object = verb.child(Relation.OBJECT) is not None and sentence.tokens[-1].text == "!"
        if verb.child(Relation.SUBJECT) is None and (verb.person == 2 or has_object):
            sentence.consume(marker.position, "the mark of a wish")
            verb.marker, verb.tense, verb.subjunctive = None, Tense.IMPERATIVE, False
    elif verb.tense is Tense.INFINITIVE and verb.negated and marker is None:
        # *Non toccare* 'do not touch'.
        if token.head is None and verb.child(Relation.SUBJECT) is None and not token.in_question:
            verb.tense, verb.person = Tense.IMPERATIVE, 2
    elif verb.tense is Tense.PRESENT and (
        marker is None or marker.lemma in language.result_markers
    ):
        _read_present(sentence, verb, token, language)
    if verb.tense is Tense.IMPERATIVE and verb.person == 1 and verb.number is Number.SINGULAR:
        verb.person = 3  # no imperative is to oneself, and the polite one has the same form


def _read_present(sentence: Sentence, verb: Node, token: Token, language: Language) -> None:
    subject = verb.child(Relation.SUBJECT)
    if verb.subjunctive:
        if _is_ungoverned(sentence, verb, token, language):
            verb.tense, verb.subjunctive = Tense.IMPERATIVE, False
    elif subject is not None:
        if _is_polite_request(verb, subject, token):
            verb.children.remove(subject)
            sentence.consume(subject.position, "the subject of an imperative")
            verb.tense, verb.person = Tense.IMPERATIVE, 2
    elif language.overt_subjects and verb.person != 3 and not token.in_question:
        # *Venez* 'come': where subjects are never dropped, a verb without one is an imperative.
        if token.head is None or _is_main_imperative(sentence, token.head, language):
            verb.tense = Tense.IMPERATIVE
    elif language.overt_subjects and verb.negated and verb.start == sentence.tokens[0].position:
        if _has_imperative_form(token):
            verb.tense, verb.person = Tense.IMPERATIVE, 2
    elif _continues_order(sentence, verb, token, language):
        verb.tense, verb.person = Tense.IMPERATIVE, 2
    elif any(_has_lasted(child, language) for child in verb.children) or verb.negated:
        return
    elif is_instruction(sentence, token, language) or _answers_hearer(sentence, token, language):
        verb.tense, verb.person = Tense.IMPERATIVE, 2
    elif _opens_instruction(sentence, token, language):
        verb.tense, verb.person, verb.other_tense = Tense.IMPERATIVE, 2, Tense.PRESENT


def is_instruction(sentence: Sentence, token: Token, language: Language) -> bool:
    """*Pica la cebolla*, *para salir, pulsa aquí*: a verb of recipes and manuals comes first."""
    if token.lemma not in language.instruction_verbs or not _may_be_order(sentence, token):
        return False
    is_first = token.index == 0 or _opens_with_purpose(sentence)
    is_first = is_first or _answers_hearer(sentence, token, language)
    # *Abre el museo sus puertas* has a subject beside its object.
    phrases = [
        c
        for c in token.children
        if c.relation in (Dep.NSUBJ, Dep.OBJ) and c.child(Dep.CASE) is None
    ]
    is_full = len(phrases) > 1 or token.child(Dep.CCOMP) is not None
    return is_first and not is_full and sentence.tokens[-1].text not in ";,"


def _answers_hearer(sentence: Sentence, token: Token, language: Language) -> bool:
    """*Si sales, trae pan* 'bring bread': the opening clause is about the hearer."""
    lemma = token.lemma
    is_barred = lemma in language.impersonal_verbs or lemma in language.copulas
    if is_barred or lemma in language.dative_verbs or not _may_be_order(sentence, token):
        return False
    if _opens_with_purpose(sentence):
        return any(other.word.morphology.person == 2 for other in sentence.tokens)
    for clause in token.children:
        if clause.relation is Dep.ADVCL and clause.position < token.position:
            verbs = [clause, *[c for c in clause.children if c.relation in TENSE_AUXILIARIES]]
            if any(v.is_finite() and v.word.morphology.person == 2 for v in verbs):
                return True
    return False


def _opens_with_purpose(sentence: Sentence) -> bool:
    first = sentence.tokens[0]
    verb = first.head
    return first.pos is Pos.PREPOSITION and verb is not None and verb.tense() is Tense.INFINITIVE


def _may_be_order(sentence: Sentence, token: Token) -> bool:
    """Whether it is a main verb in an imperative's form, at the start or after a comma."""
    if token.head is not None or token.in_question:
        return False
    before = sentence.previous(token)
    has_subject = any(c.relation is Dep.NSUBJ and c.index < token.index for c in token.children)
    is_first = (before is None or before.text == ",") and not has_subject
    return is_first and _has_imperative_form(token)


def _has_imperative_form(token: Token) -> bool:
    return any(cell.tense is Tense.IMPERATIVE for cell in token.word.cells)


def _continues_order(sentence: Sentence, verb: Node, token: Token, language: Language) -> bool:
    """*Siéntate y espera* 'sit down and wait': a form that may be an order is joined to one."""
    head = token.head
    if head is None or token.relation is not Dep.CONJ or verb.negated or verb.marker is not None:
        return False
    may_be_order = _has_imperative_form(token)
    if head.word.morphology.subjunctive and head.child(Dep.MARK) is not None:
        head = head.head or head  # an indicative is not joined to a subjunctive clause
    return may_be_order and _is_within_imperative(sentence, head, language)


def _has_lasted(phrase: Node, language: Language) -> bool:
    """*Vive aquí desde 1990*: nobody can be told to have done something."""
    marker = phrase.marker
    lasting = (f"{language.duration_marker}+present", *language.since_markers)
    return marker is not None and (marker.entry() in lasting or marker.lemma in lasting)


def _opens_instruction(sentence: Sentence, token: Token, language: Language) -> bool:
    """*Cierra la puerta* 'close the door': a short sentence opens with an imperative's form."""
    if token.index or token.in_question or language.verb_final:
        return False
    if not _has_imperative_form(token):
        return False
    lexeme = token.word.lexeme
    impersonal = not language.impersonal_verbs.isdisjoint([token.lemma, lexeme.words()[0]])
    if impersonal or token.lemma in language.copulas or not lexeme.senses:
        return False
    rest, end = sentence.tokens[1:], sentence.tokens[-1].text
    # Addresses, paths and commands are the stuff of instructions.
    addressed = any(t.word.morphology.person == 2 or t.pos is Pos.OPAQUE for t in rest)
    short = len(sentence.tokens) <= _LONGEST_IMPERATIVE and end == "."
    return (addressed and end not in (";", ",")) or short or end == "!"


def _is_polite_request(verb: Node, subject: Node, token: Token) -> bool:
    """*Bitte kommen Sie* 'please come': the verb is first, and its subject the polite pronoun."""
    if subject.pos is not Pos.PRONOUN or not subject.lemma[:1].isupper() or token.in_question:
        return False
    if subject.position < verb.start or token.relation is Dep.ADVCL or subject.children:
        return False
    before = [c for c in token.children if c.position < verb.start and c.relation is not Dep.CC]
    return all(c.pos is Pos.PUNCTUATION or c.word.lexeme.has(Pos.INTERJECTION) for c in before)


def _is_ungoverned(sentence: Sentence, verb: Node, token: Token, language: Language) -> bool:
    """Whether nothing accounts for a present subjunctive: *cierre la puerta* 'close the door'."""
    if verb.question or verb.passive or verb.perfect or _is_hedged(sentence, verb, language):
        return False
    head, before = token.head, sentence.previous(token)
    if head is None or (verb.negated and verb.person == 2 and token.relation is not Dep.ACL):
        return True
    if verb.marker is not None:
        return True  # *así que venga* 'so come'
    is_free = token.relation in (Dep.CONJ, Dep.PARATAXIS, Dep.ADVCL)
    if is_free and _is_within_imperative(sentence, head, language):
        return True
    following = sentence.next(token)
    if token.opens_sentence and following is not None and following.text == ",":
        return True  # *Disculpe, ¿…?*
    return before is not None and before.text == "," and _is_highest_finite(token)


def _is_hedged(sentence: Sentence, verb: Node, language: Language) -> bool:
    """Whether a word before the verb calls for its mood: *quizá venga* 'he may come'."""
    for child in verb.children:
        if child.position < verb.start and child.marker is None and child.role is not Role.PERSONAL:
            harmless = child.pos is Pos.COORDINATOR or child.pos is Pos.PUNCTUATION
            harmless = harmless or child.relation is Relation.VOCATIVE
            harmless = harmless or child.entry() in language.negative_words
            if child.role is Role.INTERROGATIVE or any(c.role for c in child.children[:1]):
                return True
            if not harmless and not sentence.token_at(child.position).word.lexeme.is_expression:
                return True
    return False


def _is_highest_finite(token: Token) -> bool:
    """Whether no finite verb governs this one, wherever the parser hung it."""
    head = token.head
    while head is not None and not head.is_finite():
        if any(child.relation in TENSE_AUXILIARIES for child in head.children):
            return False
        head = head.head
    return head is None


def _is_within_imperative(sentence: Sentence, token: Token, language: Language) -> bool:
    """Whether only imperatives and words that are not finite stand from here to the root."""
    while token.head is not None:
        markers = [c.lemma for c in token.children if c.pos is Pos.SUBORDINATOR]
        form = token.word.morphology
        if (
            token.is_finite()
            and form.subjunctive
            and not language.result_markers.isdisjoint(markers)
        ):
            return True
        is_order = form.tense is Tense.IMPERATIVE or (form.subjunctive and not markers)
        if token.relation is Dep.CONJ and not markers:
            is_order = is_order or _has_imperative_form(token)
        if token.is_finite() and (not is_order or token.relation is Dep.ACL):
            return False
        token = token.head
    return _is_main_imperative(sentence, token, language)


def _is_main_imperative(sentence: Sentence, token: Token, language: Language) -> bool:
    if token.pos is not Pos.VERB or token.head is not None:
        return False
    form = token.word.morphology
    is_marked = form.tense is Tense.IMPERATIVE or form.subjunctive
    return (
        is_marked
        or is_instruction(sentence, token, language)
        or _answers_hearer(sentence, token, language)
        or _opens_instruction(sentence, token, language)
    )
