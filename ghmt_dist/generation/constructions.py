"""Before any variant is offered, give a tree the words that English cannot do without."""

from typing import Final

from ghmt_dist.generation.clefts import complete_copula
from ghmt_dist.generation.complementation import complete_clause
from ghmt_dist.generation.ellipsis import complete_answer, complete_ellipsis, gather_remnant
from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.pronouns import is_person
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.offers import OperationLog
from ghmt_dist.tree import Article, Node, Number, Pos, Relation


class Constructions:
    def __init__(self, english: English, lexicon: Lexicon) -> None:
        self._english: Final = english
        self._lexicon: Final = lexicon

    def complete(self, roots: list[Node], log: OperationLog) -> None:
        previous: Node | None = None
        for root in roots:
            complete_ellipsis(root, previous, self._english, self._lexicon, log)
            previous = root if root.pos is Pos.VERB else previous
            self._visit(root, log)

    def _visit(self, node: Node, log: OperationLog) -> None:
        english, lexicon = self._english, self._lexicon
        if node.pos is Pos.VERB and node.english() == "be":
            complete_copula(node, lexicon, log)
        elif node.pos is Pos.VERB and node.number is Number.SINGULAR:
            node.glosses = [g for g in node.glosses if "each other" not in g.text] or node.glosses
        if node.pos is Pos.VERB:
            gather_remnant(node)
            complete_clause(node, english, lexicon)
        for child in node.children:
            if child.pos is Pos.ADJECTIVE and child.children and node.pos is Pos.NOUN:
                _negate_attribute(child, lexicon)
            if child.relation is Relation.CONJUNCT and node.pos is Pos.NOUN:
                _share_adjective(node, child)
            elif child.marker is not None and "age_unit" in english.classes(child):
                if node.is_nominal() and is_person(node, english):
                    _tell_age(node, child, lexicon)
            elif node.pos is Pos.VERB and child.pos is not Pos.VERB:
                if child.relation is Relation.CONJUNCT or child.relation is Relation.APPOSITION:
                    complete_ellipsis(child, node, english, lexicon, log)
                elif child.marker is not None:
                    complete_answer(child, node, english, lexicon)
            if child.children:
                self._visit(child, log)


def _negate_attribute(adjective: Node, lexicon: Lexicon) -> None:
    """*Actors not professional* are *non-professional actors*."""
    negation = adjective.children[0]
    if negation.english() != "not" or negation.children or adjective.fixed or adjective.marker:
        return
    if adjective.relation is Relation.MODIFIER and negation.position + 1 == adjective.position:
        adjective.glosses = [
            lexicon.gloss(f"non-{gloss.text}", gloss.pos, gloss.features)
            for gloss in adjective.glosses
        ]
        adjective.children = adjective.children[1:]
        adjective.absorb(negation)


def _share_adjective(first: Node, second: Node) -> None:
    """A plural adjective after two singulars is said of both: *a black hat and a black tie*."""
    last = second.children[-1] if second.children and second.number is Number.SINGULAR else None
    if last is None or last.pos is not Pos.ADJECTIVE or last.number is not Number.PLURAL:
        return
    if last.relation is Relation.MODIFIER and not last.children and last.marker is None:
        twin = last.copy()
        twin.position, twin.absorbed = first.position, (last.position,)
        first.children = first.children.copy()
        first.adopt(twin, Relation.MODIFIER)
        if second.article is Article.NONE:
            second.children.pop()


def _tell_age(person: Node, years: Node, lexicon: Lexicon) -> None:
    """*A boy of 5 years* is *a 5-year-old boy*, and between commas *aged 5*."""
    marker, count = years.marker, years.children[0] if years.children else None
    if marker is None or marker.english() != "of" or count is None or count.pos is not Pos.NUMBER:
        return
    if count.children or years.article or any([c.marker is None for c in years.children[1:]]):
        return
    place = person.children.index(years)
    is_set_off = place > 0 and person.children[place - 1].pos is Pos.PUNCTUATION
    if is_set_off or person.pos is Pos.NAME:
        age = lexicon.word([f"aged {count.english()}"], Pos.ADVERB, years.position)
    else:
        age = lexicon.word([f"{count.english()}-year-old"], Pos.ADJECTIVE, years.position)
    age.absorb(marker)
    age.absorb(count)
    person.children[place : place + 1] = [age, *years.children[1:]]
