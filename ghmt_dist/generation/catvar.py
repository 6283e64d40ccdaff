"""Categorial variation: the same idea in another part of speech, as CatVar lists them."""

from math import log10
from typing import Final

from ghmt_dist.generation.lexicon import Lexicon, to_quarters
from ghmt_dist.tree import Article, Gloss, Node, Number, Pos, Relation

#: Later glosses are too unlikely to build on.
_LIKELY: Final = 3
#: The uses granted to a variant that the corpus lacks: CatVar vouches for it.
_UNSEEN: Final = 5
_MOST_IDIOMATIC: Final = 2.0


def vary(node: Node, pos: Pos, lexicon: Lexicon, link: str = "") -> list[Gloss]:
    """The variants of the node's glosses, each with its gloss's prior.

    Few nouns name a quality, so a bare noun's glosses that have no adjective hold no rank.
    """
    found: dict[str, Gloss] = {}
    rank = 0
    for gloss in node.glosses[:_LIKELY]:
        variants = lexicon.catvar(gloss.text, node.pos, link or pos)
        for text, confidence in variants:
            if text not in found:
                prior = node.glosses[rank].features
                found[text] = lexicon.gloss(text, pos, (*prior, ("catvar", confidence)))
        if variants or pos is not Pos.ADJECTIVE or node.article:
            rank += 1
    return list(found.values())


def vary_under(head: Node, noun: Node, pos: Pos, lexicon: Lexicon) -> list[Gloss]:
    """The variants of a light word's noun, with how much commoner each is than the phrase.

    English says *be thirsty* far more than *have thirst*, but *have power* more than *be powerful*.
    """
    literal = 1.0
    for light in head.glosses[:2]:
        literal += lexicon.uses(noun.english(), Pos.NOUN, light.text)
    bare = noun.article is Article.NONE and noun.number is not Number.PLURAL
    variants: list[Gloss] = []
    for gloss in vary(noun, pos, lexicon):
        if pos is Pos.VERB:
            count = float(lexicon.verb(gloss.text).count)
            if count < _UNSEEN:
                continue  # WordNet has *to noise*
        else:
            count = lexicon.uses(gloss.text, pos, "be" if pos is Pos.ADJECTIVE else "*")
        idiom = to_quarters(min(log10((count + _UNSEEN) / literal), _MOST_IDIOMATIC))
        features = (*gloss.features, ("idiom", idiom), ("bare_noun", float(bare)))
        variants.append(lexicon.gloss(gloss.text, pos, features))
    return variants


def light_gloss(verb: Node, lexicon: Lexicon) -> Gloss | None:
    return verb.glosses[0] if verb.english() in lexicon.light else None


def motion_gloss(verb: Node, lexicon: Lexicon) -> Gloss | None:
    for gloss in verb.glosses[:_LIKELY]:
        if gloss.text in lexicon.routes:
            return gloss
    return None


def degree_adverbs(noun: Node, pos: Pos, lexicon: Lexicon) -> list[Node] | None:
    """The noun's dependents as those of a verb or adjective, or None if one cannot be.

    Other adjectives seldom survive as adverbs: to make nice gifts is not to give nicely.
    """
    dependents: list[Node] = []
    for child in noun.children:
        if child.marker is not None and child.relation is Relation.MODIFIER:
            dependents.append(child)
            continue
        degrees = lexicon.degrees.get(child.english())
        text = "-" if degrees is None else degrees[1 if pos is Pos.VERB else 0]
        if text == "-" or child.children or child.fixed:
            return None
        position = child.position if pos is Pos.VERB else min(child.position, noun.position - 1)
        adverb = Node(child.word, child.lemma, Pos.ADVERB, position)
        adverb.absorb(child)
        adverb.glosses = [lexicon.gloss(text, Pos.ADVERB, child.glosses[0].features)]
        dependents.append(adverb)
    return dependents
