"""The tenses, aspects and voices in which English may render the source's."""

from typing import Final

from ghmt_dist.tree import Node, Relation, Tense, Unmarked

#: After these a subjunctive looks ahead, as it does not after *if* or *when*.
_BEFORE_WILL: Final = ("that", "", "so that")
_NEVER_PROGRESSIVE: Final = frozenset(["stative", "be", "existential"])


class TenseChoice:
    def __init__(self, verb: Node, tense: Tense, feature: str = "") -> None:
        self.tense: Final = tense
        #: The ranker feature that choosing it counts, if any.
        self.feature: Final = feature
        self.perfect: Final = verb.perfect and feature != "perfect_as_past"
        self.progressive: Final = verb.progressive or feature == "progressive"
        self.passive: Final = verb.passive and not feature.endswith("_as_active")


def tense_choices(verb: Node, tense: Tense, classes: frozenset[str]) -> list[TenseChoice]:
    """The most literal first. `classes` are those of the English verb."""
    if verb.subjunctive:
        return _of_subjunctive(verb, tense, classes)
    plain = TenseChoice(verb, tense)
    if verb.unmarked and Unmarked.TENSE in verb.unmarked and tense is Tense.PRESENT:
        return [plain, _as_past(verb, classes)]
    if verb.passive and verb.reflexive:
        subject = verb.child(Relation.SUBJECT)
        if subject is None or not subject.implied:
            feature = "reflexive_as_active" if "ergative" in classes else "transitive_as_active"
            return [plain, TenseChoice(verb, tense, feature)]
    elif verb.perfect and any(is_since(child) for child in verb.children):
        if not verb.passive and _NEVER_PROGRESSIVE.isdisjoint(classes):
            return [plain, TenseChoice(verb, tense, "progressive")]
    elif verb.perfect:
        if tense is Tense.PRESENT and not verb.progressive:
            return [plain, TenseChoice(verb, Tense.PAST, "perfect_as_past")]
        if tense is Tense.GERUND and verb.marker is not None:
            return [plain, TenseChoice(verb, tense, "perfect_as_past")]
    elif tense is Tense.PRESENT or tense is Tense.IMPERFECT:
        simple = not (verb.progressive or verb.passive or verb.modal is not None)
        if simple and _NEVER_PROGRESSIVE.isdisjoint(classes):
            return [plain, TenseChoice(verb, tense, "progressive")]
    return [plain]


def _as_past(verb: Node, classes: frozenset[str]) -> TenseChoice:
    """A verb with no tense tells of the past less often if it tells of a state."""
    if verb.perfect:
        return TenseChoice(verb, Tense.PAST, "perfect_as_past")
    is_state = verb.modal is not None or not _NEVER_PROGRESSIVE.isdisjoint(classes)
    return TenseChoice(verb, Tense.PAST, "unmarked_state_as_past" if is_state else "unmarked_past")


def _of_subjunctive(verb: Node, tense: Tense, classes: frozenset[str]) -> list[TenseChoice]:
    found = [TenseChoice(verb, Tense.PRESENT if tense is Tense.FUTURE else tense)]
    marker = verb.marker
    is_unreal = tense is Tense.PAST or tense is Tense.IMPERFECT
    is_wish = verb.relation is Relation.ROOT and (verb.modal is not None or "stative" in classes)
    if is_unreal and marker is None and (is_wish or any(_is_condition(c) for c in verb.children)):
        return [TenseChoice(verb, Tense.CONDITIONAL)]
    if verb.modal is not None or (marker is not None and marker.english() not in _BEFORE_WILL):
        return found
    if is_unreal:
        found.append(TenseChoice(verb, Tense.CONDITIONAL, "subjunctive_as_would"))
    elif tense is Tense.PRESENT and marker is not None:
        found.append(TenseChoice(verb, Tense.FUTURE, "subjunctive_as_will"))
        if verb.passive or "be" in classes:
            found.append(TenseChoice(verb, Tense.INFINITIVE, "subjunctive_as_base"))
    return found


def is_since(phrase: Node) -> bool:
    """A period that has not ended, with which English has no simple past."""
    marker = phrase.marker
    if marker is None:
        return False
    return marker.english() == "since" or (
        marker.sense is not None and marker.sense.context == "present"
    )


def _is_condition(clause: Node) -> bool:
    marker = clause.marker
    return clause.subjunctive and marker is not None and marker.english() in ("if", "when")
