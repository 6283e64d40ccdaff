"""Give each node of a tree its English words. The structure is left as it is."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

from ghmt_dist.caching import WORD_TYPES, Cache
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.entries import FeatureRule, read_dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.glossing.numbers import number_glosses
from ghmt_dist.glossing.spelling import Guesser
from ghmt_dist.glossing.values import ValueGlosser
from ghmt_dist.tree import Article, Degree, Gender, Gloss, Node, Number, Pos, Relation, Sense, Tense
from ghmt_dist.values import Term

_OPEN_CLASSES: Final = (Pos.NOUN, Pos.ADJECTIVE, Pos.VERB, Pos.ADVERB)
_DEGREE_WORDS: Final = {
    Degree.COMPARATIVE: [Gloss("more", Pos.ADVERB)],
    Degree.SUPERLATIVE: [Gloss("most", Pos.ADVERB)],
    Degree.INTENSIVE: [Gloss("very", Pos.ADVERB)],
}


class Glosser:
    def __init__(
        self, pack: Path, language: Language, dictionary: Dictionary, glossary: Mapping[str, str]
    ) -> None:
        self._values: Final = ValueGlosser(language, dictionary, glossary)
        self._by_sense: Final[dict[Pos, Cache[str, list[Gloss]]]] = {
            pos: Cache(WORD_TYPES // 4) for pos in Pos
        }
        self._names: Final[Cache[str, list[Gloss]]] = Cache(WORD_TYPES // 10)
        self._language: Final = language
        self._dictionary: Final = dictionary
        self._guesser: Final = Guesser(pack, language, dictionary)
        self._cache: Final[dict[Pos, Cache[str, list[Gloss]]]] = {
            pos: Cache(WORD_TYPES // (3 if pos is Pos.NOUN else 6)) for pos in Pos
        }
        self._feature_rules: Final = [
            rule
            for rule in read_dictionary(pack / "lexicon" / "rules.txt")
            if isinstance(rule, FeatureRule)
        ]

    def gloss(self, node: Node, unknown: list[Node]) -> None:
        """Gloss a tree. Words that can only be copied are added to `unknown`."""
        if node.value is not None:
            node.glosses = self._values.glosses(node.value, node)
            node.fixed = isinstance(node.value, Term)
        elif node.sense is not None:
            node.glosses = self._glosses_of(node.sense)
            node.fixed = node.fixed or node.sense.key.endswith("+label")
        elif not node.implied:
            node.glosses = self._glosses(node.lemma, node.pos)
            if not node.glosses:
                node.glosses = self._glosses(node.word, Pos.OPAQUE)
                if (
                    node.word.islower()
                    or self._is_caseless(node.word)
                    or self._is_capitalised_noun(node)
                ):
                    unknown.append(node)
            elif self._is_capitalised_noun(node):
                node.word = node.word.lower()  # generation reads a capital as a title's
            elif node.marker is not None and node.word[0].isupper() and _is_bare_noun(node):
                node.glosses = self._with_name(node.word, node.glosses)
        if node.passive_sense is not None and not node.fixed:
            node.passive_glosses = self._glosses_of(node.passive_sense)[:2]
        for rule in self._feature_rules:
            _map_feature(node, rule)
        if node.marker is not None:
            self.gloss(node.marker, unknown)
        for child in node.children:
            self.gloss(child, unknown)
        if node.degree is not Degree.NONE:
            _add_degree_word(node)

    def _with_name(self, word: str, glosses: list[Gloss]) -> list[Gloss]:
        """Offer a capitalised word as it is too, if English knows it as a name: *de Lima*."""
        offered = self._names.get(word)
        if offered is None:
            is_name = self._guesser.is_english_name(word)
            name = Gloss(word, Pos.OPAQUE, (("kept_as_name", 1.0),))
            offered = self._names.put(word, [name] if is_name else [])
        return [*glosses, *offered] if offered else glosses

    def _glosses_of(self, sense: Sense) -> list[Gloss]:
        cache = self._by_sense[sense.pos]
        return cache.get(sense.key) or cache.put(sense.key, self._dictionary.glosses_of(sense))

    def _is_caseless(self, word: str) -> bool:
        return self._language.trusted_parser and word[:1].isalpha() and word.lower() == word.upper()

    def _is_capitalised_noun(self, node: Node) -> bool:
        return self._language.capitalised_nouns and node.pos is Pos.NOUN

    def _glosses(self, lemma: str, pos: Pos) -> list[Gloss]:
        cache = self._cache[pos]
        glosses = cache.get(lemma)
        if glosses is None:
            glosses = cache.put(lemma, self._look_up(lemma, pos))
        return glosses

    def _look_up(self, lemma: str, pos: Pos) -> list[Gloss]:
        lookalikes = self._guesser.lookalikes
        if pos is Pos.OPAQUE or pos is Pos.PUNCTUATION:
            return [Gloss(lookalikes.copied(lemma), Pos.OPAQUE)]
        if pos is Pos.NUMBER and (lemma[-1].isdigit() or not lemma[0].isalpha()):
            return number_glosses(lookalikes.copied(lemma), self._language)
        if pos is Pos.NAME and not self._dictionary.lexeme(lemma).has(pos):
            return [Gloss(lookalikes.name(lemma), Pos.OPAQUE)]
        glosses = self._dictionary.glosses(lemma, pos)
        if not glosses and pos in _OPEN_CLASSES:
            return self._guesser.guess(lemma, pos)
        return glosses


def _is_bare_noun(node: Node) -> bool:
    return node.pos is Pos.NOUN and not node.article and not node.children


def _add_degree_word(node: Node) -> None:
    """An inflected degree becomes *more* or *most*, which the grammar may make an ending again."""
    glosses = _DEGREE_WORDS[node.degree]
    word = Node(glosses[0].text, glosses[0].text, Pos.ADVERB, node.position - 1)
    word.glosses, word.fixed = glosses, True
    node.adopt(word, Relation.MODIFIER)


def _map_feature(node: Node, rule: FeatureRule) -> None:
    if rule.feature == "tense" and node.tense == rule.source:
        node.tense = Tense(rule.english)
    elif rule.feature == "number" and node.number == rule.source:
        node.number = Number(rule.english)
    elif rule.feature == "gender" and node.gender == rule.source:
        node.gender = Gender(rule.english)
    elif rule.feature == "article" and node.article == rule.source:
        node.article = Article(rule.english)
