"""Determiners and numbers whose English depends on their noun: *every*, *another*, *itself*."""

import re
from typing import Final

from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.pronouns import REFLEXIVE, in_case, pronoun_for
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.tree import Article, Node, Number, Pos, Relation

_THOUSANDS: Final = re.compile(r"[1-9]\d{0,2},\d{3}")
_DIVISIBLE: Final = frozenset(["unit", "multiplier", "time", "wordnet_quantity", "absolute"])


def complete_determiners(noun: Node, english: English, lexicon: Lexicon) -> None:
    first = noun.children[0]
    # The parser may have either of *other* and the number on the other.
    words = [*first.children[:1], *noun.children[:2]]
    if first.children and first.position < words[0].position:
        words = [first, words[0]]
    counts = len(words) > 1 and words[1].pos is Pos.NUMBER and words[1].position < noun.position
    if counts and words[0].english() == "other" and not noun.article:
        words[0].glosses = [lexicon.gloss("another", Pos.DETERMINER)]
    for word in noun.children.copy() if noun.pos is Pos.NOUN else []:
        if word.marker is None and not word.fixed:
            _complete_word(word, noun, english, lexicon)


def _complete_word(word: Node, noun: Node, english: English, lexicon: Lexicon) -> None:
    text, is_early = word.english(), word.position < noun.position
    if word.pos is Pos.NUMBER and is_early and _THOUSANDS.fullmatch(word.word):
        # There is no fraction of a case, so the comma of *1,240 cases* groups thousands.
        if english.classes(noun).isdisjoint(_DIVISIBLE):
            word.glosses = [lexicon.gloss(word.word, Pos.OPAQUE)]
    elif text == "all" and is_early and noun.number is Number.SINGULAR and not noun.article:
        if len(noun.children) == 1 or noun.children[1].position > noun.position:
            kept = [g for g in word.glosses if g.text in ("every", "any")]
            is_mass = not english.classes(noun).isdisjoint(("mass", "abstract", "plural"))
            word.glosses = word.glosses if is_mass else kept or word.glosses
    elif text == "some" and word.position == noun.position + 1 and not noun.article:
        # After its noun, it follows a negation: *without exception some*.
        word.glosses = [lexicon.gloss("any", Pos.DETERMINER)]
        _move(word, noun, noun.position - 1, Relation.DETERMINER)
    elif text == "own" and is_early and noun.article is Article.DEFINITE:
        if any(c.position > noun.position and c.pos is not Pos.ADJECTIVE for c in noun.children):
            return
        reflexive = in_case(pronoun_for(noun, english), REFLEXIVE)
        word.pos, word.glosses = Pos.ADVERB, [lexicon.gloss(reflexive, Pos.ADVERB)]
        adjectives = [c.position for c in noun.children if c.pos is Pos.ADJECTIVE]
        _move(word, noun, max([noun.position, *adjectives]), Relation.MODIFIER)


def _move(word: Node, noun: Node, position: int, relation: Relation) -> None:
    noun.children.remove(word)
    word.absorbed = (*word.absorbed, word.position)
    word.position = position
    noun.adopt(word, relation)


def grade_with_such(noun: Node, lexicon: Lexicon) -> None:
    """Before an adjective and its noun, *so* is *such*, and comes before the article."""
    if noun.pos is not Pos.NOUN or noun.article is Article.DEFINITE:
        return
    adjectives = [child for child in noun.children if child.pos is Pos.ADJECTIVE]
    if len(adjectives) != 1 or noun.child(Relation.DETERMINER) is not None:
        return
    words = adjectives[0].children
    if len(words) == 1 and words[0].english() == "so":
        has_article = noun.article is Article.INDEFINITE and noun.number is not Number.PLURAL
        texts = ["such a", "such an"] if has_article else ["such"]
        words[0].glosses = [lexicon.gloss(text, Pos.ADVERB) for text in texts]
        noun.article = Article.NONE
