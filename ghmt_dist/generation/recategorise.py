"""Categorial variation of whole phrases: a noun phrase or a clause in another English form."""

from typing import Final

from ghmt_dist.generation.assign import marked, recast
from ghmt_dist.generation.catvar import vary
from ghmt_dist.generation.english import English
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.offers import Offer
from ghmt_dist.tree import Article, Node, Number, Pos, Relation, Role, Tense

#: The prepositions that may introduce a verb, each with what it becomes before one.
_BEFORE_VERBS: Final = {
    "for": ["to", "for"],
    "in": ["in"],
    "after": ["after"],
    "before": ["before"],
    "by": ["by"],
    "through": ["by"],
    "without": ["without"],
    "of": ["of"],
}
_ACTIONS: Final = ("act", "event", "process")
_ONGOING: Final = (Tense.PRESENT, Tense.IMPERFECT)
_PAST_OR_PRESENT: Final = (*_ONGOING, Tense.PAST)


def action_as_verb(noun: Node, lexicon: Lexicon) -> list[Offer]:
    """Offer a noun of action as a verb: *for the protection of water* → *to protect water*."""
    marker = noun.marker
    if marker is None or marker.fixed or len(noun.children) != 1 or not noun.word.islower():
        return []
    prepositions, theme = _BEFORE_VERBS.get(marker.english()), noun.children[0]
    if prepositions is None or not _is_of_phrase(theme) or noun.number is Number.PLURAL:
        return []
    # In *the decision of the judge*, the judge acts.
    if noun.article is Article.INDEFINITE or lexicon.is_animate(theme):
        return []
    if lexicon.noun_class(noun.english()) not in _ACTIONS:
        return []
    verbs = [
        gloss for gloss in vary(noun, Pos.VERB, lexicon) if lexicon.verb(gloss.text).transitive
    ]
    if not verbs:
        return []
    verb = marked(noun.variant("action_as_verb"), noun.relation, prepositions, lexicon)
    verb.pos, verb.tense, verb.article, verb.glosses = (
        Pos.VERB,
        Tense.INFINITIVE,
        Article.NONE,
        verbs,
    )
    verb.children = [recast(theme, Relation.OBJECT, None)]
    return [Offer(verb, ["nr_conflation"], f"{noun.english()} has the verb {verb.english()}")]


def phrase_as_adjective(head: Node, lexicon: Lexicon) -> list[Offer]:
    """Offer an *of* phrase as an adjective: *the army of Peru* → *the Peruvian army*."""
    for phrase in head.children:
        if phrase.position < head.position or phrase.pos is Pos.ADJECTIVE:
            continue
        is_plain = not (phrase.children or phrase.fixed or phrase.article is Article.INDEFINITE)
        if not is_plain or not _is_of_phrase(phrase):
            break
        related = lexicon.catvar(phrase.english(), "N", "TOPIC")
        if related:
            adjective = recast(phrase, Relation.MODIFIER, None)
            adjective.pos, adjective.article = Pos.ADJECTIVE, Article.NONE
            adjective.glosses = [lexicon.gloss(text, Pos.ADJECTIVE) for text, _ in related]
            is_name = phrase.pos is Pos.NAME
            variant = head.variant("name_as_adjective" if is_name else "noun_as_adjective")
            variant.replace(phrase, adjective)
            licence = f"{adjective.english()} is of {phrase.english()}"
            return [Offer(variant, ["nr_conflation"], licence)]
        break
    return []


def _is_of_phrase(node: Node) -> bool:
    marker = node.marker
    if marker is None or marker.fixed or node.relation is not Relation.MODIFIER:
        return False
    return marker.english() == "of" and (node.pos is Pos.NOUN or node.pos is Pos.NAME)


def clause_as_modifier(clause: Node, head: Node, lexicon: Lexicon) -> list[Offer]:
    """Offer a relative clause without its pronoun: *that live here* → *living here*.

    A passive becomes a participle, *that has* becomes *with*, and *that is* is left out.
    """
    pronoun = clause.children[0] if clause.children else None
    if pronoun is None or pronoun.role is not Role.RELATIVE or not _is_simple(clause):
        return []
    if pronoun.relation is not Relation.SUBJECT or pronoun.children or pronoun.english() == "what":
        return []
    rest = clause.children[1:]
    only = rest[0] if len(rest) == 1 and clause.tense in _ONGOING and not clause.perfect else None
    verb = clause.english()
    is_set_off = any(c.word == "," and c.position + 1 == pronoun.position for c in head.children)
    if verb == "be" and only is not None and only.marker is not None:
        variant = recast(only, Relation.MODIFIER, only.marker).variant("clause_as_phrase")
    elif verb == "have" and only is not None and _is_owned(only) and not is_set_off:
        variant = marked(only, Relation.MODIFIER, ["with"], lexicon).variant("clause_as_phrase")
    elif not rest or verb in ("be", "have") or " " in verb:
        return []
    elif clause.passive and clause.tense in _PAST_OR_PRESENT:
        variant = _non_finite(clause, "clause_as_participle", Tense.PARTICIPLE, rest)
        variant.passive = variant.perfect = variant.reflexive = False
    elif not (clause.passive or clause.perfect or is_set_off) and clause.tense is Tense.PRESENT:
        variant = _non_finite(clause, "clause_as_gerund", Tense.GERUND, rest)
    else:
        return []
    if verb in ("be", "have"):
        variant.features = (*variant.features, *clause.features, *clause.glosses[0].features)
        variant.absorb(clause)
    variant.absorb(pronoun)
    return [Offer(variant, ["nn_conflation"], "a relative clause can do without its pronoun")]


def clause_as_infinitive(
    clause: Node, head: Node, english: English, lexicon: Lexicon
) -> list[Offer]:
    """Offer a subjunctive clause as an infinitive: *the need that Ana go* → *for Ana to go*."""
    marker, subject = clause.marker, clause.child(Relation.SUBJECT)
    if marker is None or marker.fixed or subject is None or not _is_simple(clause):
        return []
    governor = head.child(Relation.PREDICATE) or head
    is_complement = marker.english() == "that" and "for_infinitive" in english.classes(governor)
    if subject.implied or not (is_complement or marker.english() == "so that"):
        return []
    spoken = recast(subject, Relation.SUBJECT, subject.marker)
    spoken.unordered = True
    rest = [spoken if child is subject else child for child in clause.children]
    variant = _non_finite(clause, "clause_as_infinitive", Tense.INFINITIVE, rest)
    variant = marked(variant, clause.relation, ["to"], lexicon)
    return [Offer(variant, ["nr_conflation"], "for and to can say a subjunctive")]


def _is_owned(node: Node) -> bool:
    return node.pos is Pos.NOUN and node.marker is None and node.relation is Relation.OBJECT


def _is_simple(clause: Node) -> bool:
    if clause.negated or clause.modal is not None or not clause.is_finite():
        return False
    return not any(child.relation is Relation.CONJUNCT for child in clause.children)


def _non_finite(clause: Node, feature: str, tense: Tense, children: list[Node]) -> Node:
    variant = clause.variant(feature)
    variant.tense, variant.children, variant.passive_glosses = tense, children, []
    variant.subjunctive = variant.progressive = False
    return variant


def adverb_as_verb(verb: Node, lexicon: Lexicon) -> list[Offer]:
    """Offer an adverb as the verb's auxiliary: *will probably rise* → *is likely to rise*."""
    if verb.negated or verb.modal is not None or verb.subjunctive or verb.question:
        return []
    for adverb in verb.children:
        if adverb.pos is not Pos.ADVERB or adverb.children or adverb.fixed:
            continue
        if ("restructuring", 1.0) in verb.features:
            break  # the adverb was a verb, and its entry has any auxiliary that suits it
        link = "FUTURE" if verb.tense is Tense.FUTURE else "V"
        related = lexicon.catvar(adverb.english(), Pos.ADVERB, link)
        is_set_off = any(child.pos is Pos.PUNCTUATION for child in verb.children[:3])
        if related and not is_set_off and (link == "FUTURE" or verb.tense in _ONGOING):
            variant = verb.variant("adverb_as_verb")
            variant.modal = lexicon.word([t for t, _ in related], Pos.AUXILIARY, adverb.position)
            variant.tense = Tense.PRESENT if link == "FUTURE" else verb.tense
            variant.children.remove(adverb)
            variant.absorb(adverb)
            licence = f"{adverb.english()} has the verb {related[0][0]}"
            return [Offer(variant, ["nn_inflation"], licence)]
    return []
