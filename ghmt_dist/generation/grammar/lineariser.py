"""The main rule (Fig. 5.14): say each node by the rule for its part of speech.

Linearisation changes no node. A rule that needs another shape of a node makes a copy.
"""

from typing import Final

from ghmt_dist.generation.english import English, Form
from ghmt_dist.generation.grammar.builder import ForestBuilder, Style, word_count
from ghmt_dist.generation.grammar.clauses import Clauses
from ghmt_dist.generation.grammar.noun_phrases import NounPhrases
from ghmt_dist.generation.grammar.order import sides
from ghmt_dist.generation.grammar.pronouns import Pronouns, is_personal, with_agreeing_glosses
from ghmt_dist.ranking.forest import (
    SENTENCE_BREAK,
    Choice,
    Forest,
    Leaf,
    Sequence,
    Words,
    pack,
    sequence,
)
from ghmt_dist.text.layout import NOWHERE
from ghmt_dist.tree import Article, Gender, Node, Number, Pos, Relation, Tense, Unmarked

_BREAK: Final = Words(SENTENCE_BREAK)
_DEGREES: Final = {"more": Form.COMPARATIVE, "most": Form.SUPERLATIVE}
_GIST_FORMS: Final = {
    Tense.PAST: Form.PAST,
    Tense.IMPERFECT: Form.PAST,
    Tense.GERUND: Form.GERUND,
    Tense.PARTICIPLE: Form.PARTICIPLE,
}


class Lineariser(ForestBuilder):
    def __init__(self, english: English) -> None:
        super().__init__(english)
        self._clauses: Final = Clauses(self)
        self._noun_phrases: Final = NounPhrases(self)
        self._pronouns: Final = Pronouns(self)
        self._said: Final[dict[Node, tuple[Style, Forest]]] = {}

    def linearise(self, sentences: list[list[Node]], gist: bool = False) -> Forest:
        """The forest for a run of sentences. For GIST their words are only inflected."""
        self._said.clear()
        parts: list[Forest] = []
        for roots in sentences:
            if parts:
                parts.append(Leaf(_BREAK))
            for root in roots:
                parts.append(self.glosses(root, _gist_form(root)) if gist else self.say(root))
        return Sequence(parts)

    def say(self, node: Node, style: Style = Style.PLAIN) -> Forest:
        # Variants share their unchanged dependents, and so share those dependents' forests.
        said = self._said.get(node)
        if said is not None and said[0] is style:
            return said[1]
        variants = node.variants
        if variants and (style is Style.COMPOUND or style is Style.UNMARKED):
            variants = [variant for variant in variants if variant.pos is node.pos]
        if variants:
            forest = sequence(pack([self._phrase(variant, style) for variant in variants]))
        else:
            forest = sequence(self._phrase(node, style))
        self._said[node] = (style, forest)
        return forest

    def _phrase(self, node: Node, style: Style) -> list[Forest]:
        pos = node.pos
        if node.relation is Relation.SUBJECT:
            node = with_agreeing_glosses(node, self.english)
        if pos is Pos.VERB:
            parts = self._clauses.say(node, style)
        elif pos is Pos.NOUN or pos is Pos.NAME or (pos is not Pos.ADJECTIVE and node.article):
            parts = self._noun_phrases.say(node, style)
            if node.unmarked and _may_be_plural(node, style):
                plural = node.copy()
                plural.number = Number.PLURAL
                other = [self.feature("unmarked_plural"), *self._noun_phrases.say(plural, style)]
                parts = pack([parts, other])
        else:
            parts = self._other_phrase(node, style)
        for position in node.absorbed:
            parts = [self.word("", position), *parts]
        if node.features:
            return [Leaf(Words("", node.features)), *parts]
        return parts

    def _other_phrase(self, node: Node, style: Style) -> list[Forest]:
        """Adjectives, adverbs, pronouns and the rest keep their dependents in source order."""
        if node.relation is Relation.ROOT and node.english() and len(node.glosses) > 1:
            # A word that stands alone is not one that English may leave unsaid.
            node = node.with_glosses([bool(gloss.text) for gloss in node.glosses])
            node.affinities = []
        if not node.children and node.marker is None and not node.article:
            return [self._own_words(node, Form.BASE, style)]
        before, after = sides(node)
        form = Form.BASE
        degree: Node | None = None
        graded = node.pos is Pos.ADJECTIVE or node.pos is Pos.ADVERB
        if graded and before and before[-1].english() in _DEGREES and _is_plain(before[-1]):
            compared = any(c.marker is not None and c.marker.english() == "than" for c in after)
            definite = style is Style.SUPERLATIVE or node.article is Article.DEFINITE
            form = Form.SUPERLATIVE if definite and not compared else Form.COMPARATIVE
            degree = before.pop()
            before.extend(degree.children)
            if degree.fixed or degree.english() == "most":
                form = _DEGREES[degree.english()]
        proportion = graded and bool(before) and before[-1].english() == "the more"
        if proportion:
            form, degree = Form.COMPARATIVE, before.pop()
        outer = [child for child in before if child.position < node.start or not node.article]
        parts = self.opening(node, outer, None if style is Style.UNMARKED else self.marker(node))
        if node.article and "absolute" not in self.english.classes(node):
            parts.append(self.word("the" if node.article is Article.DEFINITE else "a", node.start))
        parts.extend([self.say(child) for child in before[len(outer) :]])
        if degree is not None:
            parts.extend([self.word("the", degree.position)] if proportion else [])
            parts.extend([self.word("", at) for at in (degree.position, *degree.absorbed)])
        parts.append(self._own_words(node, form, style))
        if node.article and node.pos is Pos.ADJECTIVE and node.number is not Number.PLURAL:
            parts.append(self._prop_word(node))
        parts.extend(
            [
                self.say(child, style if style is Style.SUPERLATIVE else Style.PLAIN)
                for child in after
            ]
        )
        return parts

    def _prop_word(self, adjective: Node) -> Forest:
        """What an adjective that stands for a noun may take: *the green one*, *the best thing*."""
        at = adjective.position
        if adjective.gender is not Gender.NEUTER:
            return Choice([self.word("", NOWHERE), self.word("one", at, "one_added")])
        is_argument = adjective.relation in (Relation.SUBJECT, Relation.PREDICATE, Relation.ROOT)
        feature = "thing_added" if is_argument else "one_added"
        return Choice([self.word("", NOWHERE), self.word("thing", at, feature)])

    def _own_words(self, node: Node, form: Form, style: Style) -> Forest:
        return self._pronouns.say(node, style) if is_personal(node) else self.glosses(node, form)


def _may_be_plural(noun: Node, style: Style) -> bool:
    """A subject is left singular, as its verb has agreed with it."""
    is_free = noun.relation is not Relation.SUBJECT and style is not Style.COMPOUND
    return is_free and Unmarked.NUMBER in noun.unmarked


def _is_plain(degree: Node) -> bool:
    """*More* by itself, or with an adverb that may stand before a comparative: *much stronger*."""
    adverbs = [c for c in degree.children if c.pos is Pos.ADVERB and c.position < degree.position]
    return word_count(degree) == 1 + len(adverbs)


def _gist_form(node: Node) -> Form:
    if node.pos is Pos.NOUN and node.number is Number.PLURAL:
        return Form.PLURAL
    if node.tense is Tense.PRESENT:
        return Form.THIRD if node.person == 3 and node.number is Number.SINGULAR else Form.PRESENT
    return _GIST_FORMS.get(node.tense, Form.BASE)
