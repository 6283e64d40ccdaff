"""Articles. The source's is the default; English may drop or add one, at a cost by context."""

from typing import Final

from ghmt_dist.generation.grammar.article_odds import context_of
from ghmt_dist.generation.grammar.builder import ForestBuilder
from ghmt_dist.ranking.forest import Choice, Forest, Leaf, Sequence
from ghmt_dist.ranking.orthography import AN, A
from ghmt_dist.tree import Article, Node, Number, Pos, Relation, Unmarked

_UNCOUNTED: Final = frozenset(["mass", "abstract", "plural"])
#: A singular with these odds of standing bare is generic, though no list has it.
_GENERIC: Final = 0.75


class Articles:
    def __init__(self, builder: ForestBuilder) -> None:
        self._builder: Final = builder
        self._english: Final = builder.english

    def say(self, noun: Node, restricted: bool) -> Forest | None:
        """`restricted` tells whether a phrase or clause after the noun picks out what is meant."""
        builder, at = self._builder, noun.start
        classes = self._english.classes(noun)
        if noun.word.endswith("%"):
            return None
        if "absolute" in classes and (noun.pos is not Pos.NOUN or noun.english() != "mine"):
            return None
        if noun.article is Article.INDEFINITE:
            return self._indefinite(noun, classes)
        determined = _is_determined(noun)
        odds = self._english.article_odds(noun)
        context = context_of(noun.number is Number.PLURAL, restricted)
        bare = odds.bare(context)
        if noun.article is Article.DEFINITE:
            if "takes_the" in classes:
                return builder.word("the", at)
            dropped = self._dropping(noun, classes, restricted, bare)
            if dropped == "singular_without_the" and noun.marker is None:
                # *At school* is English, and *bit mailman* only a headline.
                return builder.word("the", at)
            none = builder.feature(dropped + _context(noun, classes))
            return Choice([builder.word("the", at), self._with_odds(none, "bare_odds", bare)])
        if "takes_the" in classes and not determined:
            return Choice([builder.word("the", at), builder.feature("name_without_the")])
        if determined or noun.pos is not Pos.NOUN or "month" in classes or "weekday" in classes:
            return None
        if Unmarked.DEFINITE in noun.unmarked or Unmarked.INDEFINITE in noun.unmarked:
            return self._unmarked(noun, classes, bare, odds.indefinite(context))
        if noun.relation is Relation.ROOT or noun.relation is Relation.CONJUNCT:
            return None
        unchanged = builder.word("", at)
        if noun.number is Number.PLURAL or "mass" in classes or "plural" in classes:
            the = builder.word("the", at, "the_added_to_plural")
            return Choice([unchanged, self._with_odds(the, "the_added_odds", -bare)])
        said_of = noun.relation is Relation.PREDICATE and noun.marker is None
        added = [
            builder.feature("a_added_to_predicate" if said_of else "a_added"),
            builder.valued("a_added_odds", odds.indefinite(context)),
            _a(at),
        ]
        the = builder.word("the", at, "the_added")
        return Choice([unchanged, Sequence(added), self._with_odds(the, "the_added_odds", -bare)])

    def _with_odds(self, leaf: Leaf, feature: str, odds: float) -> Forest:
        return Sequence([leaf, self._builder.valued(feature, odds)]) if odds else leaf

    def _unmarked(self, noun: Node, classes: frozenset[str], bare: float, a: float) -> Forest:
        """A language that lacks an article says nothing by having none, so English odds decide."""
        builder, at = self._builder, noun.start
        is_count = not (noun.number is Number.PLURAL or "mass" in classes or "plural" in classes)
        is_joined = noun.relation is Relation.CONJUNCT
        none = builder.word("", at, "unmarked_bare_singular" if is_count and not is_joined else "")
        choices = [self._with_odds(none, "unmarked_bare_odds", bare)]
        if Unmarked.DEFINITE in noun.unmarked:
            the = "unmarked_the" if is_count else "unmarked_the_plural"
            choices.append(builder.word("the", at, the))
        if Unmarked.INDEFINITE in noun.unmarked and is_count:
            odds = self._with_odds(builder.feature("unmarked_a"), "unmarked_a_odds", a)
            choices.append(Sequence([odds, _a(at)]))
        return Choice(choices)

    def _indefinite(self, noun: Node, classes: frozenset[str]) -> Forest:
        builder, at = self._builder, noun.start
        counted = any(c.pos is Pos.NUMBER and c.position < noun.position for c in noun.children)
        if noun.number is Number.PLURAL or "plural" in classes:
            if counted:
                return Choice([builder.word("about", at), builder.word("some", at)])
            return Choice(
                [
                    builder.word("some", at),
                    builder.word("a few", at),
                    builder.feature("mass_without_a"),
                ]
            )
        if "mass" in classes:
            return Choice([builder.feature("mass_without_a"), _a(at)])
        return Choice([Leaf(A, at), Leaf(AN, at), builder.word("one", at, "one_for_a")])

    def _dropping(self, noun: Node, classes: frozenset[str], restricted: bool, bare: float) -> str:
        """The feature that leaving out the source's definite article counts."""
        if noun.pos is Pos.NAME:
            listed = bool(noun.glosses) and noun.glosses[0].pos is not Pos.OPAQUE
            return "listed_name_without_the" if listed and not noun.children else "name_without_the"
        if noun.pos is not Pos.NOUN:
            return "singular_without_the"
        for child in noun.children:
            if (
                child.pos is Pos.NUMBER
                and child.marker is None
                and child.position == noun.position + 1
            ):
                return "label_without_the"
            if child.english() in ("last", "next") and "time" in classes and not restricted:
                return "label_without_the"
            if child.pos is Pos.NUMBER and child.position < noun.position:
                return "label_without_the" if "unit" in classes else "singular_without_the"
            if child.english() == "all" and child.position < noun.start:
                return "all_without_the"
        if noun.word[0].isupper():
            return "singular_without_the"
        if noun.relation is Relation.CONJUNCT:
            return "conjunct_without_the"
        if noun.number is Number.PLURAL:
            return "restricted_plural_without_the" if restricted else "plural_without_the"
        if bare >= _GENERIC or not classes.isdisjoint(_UNCOUNTED):
            return "restricted_mass_without_the" if restricted else "mass_without_the"
        return "singular_without_the"


def _context(noun: Node, classes: frozenset[str]) -> str:
    """The further features that count for or against a generic reading of a common noun."""
    if noun.pos is not Pos.NOUN:
        return ""
    context = " episodic_without_the" if noun.episodic else ""
    if noun.relation is Relation.SUBJECT:
        context += " subject_without_the"
    elif noun.marker is not None:
        context += " of_without_the" if noun.marker.english() == "of" else " oblique_without_the"
    if "wordnet_person" in classes:
        context += " person_without_the"
    for child in noun.children:
        if child.pos is Pos.ADJECTIVE:
            return context + " modified_without_the"
    return context


def _a(position: int) -> Forest:
    return Choice([Leaf(A, position), Leaf(AN, position)])


def _is_determined(noun: Node) -> bool:
    for child in noun.children:
        if child.relation is Relation.DETERMINER:
            return True
        if child.marker is None and child.pos in (Pos.NUMBER, Pos.DETERMINER, Pos.OPAQUE):
            return True
    return False
