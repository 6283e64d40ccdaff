"""The verb group, which grows outward from the verb: passive, progressive, perfect, modal."""

from typing import Final

from ghmt_dist.generation.english import Form
from ghmt_dist.generation.grammar.builder import ForestBuilder
from ghmt_dist.generation.grammar.pronouns import AM, ARE, POSSESSIVE, REFLEXIVE, in_case
from ghmt_dist.generation.grammar.tenses import TenseChoice, tense_choices
from ghmt_dist.ranking.forest import Forest, Leaf, Sequence, Words, choice, pack
from ghmt_dist.tree import NO_AFFINITY, Gloss, Node, Pos, Tense

#: Each modal in the past and in the conditional, and what stands in for it after an auxiliary.
_MODALS: Final = {
    "can": ("could", "could", "be able to"),
    "may": ("might", "might", "be able to"),
    "must": ("", "should", "have to"),
    "should": ("should", "should", "have to"),
    "will": ("would", "would", "be going to"),
}

_DUTIES: Final = ("must", "should")
_NO_VERB: Final = [Gloss("", Pos.VERB)]
_NON_FINITE: Final = frozenset([Tense.INFINITIVE, Tense.GERUND, Tense.PARTICIPLE])


class _Auxiliary:
    """An auxiliary, with the form that it asks of the next verb."""

    def __init__(self, text: str, governs: Form, operator: bool) -> None:
        self.gloss: Final = Gloss(text, Pos.AUXILIARY)
        self.governs: Final = governs
        #: It takes *not* and inverts by itself, with no *do*.
        self.operator: Final = operator


_DO: Final = _Auxiliary("do", Form.BASE, True)
_PERFECT: Final = _Auxiliary("have", Form.PARTICIPLE, True)
_PROGRESSIVE: Final = _Auxiliary("be", Form.GERUND, True)
_PASSIVE: Final = _Auxiliary("be", Form.PARTICIPLE, True)
_COPULA: Final = _Auxiliary("be", Form.REST, True)


class Slots:
    """What the clause gives its verb group to place."""

    def __init__(self, agreement: str, pronoun: str) -> None:
        self.agreement: Final = agreement
        #: The subject's pronoun, for *oneself* and *one's*.
        self.pronoun: Final = pronoun
        #: The subject of a question, which follows the first auxiliary.
        self.subject: Forest | None = None
        self.adverbs: list[Forest] = []
        #: Those that go before a negation: *still does not*.
        self.outer_adverbs: list[Forest] = []
        self.negating_adverb = False
        #: A pronoun object, which goes before a particle: *carry it out*.
        self.pronoun_object: Forest | None = None


class VerbGroups:
    def __init__(self, builder: ForestBuilder) -> None:
        self._builder: Final = builder
        self._english: Final = builder.english
        self._auxiliaries: Final[dict[str, _Auxiliary]] = {}

    def say(self, verb: Node, tense: Tense, slots: Slots) -> list[Forest]:
        """The group in a tense, which for a complement need not be the source's."""
        alternatives: list[list[Forest]] = []
        if verb.modal is None and verb.english() in _MODALS and verb.is_finite():
            # *I cannot*: a modal with no verb after it is still an auxiliary.
            modal, verb = verb, verb.copy()
            verb.modal, verb.glosses, verb.affinities, verb.perfect = modal, _NO_VERB, [], False
        modals = verb.modal.glosses if verb.modal is not None else []
        if verb.negated and len(modals) > 1 and modals[0].text in _DUTIES:
            modals = _negated_duty(modals)
        for shape in self._builder.split(verb, "be"):
            mains: dict[Form, Forest] = {}
            for tense_choice in tense_choices(shape, tense, self._english.classes(shape)):
                groups = [self._group(shape, tense_choice, modal, slots, mains) for modal in modals]
                group = (
                    pack(groups) if groups else self._group(shape, tense_choice, None, slots, mains)
                )
                if tense_choice.feature:
                    group.insert(0, self._builder.feature(tense_choice.feature))
                alternatives.append(group)
        return pack(alternatives)

    def _group(
        self,
        verb: Node,
        tense_choice: TenseChoice,
        modal: Gloss | None,
        slots: Slots,
        mains: dict[Form, Forest],
    ) -> list[Forest]:
        builder, tense = self._builder, tense_choice.tense
        auxiliaries = self._modal_auxiliaries(verb, modal, tense)
        classes = self._english.classes(verb)
        is_be = "be" in classes or "existential" in classes
        if tense_choice.perfect:
            auxiliaries.append(_PERFECT)
        if tense_choice.progressive and not is_be:
            auxiliaries.append(_PROGRESSIVE)
        if tense_choice.passive and not is_be:
            auxiliaries.append(_PASSIVE)
        # *Born in Lima*: as a participle, *be born* needs no *be*.
        bare = "be" in classes and tense is Tense.PARTICIPLE and " " in verb.english()
        if is_be and not bare:
            auxiliaries.append(_COPULA)
        finite = tense not in _NON_FINITE
        needs_operator = verb.negated or slots.negating_adverb or slots.subject is not None
        has_operator = (
            bool(auxiliaries) and auxiliaries[0].operator and tense is not Tense.IMPERATIVE
        )
        if finite and needs_operator and not has_operator:
            auxiliaries.insert(0, _DO)
        parts: list[Forest] = []
        if modal is not None and modal.features:
            parts.append(Leaf(Words("", modal.features)))
        form = Form.REST if bare else first_form(tense, slots.agreement)
        placed = not finite or not auxiliaries or not auxiliaries[0].operator
        if placed:
            parts.extend(slots.outer_adverbs)
            if verb.negated and tense_choice.feature == "subjunctive_as_base":
                parts.append(builder.word("not", verb.start))
            parts.extend(slots.adverbs)
        for auxiliary in auxiliaries:
            words = self._english.inflect(auxiliary.gloss, form)
            if placed:
                parts.append(Leaf(words, verb.start))
            else:
                self._operator(words.text, verb, slots, parts)
                placed = True
            form = auxiliary.governs
        if form not in mains:
            mains[form] = self._main(verb, form, slots)
        parts.append(mains[form])
        if verb.reflexive and not verb.passive:
            oneself = builder.word(in_case(slots.pronoun, REFLEXIVE), verb.position)
            parts.append(choice([oneself, builder.feature("reflexive_unsaid")]))
        return parts

    def _operator(self, text: str, verb: Node, slots: Slots, parts: list[Forest]) -> None:
        """The first auxiliary, then a question's subject, *not* and the adverbs."""
        builder = self._builder
        first, _, rest = text.partition(" ")
        fused = first == "can" and verb.negated and slots.subject is None
        follows = slots.subject is not None or first in ("am", "is", "are", "was", "were")
        parts.extend([] if follows else slots.outer_adverbs)
        parts.append(builder.word("cannot" if fused else first, verb.start))
        if slots.subject is not None:
            parts.append(slots.subject)
        parts.extend(slots.outer_adverbs if follows else [])
        if verb.negated and not fused:
            parts.append(builder.word("not", verb.start))
        parts.extend(slots.adverbs)
        if rest:
            parts.append(builder.word(rest, verb.start))

    def _modal_auxiliaries(self, verb: Node, modal: Gloss | None, tense: Tense) -> list[_Auxiliary]:
        text = "" if modal is None else modal.text
        perfect = verb.modal is not None and verb.modal.perfect
        if text in _MODALS:
            past, conditional, stand_in = _MODALS[text]
            past = past or (conditional if verb.negated else "")
            word = ""
            if tense is Tense.PRESENT or (tense is Tense.FUTURE and text != "can"):
                word = text
            elif tense is Tense.PAST or tense is Tense.IMPERFECT:
                word = conditional if verb.subjunctive or tense is Tense.IMPERFECT else past
            elif tense is Tense.CONDITIONAL:
                word = conditional
            if word and perfect and tense is not Tense.PRESENT and not verb.perfect:
                return [self._auxiliary(conditional), _PERFECT]
            if word and not perfect:
                return [self._auxiliary(word)]
            text = stand_in
        elif modal is not None and "modal" in self._english.lemma(modal).classes:
            return [self._auxiliary(text)]
        auxiliaries: list[_Auxiliary] = []
        if tense is Tense.FUTURE or tense is Tense.CONDITIONAL:
            auxiliaries.append(self._auxiliary("will" if tense is Tense.FUTURE else "would"))
        if perfect and not text.startswith("have been"):
            auxiliaries.append(_PERFECT)
        if text:
            auxiliaries.append(self._auxiliary(text))
        return auxiliaries

    def _auxiliary(self, text: str) -> _Auxiliary:
        if text not in self._auxiliaries:
            classes = self._english.lemma(Gloss(text, Pos.AUXILIARY)).classes
            continuous = text == "have been" or text == "be" or "gerund" in classes
            operator = "modal" in classes or "be" in classes or text == "have been"
            self._auxiliaries[text] = _Auxiliary(
                text, Form.GERUND if continuous else Form.BASE, operator
            )
        return self._auxiliaries[text]

    def _main(self, verb: Node, form: Form, slots: Slots) -> Forest:
        options: list[Forest] = []
        for index, gloss in enumerate(verb.glosses):
            classes = self._english.lemma(gloss).classes
            words = self._english.inflect(gloss, form)
            if "agrees" in classes:
                text = words.text.replace("oneself", in_case(slots.pronoun, REFLEXIVE))
                words = Words(
                    text.replace("one's", in_case(slots.pronoun, POSSESSIVE)), words.features
                )
            affinity = verb.affinities[index] if verb.affinities else NO_AFFINITY
            if slots.pronoun_object is None:
                options.append(Leaf(words, verb.position, affinity))
                continue
            head, particle = words.text, ""
            if "separable" in classes or "holds_object" in classes:
                head, _, particle = head.partition(" ")
                words = Words(head, words.features)
            leaf = Leaf(words, verb.position, affinity)
            options.append(
                Sequence([leaf, slots.pronoun_object, self._builder.word(particle, verb.position)])
            )
        return choice(options)


def _negated_duty(modals: list[Gloss]) -> list[Gloss]:
    """*Must not* forbids, and *does not have to* lifts a duty. A word for *should* forbids."""
    forbids = any(modal.text == "should" for modal in modals)
    return [modal for modal in modals if (modal.text == "have to") != forbids] or modals


def first_form(tense: Tense, agreement: str) -> Form:
    if tense is Tense.PRESENT or tense is Tense.NONE:
        return Form.FIRST if agreement == AM else Form.PRESENT if agreement == ARE else Form.THIRD
    if tense is Tense.PAST or tense is Tense.IMPERFECT:
        return Form.PAST_PLURAL if agreement == ARE else Form.PAST
    if tense is Tense.GERUND:
        return Form.GERUND
    return Form.PARTICIPLE if tense is Tense.PARTICIPLE else Form.BASE
