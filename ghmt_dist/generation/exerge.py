"""Exerge (Fig. 5.1): overgenerate English ways to say a glossed tree, then prune them."""

from pathlib import Path

from ghmt_dist.generation.assign import Assigner
from ghmt_dist.generation.attachment import reattached
from ghmt_dist.generation.catvar import light_gloss, motion_gloss
from ghmt_dist.generation.conflate import (
    adverb_conflation,
    nn_conflation,
    nr_conflation,
    result_conflation,
    state_conflation,
)
from ghmt_dist.generation.constructions import Constructions
from ghmt_dist.generation.english import English
from ghmt_dist.generation.government import govern
from ghmt_dist.generation.inflate import (
    age_inflation,
    head_swap,
    nn_inflation,
    nr_inflation,
    state_inflation,
    support_inflation,
)
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.negation import negated_objects
from ghmt_dist.generation.offers import CAPS, TOTAL_CAP, Offer, OperationLog
from ghmt_dist.generation.possessors import mark_loser, raise_possessor
from ghmt_dist.generation.prune import Pruner
from ghmt_dist.generation.recategorise import (
    action_as_verb,
    adverb_as_verb,
    clause_as_infinitive,
    clause_as_modifier,
    phrase_as_adjective,
)
from ghmt_dist.generation.restructure import restructure
from ghmt_dist.generation.second_readings import second_readings
from ghmt_dist.settings import Settings
from ghmt_dist.tree import Node, Pos, Relation


class Exerge:
    def __init__(
        self, pack_root: Path, english: English, settings: Settings, weights: dict[str, float]
    ) -> None:
        self._english = english
        self._lexicon = Lexicon(pack_root)
        self._assigner = Assigner(self._lexicon)
        self._constructions = Constructions(english, self._lexicon)
        self._pruner = Pruner(pack_root, settings, weights)
        self._restructuring = settings.restructuring
        self._linking = settings.thematic_linking and settings.mode == "full"
        self._expanding = settings.structural_expansion
        self._retaining = settings.retain_original
        self._caps = {name: getattr(settings, name) for name in (*CAPS.values(), TOTAL_CAP)}

    def complete(self, roots: list[Node], log: OperationLog) -> None:
        if self._restructuring:
            self._constructions.complete(roots, log)

    def restructure(self, root: Node, log: OperationLog) -> None:
        """Swap from the top down, so that a subject reaches the verb that gives it its role."""
        self._restructure_below(root, log, set())

    def expand(self, root: Node, log: OperationLog) -> None:
        """Link, expand and assign from the leaves up, so that variants share finished children."""
        if self._linking:
            self._link_below(root, root, log, set())

    def read_context(self, sentences: list[list[Node]]) -> None:
        """Let pruning see a piece's words, before they are shared among variants."""
        self._pruner.read_context(sentences)

    def prune(self, root: Node) -> None:
        self._pruner.prune(root)

    def _restructure_below(self, node: Node, log: OperationLog, done: set[Node]) -> None:
        if node.pos is Pos.VERB:
            others = second_readings(node, self._english, self._lexicon)
            for reading in [node.copy(), *others] if others else [node]:
                swapped = restructure(reading, self._lexicon, log) if self._restructuring else []
                node.variants = node.variants + (swapped or ([reading] if others else []))
        for shape in node.variants or [node]:
            for child in shape.children:
                if child.children and child not in done:
                    done.add(child)
                    self._restructure_below(child, log, done)

    def _link_below(self, node: Node, head: Node, log: OperationLog, done: set[Node]) -> None:
        shapes = node.variants or [node]
        for shape in shapes:
            for child in shape.children:
                open_class = child.children or child.marker is not None or child.pos is Pos.VERB
                if open_class and child not in done:
                    done.add(child)
                    self._link_below(child, shape, log, done)
        if node.fixed or not node.glosses:
            return
        if node.pos is Pos.VERB:
            variants = [variant for shape in shapes for variant in self._vary_verb(shape, log)]
            if self._expanding:
                variants += self._admitted(self._clause_offers(variants[0], head), log)
            if len(variants) > 1 or variants[0] is not node:
                node.variants = [v.copy() if v is node else v for v in variants]
        elif node.pos is Pos.NOUN or node.pos is Pos.ADJECTIVE:
            govern(node, self._lexicon, log)
            others = reattached(node, self._lexicon, log) if node.pos is Pos.NOUN else []
            made = self._admitted(self._phrase_offers(node, head), log) if self._expanding else []
            if others or made:
                original = [node.copy(), *others] if self._retaining or not made else []
                node.variants = original + made

    def _vary_verb(self, verb: Node, log: OperationLog) -> list[Node]:
        lexicon = self._lexicon
        raise_possessor(verb, self._english, lexicon, log)
        if "takes_from" in self._english.classes(verb):
            mark_loser(verb, self._english, lexicon)
        expanded: list[Node] = []
        if self._expanding:
            for offer in log.admit(self._offers(verb), self._caps):
                expanded.extend(self._assigned(offer, log))
        if expanded and not self._retaining:
            return expanded
        assigned = self._assigner.assign(verb, log)
        return assigned + negated_objects(assigned[0], self._english, log) + expanded

    def _offers(self, verb: Node) -> list[Offer]:
        lexicon = self._lexicon
        offers = nn_inflation(verb, lexicon) + result_conflation(verb, lexicon)
        if light_gloss(verb, lexicon) is not None:
            # A state is better said by an adjective than by the verb on the way to it.
            states = state_inflation(verb, lexicon)
            causes = verb.child(Relation.DATIVE) is not None
            offers += states + (nn_conflation(verb, lexicon) if causes or not states else [])
            offers += state_conflation(verb, lexicon) + support_inflation(verb, lexicon)
            offers += age_inflation(verb, lexicon, self._english)
        if motion_gloss(verb, lexicon) is not None:
            offers += head_swap(verb, lexicon) or nr_inflation(verb, lexicon)
            offers += nr_conflation(verb, lexicon)
        return offers

    def _assigned(self, offer: Offer, log: OperationLog) -> list[Node]:
        """An offer's new verb has grids of its own, and may have none that fits."""
        variants = [offer.variant]
        if offer.unassigned:
            variants = self._assigner.assign(
                offer.variant, log, strict=True, swapping=offer.swapping
            )
        elif (predicate := offer.variant.child(Relation.PREDICATE)) is not None:
            govern(predicate, self._lexicon, log)
        if variants:
            log.charge(offer, variants)
        return variants

    def _clause_offers(self, clause: Node, head: Node) -> list[Offer]:
        offers = adverb_as_verb(clause, self._lexicon)
        if clause.relation is Relation.RELATIVE:
            offers += clause_as_modifier(clause, head, self._lexicon)
        elif clause.subjunctive:
            offers += clause_as_infinitive(clause, head, self._english, self._lexicon)
        return offers

    def _phrase_offers(self, phrase: Node, head: Node) -> list[Offer]:
        lexicon = self._lexicon
        offers: list[Offer] = []
        if phrase.relation is Relation.MODIFIER and head.pos in (Pos.VERB, Pos.ADJECTIVE):
            offers = adverb_conflation(phrase, lexicon)
        if phrase.pos is Pos.NOUN and phrase.children:
            offers += action_as_verb(phrase, lexicon) + phrase_as_adjective(phrase, lexicon)
        return offers

    def _admitted(self, offers: list[Offer], log: OperationLog) -> list[Node]:
        admitted = log.admit(offers, self._caps)
        for offer in admitted:
            log.charge(offer, [offer.variant])
        return [offer.variant for offer in admitted]
