"""Give each node of a tree its English words. The structure is left as it is."""

from pathlib import Path
from typing import Final

from ghmt_dist.caching import WORD_TYPES, Cache
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.entries import FeatureRule, read_dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.glossing.numbers import number_glosses
from ghmt_dist.glossing.spelling import Guesser
from ghmt_dist.tree import Article, Gender, Gloss, Node, Number, Pos, Tense

_OPEN_CLASSES: Final = (Pos.NOUN, Pos.ADJECTIVE, Pos.VERB, Pos.ADVERB)


class Glosser:
    def __init__(self, pack: Path, language: Language, dictionary: Dictionary) -> None:
        self._language: Final = language
        self._dictionary: Final = dictionary
        self._guesser: Final = Guesser(pack, language, dictionary)
        self._cache: Final[dict[Pos, Cache[str, list[Gloss]]]] = {
            pos: Cache(WORD_TYPES // 4) for pos in Pos
        }
        self._feature_rules: Final = [
            rule
            for rule in read_dictionary(pack / "lexicon" / "rules.txt")
            if isinstance(rule, FeatureRule)
        ]

    def gloss(self, node: Node, unknown: list[Node]) -> None:
        """Gloss a tree. Words that can only be copied are added to `unknown`."""
        if not node.glosses and not node.implied:
            node.glosses = self._glosses(node.lemma, node.pos)
            if not node.glosses:
                node.glosses = self._glosses(node.word, Pos.OPAQUE)
                if node.word.islower() or self._is_capitalised_noun(node):
                    unknown.append(node)
            elif self._is_capitalised_noun(node):
                node.word = node.word.lower()  # generation reads a capital as a title's
        if node.passive_lemma and not node.fixed:
            node.passive_glosses = self._glosses(node.passive_lemma, Pos.VERB)[:2]
        for rule in self._feature_rules:
            _map_feature(node, rule)
        if node.marker is not None:
            self.gloss(node.marker, unknown)
        for child in node.children:
            self.gloss(child, unknown)

    def _is_capitalised_noun(self, node: Node) -> bool:
        return self._language.capitalised_nouns and node.pos is Pos.NOUN

    def _glosses(self, lemma: str, pos: Pos) -> list[Gloss]:
        cache = self._cache[pos]
        glosses = cache.get(lemma)
        if glosses is None:
            glosses = cache.put(lemma, self._look_up(lemma, pos))
        return glosses

    def _look_up(self, lemma: str, pos: Pos) -> list[Gloss]:
        if pos is Pos.OPAQUE or pos is Pos.PUNCTUATION:
            return [Gloss(lemma, Pos.OPAQUE)]
        if pos is Pos.NUMBER and (lemma[-1].isdigit() or not lemma[0].isalpha()):
            return number_glosses(lemma, self._language)
        if pos is Pos.NAME and not self._dictionary.lexeme(lemma).has(pos):
            return [Gloss(lemma, Pos.OPAQUE)]
        glosses = self._dictionary.glosses(lemma, pos)
        if not glosses and pos in _OPEN_CLASSES:
            return self._guesser.guess(lemma, pos)
        return glosses


def _map_feature(node: Node, rule: FeatureRule) -> None:
    if rule.feature == "tense" and node.tense == rule.source:
        node.tense = Tense(rule.english)
    elif rule.feature == "number" and node.number == rule.source:
        node.number = Number(rule.english)
    elif rule.feature == "gender" and node.gender == rule.source:
        node.gender = Gender(rule.english)
    elif rule.feature == "article" and node.article == rule.source:
        node.article = Article(rule.english)
