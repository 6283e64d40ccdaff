"""Before any variant is offered, give a tree the words that English cannot do without."""

from typing import Final

from ghmt_dist.generation.clefts import complete_copula
from ghmt_dist.generation.complementation import complete_clause
from ghmt_dist.generation.determiners import complete_determiners, grade_with_such
from ghmt_dist.generation.ellipsis import complete_answer, complete_ellipsis, gather_remnant
from ghmt_dist.generation.english import English
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.modifiers import (
    complete_adjective,
    complete_noun,
    name_woman,
    read_same_as_pronoun,
    tell_age_at,
)
from ghmt_dist.generation.offers import OperationLog
from ghmt_dist.tree import Article, Gender, Node, Number, Pos, Relation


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
        if node.pos is Pos.VERB:
            self._visit_verb(node, log)
        elif node.children and node.is_nominal():
            complete_noun(node, english, lexicon)
            complete_determiners(node, english, lexicon)
            grade_with_such(node, lexicon)
        elif node.children and node.pos is Pos.ADJECTIVE:
            complete_adjective(node, english, lexicon)
        for child in node.children:
            if child.gender is Gender.FEMININE and child.english().endswith("man"):
                name_woman(child, lexicon)
            if child.children:
                self._visit(child, log)
            elif child.article is Article.DEFINITE and child.english() == "same":
                read_same_as_pronoun(child, node, lexicon)

    def _visit_verb(self, verb: Node, log: OperationLog) -> None:
        english, lexicon = self._english, self._lexicon
        if verb.english() == "be":
            complete_copula(verb, lexicon, log)
        elif verb.number is Number.SINGULAR:
            verb.glosses = [g for g in verb.glosses if "each other" not in g.text] or verb.glosses
        elif verb.person == 1 and any("each other" in gloss.text for gloss in verb.glosses):
            # *We see each other* is far likelier than *we are seen*.
            verb.glosses = [
                gloss
                for gloss in verb.glosses
                if "each other" in gloss.text or gloss.text == "meet"
            ]
        gather_remnant(verb)
        complete_clause(verb, english, lexicon)
        for child in verb.children:
            if child.pos is Pos.VERB:
                continue
            if child.relation is Relation.CONJUNCT or child.relation is Relation.APPOSITION:
                complete_ellipsis(child, verb, english, lexicon, log)
            elif child.marker is not None:
                complete_answer(child, verb, english, lexicon)
                tell_age_at(verb, child, english, lexicon)
