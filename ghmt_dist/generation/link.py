"""Thematic linking (Fig. 5.7): which of a verb's roles each of its dependents has.

A link set's score is the log10 odds that English used this grid, and that the source then said
its roles as it did.
"""

from typing import Final

from ghmt_dist.generation.grids import (
    CLAUSE,
    INDIRECT,
    INFINITIVE,
    OBJECT,
    OBLIQUE,
    PREDICATE,
    SUBJECT,
    Grid,
    Slot,
)
from ghmt_dist.generation.lexicon import Lexicon, Verb
from ghmt_dist.tree import Node, Pos, Relation, Role, Tense

IMPOSSIBLE: Final = -99.0
#: A prepositional phrase or dative that has no role in the grid.
ADJUNCT: Final = -1.6
#: An object, clause or predicate that has none.
_STRAY: Final = -3.0
#: Most transitive verbs have a theme, so that role alone is weak evidence for dropping a marker.
_UNMARKED_THEME: Final = -0.9
#: Link sets this close to the best are left for the language model to choose among.
_MARGIN: Final = 0.4
#: A thing as one who acts or feels.
_INANIMATE_AGENT: Final = -0.7
#: Nothing is moved into a grid, or under a preposition, that is rarer than this for the verb.
_USUAL: Final = -0.9
_GOVERNED: Final = -0.45
_MOST_DEPENDENTS: Final = 6
_IMMOVABLE: Final[dict[str, float]] = {}
_HANDLED: Final = frozenset(("artifact", "food", "substance"))
#: One asks questions and pays debts, but asks for and pays for these.
_GOODS: Final = _HANDLED | {"act"}
_SETTINGS: Final = frozenset(("location", "time"))


class Dependent:
    def __init__(self, node: Node, place: int, roles: dict[str, float]) -> None:
        self.node: Final = node
        #: Where the source says it.
        self.place: Final = place
        #: The roles that it can carry to another place, from the linking map.
        self.roles: Final = roles
        self.preposition = ""
        #: The roles in which it can become the subject.
        self.subject_roles: tuple[str, ...] = ()
        #: It names a place, so is likelier the scene of the action than its theme.
        self.is_place = False
        #: Its verb is pronominal, and so glossed as an intransitive: *hide (oneself) in a wood*.
        self.of_pronominal = False
        #: It is an inanimate object, or an inanimate subject that a dative could displace.
        self.inanimate = False
        self.unlinked: Final = ADJUNCT if place in (OBLIQUE, INDIRECT) else _STRAY


class LinkSet:
    def __init__(self, grid: Grid, slots: list[Slot | None], score: float) -> None:
        self.grid: Final = grid
        #: The slot of each dependent.
        self.slots: Final = slots
        self.score: Final = score


def dependents_of(verb: Node, lexicon: Lexicon, swapping: bool) -> list[Dependent]:
    """The verb's possible arguments, as they would be in an active clause: the subject first."""
    linking = lexicon.linking
    subject = verb.child(Relation.SUBJECT)
    passive = verb.passive or verb.tense is Tense.PARTICIPLE
    if subject is None or passive:
        found = [Dependent(verb, SUBJECT, _IMMOVABLE)]
    else:
        found = [Dependent(subject, SUBJECT, linking["subj"])]
    if passive:
        found.append(Dependent(verb, OBJECT, _IMMOVABLE))
    for child in verb.children:
        relation = child.relation
        if len(found) == _MOST_DEPENDENTS:
            break
        if relation is Relation.OBJECT:
            if child.pos is Pos.VERB:
                place = CLAUSE if child.is_finite() else INFINITIVE
                found.append(Dependent(child, place, _IMMOVABLE))
            elif child.marker is None:
                movable = child.is_nominal() and lexicon.noun_class(child.english()) != "time"
                found.append(Dependent(child, OBJECT, linking["obj"] if movable else _IMMOVABLE))
                found[-1].inanimate = lexicon.noun_class(child.english()) in _GOODS
        elif relation is Relation.PREDICATE:
            found.append(Dependent(child, PREDICATE, _IMMOVABLE))
        elif relation is Relation.DATIVE:
            # Beside a thing's action, a dative is the one affected and not what is acted on.
            inanimate = subject is not None and not passive and not lexicon.is_animate(subject)
            dative = Dependent(
                child, INDIRECT, linking["affected" if inanimate and swapping else "obj2"]
            )
            if swapping and subject is None:
                dative.subject_roles = ("exp",)
            elif swapping and subject is not None and not passive:
                found[0].inanimate = inanimate
                # *The glass fell to me* may be *I dropped the glass*.
                handled = lexicon.noun_class(subject.english()) in _HANDLED
                acts = handled and subject.pos is Pos.NOUN and child.role is Role.PERSONAL
                dative.subject_roles = ("exp", "ag") if acts else ("exp",)
            found.append(dative)
        elif child.follows(verb) or child.role is Role.RELATIVE:
            phrase = oblique(child, lexicon)
            if phrase is not None:
                phrase.of_pronominal = verb.sense is not None and verb.sense.reflexive
                found.append(phrase)
    return found


def oblique(child: Node, lexicon: Lexicon) -> Dependent | None:
    """A prepositional phrase whose preposition may only be marking a role."""
    marker = child.marker
    if marker is None or marker.fixed or child.relation is not Relation.MODIFIER:
        return None
    roles = lexicon.linking.get(marker.english())
    if roles is None or not child.is_nominal():
        return None
    kind = lexicon.noun_class(child.english())
    if kind == "time":
        return None
    phrase = Dependent(child, OBLIQUE, roles)
    phrase.preposition = marker.english()
    phrase.is_place = phrase.preposition == "in" and (kind in _SETTINGS or child.pos is Pos.NAME)
    return phrase


def signature(dependents: list[Dependent]) -> str:
    """All that linking looks at, so that clauses with the same signature link alike."""
    parts: list[str] = []
    for dependent in dependents:
        traits = dependent.place * 4 + len(dependent.subject_roles)
        for trait in (
            dependent.inanimate,
            dependent.is_place,
            dependent.of_pronominal,
            bool(dependent.roles),
        ):
            traits = traits * 2 + trait
        parts.append(chr(traits))
        parts.append(dependent.preposition)
    return " ".join(parts)


def thematic_linking(dependents: list[Dependent], verb: Verb) -> list[LinkSet]:
    """The best link set over all the verb's grids, and the runner-up if it is close."""
    best: LinkSet | None = None
    second: LinkSet | None = None
    for grid in verb.grids:
        if len(grid.obligatory) > len(dependents) or _adds_needless_preposition(
            grid, dependents, verb
        ):
            continue
        slots: list[Slot | None] = [None] * len(dependents)
        links = _fill(grid, 0, dependents, slots, grid.weight)
        if links is None:
            continue
        if best is None or links.score > best.score:
            second = best
            best = links
        elif second is None or links.score > second.score:
            second = links
    if best is None:
        return []
    return [best, second] if second and second.score > best.score - _MARGIN else [best]


def _adds_needless_preposition(grid: Grid, dependents: list[Dependent], verb: Verb) -> bool:
    """Whether the grid would give an object a preposition, though the verb can take it bare."""
    if not verb.transitive or grid.slot(OBJECT) is not None:
        return False
    return any(dependent.place == OBJECT for dependent in dependents)


def _fill(
    grid: Grid, filled: int, dependents: list[Dependent], slots: list[Slot | None], score: float
) -> LinkSet | None:
    """The best way to pair the remaining obligatory roles, if every one can be paired."""
    if filled == len(grid.obligatory):
        return _complete(grid, dependents, slots.copy(), score)
    slot = grid.obligatory[filled]
    best: LinkSet | None = None
    for index, dependent in enumerate(dependents):
        if slots[index] is None and _may_fill(dependent, slot, grid):
            odds = link_odds(dependent, slot)
            if odds > IMPOSSIBLE:
                slots[index] = slot
                links = _fill(grid, filled + 1, dependents, slots, score + odds)
                slots[index] = None
                if links is not None and (best is None or links.score > best.score):
                    best = links
    return best


def _may_fill(dependent: Dependent, slot: Slot, grid: Grid) -> bool:
    """The limits on moving a dependent into an obligatory role."""
    if dependent.place == slot.place:
        return True
    if grid.weight <= _USUAL:
        return False
    if dependent.place == INDIRECT and slot.place == OBJECT:
        # A dative that could be the one who likes is never the one who is liked.
        return not (dependent.subject_roles and grid.obligatory[0].role == "exp")
    if dependent.of_pronominal and slot.place == OBJECT:
        return grid.exhaustive and slot.role != "th"
    if dependent.place != OBLIQUE or dependent.preposition == "to":
        return True
    # A missing object is more often the parser's fault than a sign that this phrase is it.
    return grid.exhaustive and (dependent.preposition in ("of", "in") or slot.role != "th")


def _complete(
    grid: Grid, dependents: list[Dependent], slots: list[Slot | None], score: float
) -> LinkSet | None:
    """Give each dependent that is left its best optional role, if that beats having none."""
    for index, dependent in enumerate(dependents):
        if slots[index] is None:
            best = dependent.unlinked
            chosen: Slot | None = None
            for slot in grid.optional:
                odds = link_odds(dependent, slot)
                if odds > best and slot not in slots:
                    best, chosen = odds, slot
            slots[index] = chosen
            score += best
    subject = slots[0]
    if subject is None or (subject.place == OBLIQUE and grid.obligatory[0].role != "exp"):
        return None
    return LinkSet(grid, slots, score)


def link_odds(dependent: Dependent, slot: Slot) -> float:
    """The log10 odds of one link in the network, or IMPOSSIBLE."""
    place = slot.place
    if place == dependent.place and dependent.inanimate:
        if slot.role == "rec":
            return IMPOSSIBLE
        return _INANIMATE_AGENT if place == SUBJECT and slot.role in ("ag", "exp") else 0.0
    if place == dependent.place and (place != OBLIQUE or dependent.preposition == slot.preposition):
        return slot.weight
    odds = dependent.roles.get(slot.role, IMPOSSIBLE)
    if odds == IMPOSSIBLE or (dependent.is_place and slot.role in ("th", "info")):
        return IMPOSSIBLE
    if place == SUBJECT:
        return odds if slot.role in dependent.subject_roles else IMPOSSIBLE
    if place == OBLIQUE:
        usual = slot.weight > _USUAL
        if dependent.place == INDIRECT:
            usual = slot.preposition == "to" or (usual and slot.role == "src")
            usual = usual or (slot.weight > _GOVERNED and not dependent.subject_roles)
        return odds + slot.weight if usual else IMPOSSIBLE
    if place == OBJECT:
        weak = dependent.place == OBLIQUE and slot.role in ("th", "info")
        return odds + _UNMARKED_THEME if weak else odds
    return IMPOSSIBLE
