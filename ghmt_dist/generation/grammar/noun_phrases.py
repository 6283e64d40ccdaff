"""Noun phrases (Figs. 5.15 and 5.16): modifiers in order, and *of*, compound or possessive."""

from typing import Final

from ghmt_dist.generation.english import Form
from ghmt_dist.generation.grammar.articles import Articles
from ghmt_dist.generation.grammar.builder import ForestBuilder, Style, marker_place
from ghmt_dist.generation.grammar.order import sides
from ghmt_dist.generation.grammar.pronouns import is_person
from ghmt_dist.ranking.forest import Choice, Forest, Leaf, pack
from ghmt_dist.ranking.orthography import DOLLAR
from ghmt_dist.tree import Article, Node, Number, Pos, Relation, Role, Tense, Unmarked

#: Fig. 5.15's classes of modifier, from the determiner inward. None stands for any other.
_ORDER: Final = (
    *("ordinal", "postdeterminer", "number", "opinion", "size", "", "age", "shape"),
    *("color", "provenance", "material", "denominal"),
)
_RANKS: Final = {name: rank for rank, name in enumerate(_ORDER)}
_OWNERS: Final = ("wordnet_group", "wordnet_location", "wordnet_animal")


class _Modifiers:
    """A noun's dependents by their places in English."""

    def __init__(self) -> None:
        #: Before the article: conjunctions, brackets, *only*, *all*.
        self.leading: Final[list[Node]] = []
        self.determiners: Final[list[Node]] = []
        self.attributes: list[Node] = []
        self.following: Final[list[Node]] = []


_UNMODIFIED: Final = _Modifiers()


class NounPhrases:
    def __init__(self, builder: ForestBuilder) -> None:
        self._builder: Final = builder
        self._english: Final = builder.english
        self._articles: Final = Articles(builder)

    def say(self, noun: Node, style: Style) -> list[Forest]:
        builder = self._builder
        classes = self._english.classes(noun)
        modifiers = self._sort(noun)
        following = modifiers.following
        marker = (
            None if style is Style.UNMARKED or style is Style.COMPOUND else builder.marker(noun)
        )
        postposed = noun.marker is not None and "postposition" in self._english.classes(noun.marker)
        parts = builder.opening(noun, modifiers.leading, None if postposed else marker)

        definite = noun.article is Article.DEFINITE
        definite = definite or any(child.role is Role.POSSESSIVE for child in noun.children)
        degree = Style.SUPERLATIVE if definite else Style.PLAIN
        determiners = [self._determiner(child, classes) for child in modifiers.determiners]
        attributes = [builder.say(child, degree) for child in modifiers.attributes]
        titled = "title" in classes and bool(following) and _is_name_after(following[0], noun)
        head = builder.glosses(noun, Form.TITLE if titled else self._form(noun, modifiers, style))
        if "date" in classes or "weekday" in classes:
            parts.extend(self._day(noun, modifiers))
        elif style is not Style.COMPOUND and not (titled and definite):
            article = self._articles.say(noun, bool(following) and _restricts(following[0]))
            determiners = determiners if article is None else [article, *determiners]

        if following and following[0].pos is not Pos.PUNCTUATION:
            parts.extend(
                self._with_first_postmodifier(
                    noun, following[0], determiners, attributes, head, style
                )
            )
            following = following[1:]
        else:
            parts.extend([*determiners, *attributes, head])
        if postposed and marker is not None:
            parts.append(marker)
        for child in following:
            parts.append(builder.say(child))
        return parts

    def _determiner(self, word: Node, classes: frozenset[str]) -> Forest:
        """*Many people*, though the source has *much*."""
        if "plural" not in classes or word.children or not word.english().endswith(" much"):
            return self._builder.say(word)
        return self._builder.word(word.english().replace(" much", " many"), word.position)

    def _sort(self, noun: Node) -> _Modifiers:
        if not noun.children:
            return _UNMODIFIED
        modifiers = _Modifiers()
        inner: list[Node] = []
        set_off = False
        # What stands before the article or the preposition is outside the phrase proper.
        start = noun.start if noun.article else marker_place(noun)
        before, after = sides(noun)
        for index, child in enumerate(before + after):
            if index >= len(before):
                set_off = set_off or child.pos is Pos.PUNCTUATION
                set_off = set_off or child.relation is Relation.CONJUNCT
                if not set_off and noun.pos is not Pos.NUMBER and self._is_attribute(child):
                    inner.insert(0, child)
                elif not set_off and child.role is Role.POSSESSIVE and not noun.article:
                    modifiers.determiners.append(child)
                else:
                    modifiers.following.append(child)
            elif child.unordered and child.relation is Relation.DETERMINER:
                modifiers.determiners.append(child)
            elif child.position < start and child.role is not Role.POSSESSIVE:
                modifiers.leading.append(child)
            elif modifiers.attributes or self._is_attribute(child) or child.pos is Pos.NUMBER:
                modifiers.attributes.append(child)
            elif noun.article or modifiers.determiners or child.relation is Relation.DETERMINER:
                modifiers.determiners.append(child)
            elif noun.unmarked and child.pos in (Pos.NOUN, Pos.NAME, Pos.VERB, Pos.ADJECTIVE):
                modifiers.attributes.append(child)
            else:
                modifiers.leading.append(child)
        plain = all(c.pos is Pos.ADJECTIVE or c.pos is Pos.NUMBER for c in modifiers.attributes)
        if len(modifiers.attributes) + len(inner) > 1 and plain:
            ranked = [(self._rank(c), i, c) for i, c in enumerate(modifiers.attributes + inner)]
            modifiers.attributes = [child for _, _, child in sorted(ranked)]
        else:
            modifiers.attributes.extend(inner)
        return modifiers

    def _is_attribute(self, child: Node) -> bool:
        """Whether a modifier is an adjective with so little of its own that it can go first."""
        if child.relation is not Relation.MODIFIER or not _is_light_adjective(child):
            return False
        return child.pos is Pos.ADJECTIVE and "postposed" not in self._english.classes(child)

    def _rank(self, child: Node) -> int:
        if child.pos is Pos.NUMBER:
            return _RANKS["number"]
        classes = self._english.classes(child)
        for name in _ORDER:
            if name in classes:
                return _RANKS[name] if name != "postdeterminer" else _RANKS["opinion"]
        return _RANKS[""]

    def _form(self, noun: Node, modifiers: _Modifiers, style: Style) -> Form:
        if noun.number is not Number.PLURAL or noun.pos is not Pos.NOUN or style is Style.COMPOUND:
            return Form.BASE
        return Form.BASE if self._is_multiplied(noun) else Form.PLURAL

    def _is_multiplied(self, noun: Node) -> bool:
        """Whether a multiplier has a count, and so stays singular: *three million*."""
        if "multiplier" not in self._english.classes(noun):
            return False
        counts = [c for c in noun.children if c.position < noun.position and c.marker is None]
        counted = any(
            c.pos not in (Pos.PUNCTUATION, Pos.COORDINATOR, Pos.ADJECTIVE) for c in counts
        )
        return counted or noun.number is not Number.PLURAL

    def _day(self, noun: Node, modifiers: _Modifiers) -> list[Forest]:
        """A day used as an adverbial takes *on* and no article: *on Monday*."""
        builder = self._builder
        if noun.article is Article.INDEFINITE:
            return [builder.word("one", noun.start)]
        is_adverbial = (
            noun.relation is not Relation.SUBJECT and noun.marker is None and bool(noun.article)
        )
        if (
            not is_adverbial
            or modifiers.attributes
            or (modifiers.leading and noun.relation is not Relation.CONJUNCT)
        ):
            return []
        return [Choice([builder.word("on", noun.start), builder.feature("day_without_on")])]

    def _with_first_postmodifier(
        self,
        noun: Node,
        child: Node,
        determiners: list[Forest],
        attributes: list[Forest],
        head: Forest,
        style: Style,
    ) -> list[Forest]:
        """The phrase up to the first dependent after the noun, which English may put before it."""
        builder = self._builder
        start = determiners + attributes
        degree = Style.SUPERLATIVE if noun.article is Article.DEFINITE else Style.PLAIN
        is_of = _is_genitive(child)
        if is_of and not child.article and child.pos is Pos.NOUN and self._is_multiplied(noun):
            counted = [
                *start,
                head,
                builder.feature("", child.marker),
                builder.say(child, Style.UNMARKED),
            ]
            if child.english() != "dollar" or child.children or not attributes:
                return counted
            sign = [
                builder.feature("dollar_sign", child.marker),
                Leaf(DOLLAR, child.position),
                *attributes,
                head,
            ]
            return pack([counted, determiners + sign])
        said = builder.say(child, degree if child.marker is None else Style.PLAIN)
        alternatives = [[*start, head, said]]
        if style is Style.COMPOUND and is_of:
            return [
                *start,
                builder.feature("", child.marker),
                builder.say(child, Style.COMPOUND),
                head,
            ]
        if noun.pos is Pos.NOUN and _is_bare_apposition(child):
            is_day = "weekday" in self._english.classes(noun)
            if not is_day and (child.pos is Pos.NOUN or not is_person(noun, self._english)):
                alternatives.append([*start, builder.feature("name_first"), said, head])
        elif child.relation is not Relation.MODIFIER or not noun.is_nominal():
            return alternatives[0]
        elif _is_light_adjective(child):
            alternatives.append(
                [*determiners, builder.feature("participle_first"), said, *attributes, head]
            )
        elif is_of and (child.pos is Pos.NOUN or child.pos is Pos.NAME) and _is_light_noun(child):
            if child.child(Relation.DETERMINER) is None and child.article is not Article.INDEFINITE:
                compound = [
                    builder.feature(_compound_feature(child), child.marker),
                    builder.say(child, Style.COMPOUND),
                ]
                if child.children:
                    compound.insert(0, builder.feature("long_compound"))
                alternatives.append([*start, *compound, head])
            feature = self._possessive_feature(child)
            is_definite = noun.article is Article.DEFINITE or _may_be_definite(noun)
            if feature and is_definite and len(determiners) == 1:
                owner = [builder.say(child, Style.UNMARKED), builder.word("'s", child.position)]
                alternatives.append(
                    [builder.feature(feature, child.marker), *owner, *attributes, head]
                )
        return pack(alternatives)

    def _possessive_feature(self, owner: Node) -> str:
        is_bare = not owner.article and owner.child(Relation.DETERMINER) is None
        if owner.pos is Pos.NOUN and is_bare and not _may_be_definite(owner):
            return ""
        if is_person(owner, self._english):
            return "possessive_of_name" if owner.pos is Pos.NAME else "possessive_of_person"
        classes = self._english.classes(owner)
        owns = owner.pos is Pos.NAME or any(name in classes for name in _OWNERS)
        return (
            "possessive_of_thing"
            if owns and "date" not in classes and "month" not in classes
            else ""
        )


def _may_be_definite(noun: Node) -> bool:
    return Unmarked.DEFINITE in noun.unmarked and noun.child(Relation.DETERMINER) is None


def _compound_feature(modifier: Node) -> str:
    if modifier.pos is Pos.NAME:
        return "compound_of_name"
    if modifier.word[0].isupper():
        return "compound_of_title"
    if modifier.article:
        return "compound_of_definite"
    return "compound_of_plural" if modifier.number is Number.PLURAL else "compound"


def _is_name_after(child: Node, noun: Node) -> bool:
    is_name = child.pos is Pos.NAME and child.marker is None and not child.article
    return is_name and child.relation is Relation.APPOSITION and noun.number is not Number.PLURAL


def _is_bare_apposition(child: Node) -> bool:
    """A name or noun that English may put first: *the Ebro river*, *the member countries*."""
    bare = child.marker is None and not child.article and not child.children
    return bare and child.relation is Relation.APPOSITION and child.pos in (Pos.NOUN, Pos.NAME)


def _restricts(child: Node) -> bool:
    return child.marker is not None or child.pos is Pos.VERB


def _is_light_adjective(node: Node) -> bool:
    if node.marker is not None or node.article:
        return False
    if node.pos is not Pos.ADJECTIVE and node.tense is not Tense.PARTICIPLE:
        return False
    for child in node.children:
        if child.relation is Relation.CONJUNCT or child.pos is Pos.ADJECTIVE:
            if not _is_light_adjective(child):
                return False
        elif child.pos is Pos.ADVERB:
            if child.children or child.position > node.position:
                return False
        elif child.pos is not Pos.COORDINATOR and child.word not in (",", "-", "/"):
            return False
    return True


def _is_light_noun(node: Node) -> bool:
    """Whether all of a noun phrase could stand before another noun."""
    if len(node.children) > 2:
        return False
    for child in node.children:
        if _is_genitive(child):
            bare = child.pos is Pos.NOUN and not child.children and not child.article
            if not bare or len(node.children) > 1:
                return False
        elif (
            child.children
            or child.marker is not None
            or not (
                child.pos is Pos.ADJECTIVE
                or child.relation is Relation.DETERMINER
                or _is_name_after(child, node)
            )
        ):
            return False
    return True


def _is_genitive(node: Node) -> bool:
    """Whether *of* is the first gloss that the dictionary gave its preposition."""
    if node.marker is None or node.pos is Pos.VERB:
        return False
    for gloss in node.marker.glosses:
        if gloss.text == "of":
            return all(name != "preposition_rank" for name, _ in gloss.features)
    return False
