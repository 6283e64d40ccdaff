"""Syntactic assignment: say each linked role where the English verb's grid says it.

This turns *X pleases to Y* into *Y likes X*, *enter in* into *enter*, and *depend of* into
*depend on*. Glosses that ask for the same syntax share one variant.
"""

from typing import Final

from ghmt_dist.caching import WORD_TYPES, Cache
from ghmt_dist.generation.government import Governed, favour, rivals
from ghmt_dist.generation.grids import INDIRECT, OBJECT, OBLIQUE, SUBJECT, Slot
from ghmt_dist.generation.lexicon import Lexicon, Verb, to_quarters
from ghmt_dist.generation.link import Dependent, LinkSet, dependents_of, signature, thematic_linking
from ghmt_dist.generation.offers import RELINKED, OperationLog
from ghmt_dist.text.layout import NOWHERE
from ghmt_dist.tree import Gloss, Node, Number, Pos, Relation

#: The worst that a poor fit can count against a gloss: parses err, and so do grids.
_WORST_FIT: Final = -2.0
#: Verbs differ this much in how they spread their uses over grids that suit them all.
_AS_GOOD: Final = 0.75
#: A verb that the source does not suggest may not be used in a grid this rare.
_RARE_GRID: Final = -0.7
_UNCHANGED: Final = ""
_NO_MOVES: Final[list[Slot | None]] = []


class _Syntax:
    """One arrangement of the dependents, with the glosses that ask for it."""

    def __init__(self, key: str, moves: list[Slot | None]) -> None:
        #: The same for equal arrangements.
        self.key: Final = key
        #: Each dependent's new slot, or None if it stays as it is.
        self.moves: Final = moves
        self.glosses: list[Gloss] = []


class _Plan:
    """What some glosses do with dependents of some signature, in whatever sentence."""

    def __init__(self) -> None:
        self.syntaxes: tuple[_Syntax, ...] = ()
        #: The link sets that move something, each with its verb.
        self.relinked: tuple[tuple[str, LinkSet], ...] = ()
        #: Rivals to the prepositions that stay, each with its dependent's number.
        self.governed: tuple[tuple[int, Governed], ...] = ()

    def syntax(self, moves: list[Slot | None]) -> _Syntax:
        """The arrangement that these moves make, which is added if it is new."""
        key = _key(moves)
        for syntax in self.syntaxes:
            if syntax.key == key:
                return syntax
        self.syntaxes = (*self.syntaxes, _Syntax(key, moves if key else _NO_MOVES))
        return self.syntaxes[-1]


class Assigner:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon: Final = lexicon
        self._plans: Final[Cache[tuple[object, ...], _Plan]] = Cache(WORD_TYPES // 2)

    def assign(
        self, node: Node, log: OperationLog, strict: bool = False, swapping: bool = True
    ) -> list[Node]:
        """The verb in each syntax that its glosses ask for; the node itself if that is its own.

        With `strict`, a gloss that leaves an object or dative without a role is dropped. With
        `swapping`, a dative may become the subject.
        """
        lexicon = self._lexicon
        dependents = dependents_of(node, lexicon, swapping)
        key = (signature(dependents), strict, node.reflexive, *node.glosses)
        plan = self._plans.get(key)
        if plan is None:
            plan = self._plans.put(key, self._plan(node, dependents, strict))

        for verb, links in plan.relinked:
            licence = _licence(node, verb, links, dependents) if log.explaining else ""
            log.record("relinking", node, licence)
        for index, governed in plan.governed:
            favour(dependents[index].node, governed, lexicon, log)
        if len(plan.syntaxes) == 1 and plan.syntaxes[0].key == _UNCHANGED:
            node.glosses = plan.syntaxes[0].glosses
            return [node]
        return [_arrange(node, dependents, syntax, lexicon) for syntax in plan.syntaxes]

    def _plan(self, node: Node, dependents: list[Dependent], strict: bool) -> _Plan:
        linked: list[list[LinkSet]] = []
        for gloss in node.glosses:
            link_sets = thematic_linking(dependents, self._lexicon.verb(gloss.text))
            linked.append([s for s in link_sets if not strict or _covers(s, dependents)])
        glosses = self._without_unswapped_experiencers(node.glosses, linked, dependents)
        scores = [link_sets[0].score for link_sets in linked if link_sets]

        plan = _Plan()
        for index, gloss in enumerate(node.glosses):
            if gloss not in glosses:
                continue
            if not linked[index] and not strict:
                unfit = _fitted(gloss, "", _WORST_FIT if scores else 0.0, False, self._lexicon)
                plan.syntax(_NO_MOVES).glosses.append(unfit)
            for links in linked[index]:
                # A reflexive may be read as active or passive, and so tells nothing of the fit.
                fit = 0.0 if node.reflexive else links.score - max(scores)
                self._add(plan, gloss, links, fit, dependents)
        return plan

    def _without_unswapped_experiencers(
        self, glosses: list[Gloss], linked: list[list[LinkSet]], dependents: list[Dependent]
    ) -> list[Gloss]:
        """Leave out an experiencer verb, such as *like*, whose subject the dative cannot be."""
        if len(dependents) < 2 or any(dependent.place == OBJECT for dependent in dependents):
            return glosses
        if not any(dependent.subject_roles for dependent in dependents):
            return glosses
        kept: list[Gloss] = []
        for index, gloss in enumerate(glosses):
            subjects = [links.slots[0] for links in linked[index]]
            swaps = any(slot is not None and slot.place != SUBJECT for slot in subjects)
            if swaps or not self._lexicon.verb(gloss.text).has_experiencer:
                kept.append(gloss)
        return kept or glosses

    def _add(
        self, plan: _Plan, gloss: Gloss, links: LinkSet, fit: float, dependents: list[Dependent]
    ) -> None:
        moves = _moves(dependents, links, self._lexicon.verb(gloss.text))
        preposition = _move_preposition_into_gloss(dependents, moves)
        syntax = plan.syntax(moves)
        fitted = _fitted(
            gloss, preposition, fit, _leaves_dative_unlinked(links, dependents), self._lexicon
        )
        if any(other.text == fitted.text for other in syntax.glosses):
            return
        syntax.glosses.append(fitted)
        if syntax.key or preposition:
            plan.relinked = (*plan.relinked, (gloss.text, links))
        for index, slot in enumerate(links.slots):
            if slot is not None and slot.place == OBLIQUE and dependents[index].place == OBLIQUE:
                slots = links.grid.optional if slot in links.grid.optional else [slot]
                feature = "sure_preposition" if links.grid.exhaustive else "verb_preposition"
                for governed in rivals(gloss.text, feature, dependents[index], slots):
                    plan.governed = (*plan.governed, (index, governed))


def _covers(links: LinkSet, dependents: list[Dependent]) -> bool:
    for index, slot in enumerate(links.slots):
        if slot is None and dependents[index].place != OBLIQUE:
            return False
    return links.grid.weight > _RARE_GRID


def _leaves_dative_unlinked(links: LinkSet, dependents: list[Dependent]) -> bool:
    """Whether a verb without an object leaves a dative with no role, or a mere direction."""
    for index, slot in enumerate(links.slots):
        dependent = dependents[index]
        if dependent.place == INDIRECT and len(links.grid.obligatory) == 1:
            return slot is None or (slot.role == "goal" and "ag" in dependent.subject_roles)
    return False


def _moves(dependents: list[Dependent], links: LinkSet, verb: Verb) -> list[Slot | None]:
    moves: list[Slot | None] = []
    for index, slot in enumerate(links.slots):
        place = dependents[index].place
        stays = slot is None or slot.place == place
        if slot is not None and place == INDIRECT and slot.preposition == "to":
            # The grammar says a dative both ways, which is right if the verb has both.
            stays = any(grid.slot(INDIRECT) is not None for grid in verb.grids)
        moves.append(None if stays else slot)
    return moves


def _move_preposition_into_gloss(dependents: list[Dependent], moves: list[Slot | None]) -> str:
    """Let the gloss carry the preposition of what is then its only object: *listen to*.

    It can then share a variant with plain transitive glosses, and be stranded in a question.
    """
    found = -1
    for index, slot in enumerate(moves):
        place = dependents[index].place
        if slot is not None and slot.place == OBLIQUE and place <= OBJECT:
            found = index
        elif (place if slot is None else slot.place) == OBJECT:
            return ""
    slot = moves[found]
    if found < 0 or slot is None:
        return ""
    moves[found] = None if dependents[found].place == OBJECT else Slot(slot.role, OBJECT)
    return slot.preposition


def _key(moves: list[Slot | None]) -> str:
    key = _UNCHANGED
    for index, slot in enumerate(moves):
        if slot is not None:
            key += f"{index}{slot.place}{slot.preposition}"
    return key


def _fitted(gloss: Gloss, preposition: str, fit: float, strays: bool, lexicon: Lexicon) -> Gloss:
    """The gloss with its preposition, and with how much worse it fits than the best gloss."""
    fit = to_quarters(min(max(fit, _WORST_FIT) + _AS_GOOD, 0.0))
    if not (fit or preposition or strays):
        return gloss
    features = (*gloss.features, ("frame", fit), ("stray_dative", float(strays)))
    if preposition:
        return lexicon.gloss(gloss.text + " " + preposition, gloss.pos, (*features, RELINKED))
    return lexicon.gloss(gloss.text, gloss.pos, features)


def _arrange(node: Node, dependents: list[Dependent], syntax: _Syntax, lexicon: Lexicon) -> Node:
    variant = node.copy()
    variant.glosses = syntax.glosses
    for index, slot in enumerate(syntax.moves):
        if slot is None:
            continue
        child = dependents[index].node
        if slot.place == OBLIQUE:
            relation = Relation.DATIVE if child.relation is Relation.DATIVE else Relation.OBJECT
            moved = marked(child, relation, [slot.preposition], lexicon)
        elif slot.place == SUBJECT:
            moved = recast(child, Relation.SUBJECT, None)
            variant.person = child.person or 3
            plural = child.child(Relation.CONJUNCT) is not None
            variant.number = Number.PLURAL if plural else child.number or Number.SINGULAR
        else:
            moved = recast(child, Relation.OBJECT, child.marker if child.pos is Pos.VERB else None)
        variant.children[variant.children.index(child)] = moved
        if RELINKED not in variant.features:
            variant.features = (*variant.features, RELINKED)
    return variant


def marked(node: Node, relation: Relation, prepositions: list[str], lexicon: Lexicon) -> Node:
    """The same phrase under a preposition that English chooses."""
    position = NOWHERE if node.marker is None else node.marker.position
    return recast(node, relation, lexicon.word(prepositions, Pos.PREPOSITION, position))


def recast(node: Node, relation: Relation, marker: Node | None) -> Node:
    """The same phrase in another relation, or under another preposition."""
    twin = node.copy()
    twin.relation = relation
    twin.marker = marker
    if marker is None:
        twin.absorb(node.marker)
    twin.implied = twin.shared = False
    twin.variants = [recast(v, relation, marker) for v in node.variants if v.pos is node.pos]
    return twin


def _licence(node: Node, verb: str, links: LinkSet, dependents: list[Dependent]) -> str:
    pairs = [
        f"{dependent.node.word or dependent.node.english()} is {slot}"
        for dependent, slot in zip(dependents, links.slots, strict=True)
        if slot is not None and dependent.node is not node
    ]
    core = "".join([f"_{slot}" for slot in links.grid.obligatory])
    return f"{verb} has the grid {core} ({links.grid.origin}): " + ", ".join(pairs)
