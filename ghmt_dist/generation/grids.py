"""Theta grids: the roles that a verb has, and where English says each (Figs. 2.2 and 5.2).

The notation is that of Dorr's lexicon, with weights added: in `_ag_th,goal(to:-0.4)` the agent is
the subject, the theme the object, and an optional goal is marked by *to* with log10 odds -0.4.
"""

import re
from functools import cache
from sys import intern
from typing import Final

# Where a role is said. Plain numbers, since linking compares them in its innermost loop.
SUBJECT: Final = 0
OBJECT: Final = 1
INDIRECT: Final = 2
PREDICATE: Final = 3
INFINITIVE: Final = 4
CLAUSE: Final = 5
OBLIQUE: Final = 6

#: The file of the grids that overrule VerbNet's.
OURS: Final = "grids.txt"

_ROLE: Final = re.compile(r"(([_,])([a-z-]+)(?:\(([^()]*)\))?)")


class Slot:
    def __init__(self, role: str, place: int, preposition: str = "", weight: float = 0.0) -> None:
        self.role: Final = role
        self.place: Final = place
        self.preposition: Final = preposition
        self.weight: Final = weight

    def __repr__(self) -> str:
        return f"{self.role}({self.preposition})" if self.preposition else self.role


class Grid:
    def __init__(
        self, obligatory: list[Slot], optional: list[Slot], weight: float, origin: str
    ) -> None:
        #: The subject first.
        self.obligatory: Final = obligatory
        self.optional: Final = optional
        #: The log10 share of the verb's uses that have this grid.
        self.weight: Final = weight
        #: The verb class, or other source, that the roles come from.
        self.origin: Final = origin
        #: Its source says that the verb takes its complements in no other way.
        self.exhaustive = origin == OURS

    def slot(self, place: int) -> Slot | None:
        for slot in self.obligatory:
            if slot.place == place:
                return slot
        return None

    def __repr__(self) -> str:
        obligatory = "".join([f"_{slot}" for slot in self.obligatory])
        return obligatory + "".join([f",{slot}" for slot in self.optional])


def read_grid(notation: str, weight: float = 0.0, origin: str = "") -> Grid:
    """Raises ValueError for text that is not a grid."""
    roles: list[tuple[str, str, str, str]] = _ROLE.findall(notation)
    if not notation.startswith("_") or sum(len(role[0]) for role in roles) != len(notation):
        raise ValueError(f"{notation!r} is not a theta grid, such as _ag_th,goal(to)")
    obligatory: list[Slot] = []
    optional: list[Slot] = []
    for _, sign, name, marks in roles:
        role = intern(name)
        slots = obligatory if sign == "_" else optional
        if not obligatory:
            slots.append(_shared_slot(role, SUBJECT))
        elif role == "prop":
            slots.append(Slot(role, CLAUSE if marks else INFINITIVE, marks))
        elif marks:
            for mark in marks.split("/"):
                preposition, _, odds = mark.partition(":")
                preposition = intern(preposition.replace("_", " "))
                slots.append(Slot(role, OBLIQUE, preposition, float(odds or 0)))
                slots = optional  # only one preposition of several can be obligatory
        elif role == "pred":
            slots.append(Slot(role, PREDICATE))
        else:
            if obligatory[-1].place == OBJECT:
                obligatory[-1] = _shared_slot(obligatory[-1].role, INDIRECT)
            slots.append(_shared_slot(role, OBJECT) if sign == "_" else Slot(role, OBJECT))
    return Grid(obligatory, optional, weight, origin)


@cache
def _shared_slot(role: str, place: int) -> Slot:
    """Thousands of verbs have the same few subjects and objects."""
    return Slot(role, place)
