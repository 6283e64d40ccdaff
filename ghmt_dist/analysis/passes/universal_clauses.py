"""Clauses as UD's own features describe them, for a language with a `trusted_parser`."""

from typing import Final

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.readings.words import NEGATED, PASSIVE, PERFECT, PROGRESSIVE, TENSELESS
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.language import COPULA
from ghmt_dist.tree import Pos

_PREDICATES: Final = (Pos.NOUN, Pos.NAME, Pos.ADJECTIVE, Pos.ADVERB, Pos.NUMBER, Pos.PRONOUN)
_OF_THE_CLAUSE: Final = frozenset(
    [Dep.NSUBJ, Dep.CSUBJ, Dep.AUX, Dep.MARK, Dep.CC, Dep.EXPL, Dep.PARATAXIS, Dep.ADVCL]
)
_MAIN: Final = (Dep.ROOT, Dep.CCOMP, Dep.PARATAXIS)
_AGREEMENT: Final = ("Number=", "Person=")
_TIMES: Final = ("Mood=", "Tense=")
_OTHER_FORMS: Final = {
    "VerbForm=Conv": "VerbForm=Ger",
    "VerbForm=Vnoun": "VerbForm=Ger",
    "VerbForm=Sup": "VerbForm=Inf",
}
#: What each of the `auxiliary_roles` adds to its clause.
_ASPECTS: Final = {"passive": PASSIVE, "perfect": PERFECT, "progressive": PROGRESSIVE}
_TENSES: Final = {"conditional": "Mood=Cnd", "future": "Tense=Fut", "past": "Tense=Past"}


class MissingCopulas(Pass):
    """Give a verb to a predicate that has a subject and none: *dia guru* 'she is a teacher'."""

    facts = ("no_copula",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.pos not in _PREDICATES or token.child(Dep.COP) is not None:
            return
        subject = token.child(Dep.NSUBJ) or token.child(Dep.CSUBJ)
        if subject is None or subject.position > token.position + 3:
            return
        outer = [c for c in token.children if self._is_of_clause(c, token, subject)]
        inner = [c for c in token.children if c not in outer and c.position < token.position]
        first = sentence.edge(inner[0], -1) if inner else token
        word = self.vocabulary.word(COPULA, COPULA, "AUX", "")
        copula = sentence.insert(word, first, token, Dep.COP)
        sentence.promote(copula, token, Dep.PREDICATE, outer)

    def _is_of_clause(self, token: Token, predicate: Token, subject: Token) -> bool:
        if token.relation in _OF_THE_CLAUSE or token.word.lower in self.language.negations:
            return True
        if token.relation is Dep.CONJ:
            return token.pos is Pos.VERB or token.child(Dep.NSUBJ) is not None
        return token.position < subject.position < predicate.position


class VerbFeatures(Pass):
    """Gather a verb group's tense, aspect, voice and negation on one verb: *nisam došao*.

    Auxiliaries that have a role are dropped. Any other is a modal, and its verb an infinitive.
    """

    facts = ("trusted_parser",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        copula = token.child(Dep.COP)
        verb = copula if copula is not None and copula.pos is Pos.VERB else token
        if verb.pos is not Pos.VERB or token.relation in (Dep.AUX, Dep.COP):
            return
        helpers = [c for c in token.children if c.relation in (Dep.AUX, Dep.COP) and c is not verb]
        roles = self.language.auxiliary_roles
        modals = [helper for helper in helpers if helper.lemma not in roles]
        modals = [modal for modal in modals if modal.relation is Dep.AUX]
        marks = [helper for helper in helpers if helper not in modals]
        parts = [_role_with(verb, roles.get(mark.lemma, "")) for mark in marks]
        features = self._tense(token, verb, helpers, parts)
        voice = [PASSIVE] if _is_passive(verb, parts, features, bool(modals)) else []
        features += [_ASPECTS[part] for part in parts if part in _ASPECTS and part != "passive"]
        if any("Polarity=Neg" in t.word.morphology.features for t in [verb, *helpers]):
            features.append(NEGATED)
        for mark in marks:
            sentence.drop(mark, "it is a feature of its verb")
        for modal in modals:
            sentence.retag(modal, modal.word.inflected("|".join(features)))
            features = ["VerbForm=Inf"]
        sentence.retag(verb, verb.word.inflected("|".join(features + voice)))

    def _tense(self, head: Token, verb: Token, helpers: list[Token], roles: list[str]) -> list[str]:
        """The form, tense and agreement of the group's outermost verb."""
        finite = [member for member in [*helpers, verb] if _is_tensed(member)]
        carrier = (finite or helpers or [verb])[0]
        own = sorted(carrier.word.morphology.features)
        agreement = [feature for feature in own if feature.startswith(_AGREEMENT)]
        if "subjunctive" in roles and head.head is not None and head.child(Dep.NSUBJ) is None:
            return ["VerbForm=Inf"]
        if "Mood=Cnd" in own:
            return [*agreement, "Mood=Cnd"]
        for role in _TENSES:
            if role in roles:
                return [*agreement, _TENSES[role]]
        form = [_OTHER_FORMS.get(f, f) for f in own if f.startswith("VerbForm=")]
        is_main = head.child(Dep.NSUBJ) is not None or _highest_conjunct(head).relation in _MAIN
        if form == ["VerbForm=Part"] and is_main and head.relation is not Dep.AMOD:
            return [*agreement, "Tense=Pres" if _is_unfinished(carrier) else "Tense=Past"]
        if form and not finite:
            return (
                ["VerbForm=Ger"] if form == ["VerbForm=Part"] and _is_unfinished(carrier) else form
            )
        times = [feature for feature in own if feature.startswith(_TIMES)]
        if any(feature.startswith("Tense=") for feature in times) or "Mood=Imp" in times:
            return agreement + times
        if "Aspect=Perf" in own:
            return [*agreement, "Tense=Past"]
        if not finite and not helpers and head.child(Dep.NSUBJ) is None:
            form = _untensed_form(head, verb)
        if form and form != ["VerbForm=Fin"]:
            return form
        return agreement + times + ([TENSELESS] if self.language.no_tense else [])


def _role_with(verb: Token, role: str) -> str:
    """One auxiliary, often the copula, makes several things by the form of its verb."""
    features = verb.word.morphology.features
    if role != "passive" and role != "tense":
        return role
    if "VerbForm=Ger" in features or (role == "passive" and "Tense=Pres" in features):
        return "progressive"
    if role == "tense" and "VerbForm=Part" in features and not _is_unfinished(verb):
        is_active = "Aspect=Perf" in features or "Voice=Act" in features
        return "perfect" if is_active else "passive"
    return role


def _is_tensed(verb: Token) -> bool:
    features = verb.word.morphology.features
    forms = [feature for feature in features if feature.startswith("VerbForm=")]
    if forms:
        return forms == ["VerbForm=Fin"]
    return any(feature.startswith(("Person=", "Tense=")) for feature in features)


def _is_unfinished(participle: Token) -> bool:
    features = participle.word.morphology.features
    if "Voice=Pass" in features or "Tense=Past" in features:
        return False
    return not features.isdisjoint(["Tense=Pres", "Aspect=Imp", "Aspect=Prog", "Aspect=Hab"])


def _highest_conjunct(token: Token) -> Token:
    head = token.head
    return head if token.relation is Dep.CONJ and head is not None and head.is_finite() else token


def _untensed_form(head: Token, verb: Token) -> list[str]:
    """The form that a verb with no subject and no tense has, by its place in the tree."""
    above = head.head
    if head.relation is Dep.CONJ and above is not None and above.pos is Pos.VERB:
        return [f for f in above.word.morphology.features if f.startswith("VerbForm=")]
    is_marked = head.child(Dep.MARK) is not None or head.child(Dep.CASE) is not None
    if head.relation is Dep.XCOMP or (is_marked and head.relation not in _MAIN):
        return ["VerbForm=Inf"]
    if head.relation in (Dep.ACL, Dep.ADVCL, Dep.AMOD, Dep.CSUBJ):
        return [
            "VerbForm=Part" if "Voice=Pass" in verb.word.morphology.features else "VerbForm=Ger"
        ]
    return []


def _is_passive(verb: Token, roles: list[str], group: list[str], has_modal: bool) -> bool:
    """A participle by itself says its voice without *be*."""
    features = verb.word.morphology.features
    if "VerbForm=Part" in group and not has_modal:
        return False
    return "Voice=Pass" in features or ("passive" in roles and "Voice=Act" not in features)


class LightVerbs(Pass):
    """Join a noun to its light verb if the dictionary has the pair: *kār kard* 'worked'."""

    facts = ("trusted_parser",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        verb = token.head
        if verb is None or verb.pos is not Pos.VERB or abs(verb.index - token.index) != 1:
            return
        if token.relation is not Dep.COMPOUND and token.relation is not Dep.PARTICLE:
            return
        words = [token.word.lower, verb.lemma]
        lemma = "_".join(words if token.index < verb.index else words[::-1])
        if self.vocabulary.is_listed(lemma, Pos.VERB):
            joined = verb.word.as_entry(self.vocabulary.lexeme(lemma), Pos.VERB)
            sentence.merge([verb, token], verb, joined, verb.text)
        elif token.index < verb.index:
            sentence.relabel(token, Dep.OBJ if verb.child(Dep.OBJ) is None else Dep.OBL)
