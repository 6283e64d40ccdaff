"""Direct objects and datives, as clitics and as full phrases."""

from ghmt_dist.analysis.readings.words import Morphology
from ghmt_dist.analysis.relations import TENSE_AUXILIARIES, Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Article, Node, Number, Pos, Relation, Role, Tense


def add_clitic(sentence: Sentence, verb: Node, clitic: Node, own: Token, token: Token) -> None:
    """Make a clitic an object or a dative, or else the mark of a reflexive verb."""
    cases, agreeing = own.word.morphology, _agreeing_verb(token)
    if cases.person == 3:
        # Before another clitic of the third person, *se* stands for a dative.
        others = [t.word.morphology for t in token.children if t.word.clitic]
        accusative = any(o.person == 3 and o.accusative and not o.dative for o in others)
        reflexive = cases.reflexive and not (accusative and cases.dative)
    else:
        same = agreeing.person == cases.person and agreeing.number is cases.number
        reflexive = same and agreeing.tense is not Tense.INFINITIVE
    if reflexive and not verb.reflexive:
        verb.reflexive = True
        sentence.consume(clitic.position, "a reflexive")
        if not verb.is_finite():
            verb.person, verb.number = agreeing.person, agreeing.number
    elif cases.accusative or cases.dative:
        verb.adopt(clitic, Relation.DATIVE if cases.dative else Relation.OBJECT)
    else:
        verb.adopt(clitic, Relation.MODIFIER)


def _agreeing_verb(token: Token) -> Morphology:
    """The features of the nearest finite verb of this one's group or above it."""
    verb: Token | None = token
    while verb is not None:
        for member in [verb, *verb.children]:
            if member.is_finite() and (member is verb or member.relation in TENSE_AUXILIARIES):
                return member.word.morphology
        verb = verb.head
    return token.word.morphology


def find_objects(sentence: Sentence, verb: Node, token: Token, language: Language) -> None:
    """Tell datives from direct objects, and keep one of a clitic and the phrase that it doubles."""
    lemma = verb.lemma
    clitics = [child for child in token.children if child.word.clitic and not child.children]
    marked = _marked_object(verb, token, clitics, language)
    if marked is not None and marked.marker is not None:
        sentence.consume(marked.marker.position, "the marker of an object")
        marked.marker = None
        marked.relation = Relation.DATIVE
    for clitic in clitics:
        if _merge_doubled(verb, clitic, marked):
            sentence.consume(clitic.position, "a clitic that repeats a phrase")
            break
    dative = verb.child(Relation.DATIVE)
    if dative is None or lemma in language.dative_verbs or lemma in language.copulas:
        return
    intransitive = lemma in language.intransitive_verbs or lemma in language.marker_verbs
    intransitive = intransitive or token.word.lexeme.words()[0] in language.recipient_verbs
    if (
        not (intransitive or _is_pronominal(verb) or verb.passive)
        and verb.child(Relation.OBJECT) is None
    ):
        dative.relation = Relation.OBJECT


def _is_pronominal(verb: Node) -> bool:
    return verb.reflexive or (verb.sense is not None and verb.sense.reflexive)


def _marked_object(
    verb: Node, token: Token, clitics: list[Token], language: Language
) -> Node | None:
    """The phrase whose preposition only marks it as a dative or as a personal object."""
    lemma = verb.lemma
    doubled = bool(clitics) and verb.child(Relation.DATIVE) is not None
    governs = lemma in language.marker_verbs or lemma in language.intransitive_verbs
    governs = governs or _is_pronominal(verb)
    source = False
    for child in verb.children:
        marker = child.marker
        if marker is None or child.relation is not Relation.MODIFIER or child.pos is Pos.VERB:
            continue
        # *De seis a nueve*: after a starting point it marks the end.
        if source and child.pos is not Pos.NAME and not child.article:
            continue
        source = marker.entry() == language.genitive_marker
        if marker.entry() != language.dative_marker and marker.entry() != language.object_marker:
            continue
        relation = next((t.relation for t in token.children if t.position == child.position), None)
        if any(_repeats(clitic, child) for clitic in clitics):
            return child
        if relation is Dep.OBL or relation is Dep.NMOD:
            is_person = child.pos is Pos.NAME or child.pos is Pos.PRONOUN
            # Where no clitic need repeat a dative, the verb alone tells it.
            is_dative = lemma in language.dative_verbs and (doubled or not language.object_marker)
            if is_dative or (doubled and is_person):
                return child
        elif relation in (Dep.OBJ, Dep.IOBJ, Dep.NSUBJ):
            if doubled or lemma in language.dative_verbs:
                return child
            has_object = verb.child(Relation.OBJECT) is not None
            if not governs and (has_object or marker.entry() == language.object_marker):
                return child
    return None


def _repeats(clitic: Token, phrase: Node) -> bool:
    """*A Julia la vi*, *les vendí el piano a mis primos*: a clitic agrees with a marked phrase."""
    cases = clitic.word.morphology
    if cases.person != 3 or cases.reflexive or phrase.value is not None:
        return False
    if cases.accusative:
        return phrase.pos is Pos.NAME and phrase.position < clitic.position
    is_known = phrase.article is Article.DEFINITE or phrase.child(Relation.DETERMINER) is not None
    return is_known and cases.number is phrase.number is Number.PLURAL


def _merge_doubled(verb: Node, token: Token, marked: Node | None) -> bool:
    """Drop a clitic that only repeats a full phrase: *a María le gusta*, *el libro lo leí*."""
    clitic = next(
        (c for c in verb.children if c.position == token.position and not c.implied), None
    )
    if clitic is None or clitic.role is not Role.PERSONAL:
        return False
    for child in verb.children:
        if child is clitic or child.role is Role.PERSONAL or child.pos is Pos.VERB:
            continue
        # An accusative repeats only a pronoun or what precedes it: not in *lo expone al sol*.
        may_repeat = token.word.morphology.dative or child.position < clitic.position
        if child is marked and ((clitic.person == 3 and may_repeat) or child.pos is Pos.PRONOUN):
            child.relation = clitic.relation
        elif not (child.relation is clitic.relation and child.position < clitic.position):
            continue
        verb.children.remove(clitic)
        return True
    return False
