"""Conflation: one English verb for a light verb and one of its dependents."""

from typing import Final

from ghmt_dist.generation.assign import recast
from ghmt_dist.generation.catvar import degree_adverbs, light_gloss, vary, vary_under
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.offers import Offer
from ghmt_dist.tree import Article, Gloss, Node, Number, Pos, Relation, Tense

_NN: Final = "nn_conflation"
_NR: Final = "nr_conflation"
_MANNER: Final = ("manner", 1.0)


def nn_conflation(parent: Node, lexicon: Lexicon) -> list[Offer]:
    """Node-node conflation (Fig. 5.9): *give stabs to Z* becomes *stab Z*."""
    light = light_gloss(parent, lexicon)
    noun = parent.child(Relation.OBJECT)
    if light is None or noun is None or noun.pos is not Pos.NOUN or noun.fixed:
        return []
    recipient = _recipient(parent) or _recipient(noun)
    if noun.article is Article.DEFINITE and recipient is None:
        return []  # it refers to a particular thing, which a verb cannot do
    if noun.number is Number.PLURAL and recipient is None and not noun.children:
        return []  # *give results* is not *result*
    primitives = lexicon.light[light.text]
    verbs = [
        gloss
        for gloss in vary_under(parent, noun, Pos.VERB, lexicon)
        if lexicon.verb(gloss.text).primitives[0] in primitives
    ]
    patient = recipient is not None or any(_marked_by(c, "of") for c in noun.children)
    if not patient and "ACT" not in primitives:
        # To have support, or to cause a rise, is not to do what the noun names.
        verbs = [v for v in verbs if primitives == ["BE"] and not lexicon.verb(v.text).transitive]
    is_feeling = recipient is not None and lexicon.noun_class(noun.english()) in (
        "feeling",
        "state",
    )
    subject = parent.child(Relation.SUBJECT)
    if is_feeling and (subject is None or lexicon.is_animate(subject)):
        # Who gives love loves, but who gives fear is feared: only a thing leaves no doubt.
        verbs = [v for v in verbs if not lexicon.verb(v.text).has_experiencer]
    dependents = degree_adverbs(noun, Pos.VERB, lexicon)
    if not verbs or dependents is None:
        return []

    variant = _conflated(parent, noun, verbs)
    for dependent in dependents:
        variant.adopt(dependent, dependent.relation)
    for index, child in enumerate(variant.children):
        if child is recipient:
            variant.children[index] = recast(child, Relation.DATIVE, None)
        elif child.position > noun.position and _marked_by(child, "of") and not noun.article:
            relation = Relation.OBJECT  # *make use of Z* is *use Z*
            if variant.child(relation) is None:
                variant.children[index] = recast(child, relation, None)
    licence = f"{light.text} is a light verb; {noun.english()} has the verb {verbs[0].text}"
    return [Offer(variant, [_NN], licence, unassigned=True, swapping=is_feeling)]


def state_conflation(parent: Node, lexicon: Lexicon) -> list[Offer]:
    """Node-node conflation with the state that is caused: *put Z in danger* is *endanger Z*."""
    for child in parent.children:
        if _marked_by(child, "in") and not (child.article or child.children or child.fixed):
            verbs = vary(child, Pos.VERB, lexicon, "CAUSE")
            if verbs and "CAUSE" in lexicon.light[parent.english()]:
                licence = f"{verbs[0].text} is cause to be in {child.english()}"
                return [Offer(_conflated(parent, child, verbs), [_NN], licence)]
    return []


def _conflated(parent: Node, child: Node, verbs: list[Gloss]) -> Node:
    """The parent as verbs that say the child too. Its own word's prior still counts."""
    variant = parent.copy()
    variant.glosses = verbs
    variant.features = (*parent.features, *parent.glosses[0].features)
    variant.absorb(child)
    if child in variant.children:
        variant.children.remove(child)
        return variant
    for index, holder in enumerate(parent.children):
        if child in holder.children:
            variant.children[index] = holder.copy()
            variant.children[index].children.remove(child)
    return variant


def _marked_by(node: Node, preposition: str) -> bool:
    marker = node.marker
    if marker is None or marker.fixed or node.relation is not Relation.MODIFIER:
        return False
    return marker.english() == preposition and node.is_nominal()


def _recipient(head: Node) -> Node | None:
    dative = head.child(Relation.DATIVE)
    if dative is not None:
        return dative
    for child in head.children:
        if _marked_by(child, "to"):
            return child
    return None


def manner_conflation(parent: Node, lexicon: Lexicon) -> Node | None:
    """Node-node conflation of *go* with its manner: *go across swimming* becomes *swim across*."""
    for manner in _adjuncts(parent):
        verbs = _manner_verbs(manner, lexicon)
        if verbs:
            variant = _conflated(parent, manner, verbs)
            variant.features = (*variant.features, _MANNER)
            for dependent in manner.children:
                variant.adopt(dependent, dependent.relation)
            return variant
    return None


def result_conflation(parent: Node, lexicon: Lexicon) -> list[Offer]:
    """Inflation, then conflation with the means: *open Z with a kick* becomes *kick Z open*."""
    for means in _adjuncts(parent):
        plain = means.pos is Pos.NOUN and means.article is not Article.DEFINITE
        if means.marker is None or not plain or means.children or means.fixed:
            continue
        results = lexicon.catvar(parent.english(), Pos.VERB, "RESULT")
        glosses = vary(means, Pos.VERB, lexicon) if results else []
        verbs = [gloss for gloss in glosses if "FORCE" in lexicon.verb(gloss.text).primitives]
        if verbs:
            variant = _conflated(parent, means, verbs)
            variant.features = (*variant.features, _MANNER)
            result = lexicon.word([text for text, _ in results], Pos.ADVERB, means.position)
            variant.adopt(result, Relation.MODIFIER)
            licence = f"{parent.english()} is make {result.english()}; {verbs[0].text} is a means"
            return [Offer(variant, ["nn_inflation", _NN], licence)]
    return []


def _adjuncts(verb: Node) -> list[Node]:
    """The verb's dependents, and those of the phrases after it, where parsers often hang them."""
    found = verb.children.copy()
    for child in verb.children:
        if child.is_nominal() and child.follows(verb):
            found.extend(child.children)
    return found


def _manner_verbs(node: Node, lexicon: Lexicon) -> list[Gloss]:
    if node.fixed or node.negated or node.relation is Relation.CONJUNCT:
        return []
    if node.pos is Pos.VERB and node.tense is Tense.GERUND and node.marker is None:
        if node.child(Relation.SUBJECT) or node.child(Relation.CONJUNCT):
            return []
        return [gloss for gloss in node.glosses if "MANNER" in lexicon.verb(gloss.text).primitives]
    bare = node.article is Article.NONE and not node.children
    if node.pos is Pos.NOUN and node.marker is not None and bare:
        return vary(node, Pos.VERB, lexicon, "MEANS")
    return []


def nr_conflation(parent: Node, lexicon: Lexicon) -> list[Offer]:
    """Node-relation conflation (Fig. 5.10): *go into Y* becomes *enter Y*."""
    route = lexicon.routes.get(parent.english())
    if route is None or route.prepositions or route.particles or parent.child(Relation.OBJECT):
        return []
    for child in parent.children:
        marker = child.marker
        if marker is None or not _marked_by(child, marker.english()):
            continue
        prior = parent.glosses[0].features
        verbs = [
            lexicon.gloss(text, Pos.VERB, prior)
            for text, _ in lexicon.catvar(marker.english(), "P", "V")
            if lexicon.verb(text).primitives[0] == "GO"
        ]
        if verbs:
            variant = parent.copy()
            variant.glosses = verbs
            variant.children[variant.children.index(child)] = recast(child, Relation.OBJECT, None)
            licence = f"{verbs[0].text} is {parent.english()} {marker.english()}"
            return [Offer(variant, [_NR], licence)]
    return []


def adverb_conflation(phrase: Node, lexicon: Lexicon) -> list[Offer]:
    """Node-relation conflation in a modifier: *with clarity*, *in a clear way* become *clearly*."""
    marker = phrase.marker
    if marker is None or marker.fixed or phrase.fixed or phrase.article is Article.DEFINITE:
        return []
    quality = phrase
    if phrase.english() in lexicon.manners and marker.english() in ("of", "in"):
        if len(phrase.children) != 1 or phrase.children[0].pos is not Pos.ADJECTIVE:
            return []
        quality = phrase.children[0]
    elif marker.english() != "with" or phrase.number is Number.PLURAL:
        return []
    adverb = _adverb(quality, marker, lexicon)
    if adverb is None:
        return []
    adverb.relation, adverb.unordered = phrase.relation, phrase.unordered
    adverb.absorb(phrase)
    adverb.features = () if quality is phrase else (_MANNER,)
    return [Offer(adverb, [_NR], f"{quality.english()} has the adverb {adverb.english()}")]


def _adverb(quality: Node, marker: Node, lexicon: Lexicon) -> Node | None:
    adverb = Node(quality.word, quality.lemma, Pos.ADVERB, quality.position)
    adverb.relation = quality.relation
    noun = quality.pos is Pos.NOUN
    if noun:
        adverb.glosses = vary_under(marker, quality, Pos.ADVERB, lexicon)
    else:
        adverb.glosses = vary(quality, Pos.ADVERB, lexicon)
    if quality.fixed or quality.negated or not adverb.glosses:
        return None
    children = degree_adverbs(quality, Pos.ADJECTIVE, lexicon) if noun else quality.children
    if children is None:
        return None
    for child in children:
        kept = _adverb(child, marker, lexicon) if child.relation is Relation.CONJUNCT else child
        if kept is None or kept.marker is not None:
            return None
        adverb.children.append(kept)
    return adverb
