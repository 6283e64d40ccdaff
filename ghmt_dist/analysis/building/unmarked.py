"""The features of a node whose language has a `trusted_parser`, and those that it leaves open."""

from ghmt_dist.analysis.readings.words import (
    NEGATED,
    PASSIVE,
    PERFECT,
    PROGRESSIVE,
    TENSELESS,
    Morphology,
)
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Article, Node, Number, Role, Unmarked


def read_group_features(verb: Node, morphology: Morphology) -> None:
    """What the pass `verb_features` found in the verb's group."""
    features = morphology.features
    verb.passive = PASSIVE in features
    verb.perfect = PERFECT in features
    verb.progressive = PROGRESSIVE in features
    verb.negated = NEGATED in features
    verb.unmarked = (Unmarked.TENSE,) if TENSELESS in features else ()


def read_noun_features(noun: Node, token: Token, language: Language) -> None:
    """An article may be an affix of the noun or of its adjective, and a count shows number."""
    if not noun.article and not language.no_definite_article and token.child(Dep.DET) is None:
        for word in [token, *[child for child in token.children if child.relation is Dep.AMOD]]:
            if not word.word.morphology.features.isdisjoint(["Definite=Def", "Definite=Cons"]):
                noun.article, noun.start = Article.DEFINITE, min(noun.start, word.position)
    if noun.article is Article.DEFINITE and any(_is_definite(c) for c in token.children):
        noun.article = Article.NONE  # *to spiti mou* 'my house'
    counts = [child for child in token.children if child.relation is Dep.NUMMOD]
    is_plural = language.no_number and any(_is_plural_word(child) for child in token.children)
    if is_plural or any(_counts_several(count, token) for count in counts):
        noun.number = Number.PLURAL
    unmarked: list[Unmarked] = []
    if not noun.article:
        unmarked += [Unmarked.DEFINITE] if language.no_definite_article else []
        unmarked += [Unmarked.INDEFINITE] if language.no_indefinite_article else []
    if language.no_number and noun.number is not Number.PLURAL and not counts:
        unmarked += [] if noun.article is Article.INDEFINITE else [Unmarked.NUMBER]
    noun.unmarked = tuple(unmarked)


def _is_definite(token: Token) -> bool:
    points = "PronType=Dem" in token.word.morphology.features
    return token.relation is Dep.DET and (points or token.word.role is Role.POSSESSIVE)


def _counts_several(count: Token, noun: Token) -> bool:
    senses = count.word.lexeme.senses
    is_one = count.text == "1" or any(sense.english.startswith("one") for sense in senses)
    return not is_one and (count.position < noun.position or count.unordered)


def _is_plural_word(token: Token) -> bool:
    return token.relation is Dep.DET and token.word.number is Number.PLURAL and not token.word.role
