"""Gloss adpositions, cases and conjunctions by EM.

Each use is put into English from its tree, whatever the source's order: the glosses of the head,
a gap, and the glosses of the phrase that the word introduces. The language model fills the gap.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ghmt_dist.drafting.em import Use, estimate, normalised, summed
from ghmt_dist.drafting.english import CLASSES, OPENING, Judge, Texts, suggested
from ghmt_dist.drafting.guesses import Guess
from ghmt_dist.drafting.lookup import Lookup
from ghmt_dist.drafting.treebank import Tree, Word, commonest, share, words_of
from ghmt_dist.generation.english import Form
from ghmt_dist.generation.structural import OBJECT, PREPOSITION
from ghmt_dist.tree import Pos

NOMINAL = ("NOUN", "PROPN", "PRON")

_ROUNDS = 12
_COMPETITION = 1.05
_MOST_USES = 400
#: The odds for a gloss that a wordnet suggests, and for one that a dictionary or a case gives.
_SUGGESTED, _LISTED = 8.0, 30.0
#: A condition gets an entry of its own from so many uses.
_FEWEST_FOR_CONDITION = 10
#: What the uses of other entries count for in the plain one.
_POOLED = 0.15
_FEWEST_FOR_GROUP = 2
#: The powers to which the n-grams and the head-dependent bigrams count for a preposition.
_NGRAMS, _BIGRAMS = 0.8, 0.5
#: The odds for a conjunction that suits its kind of clause.
_SUITED = 5.0
_FEWEST_FOR_CASE = 5
#: A noun with no case is a genitive in a language where this share of modifiers have no marker.
_LEAST_BARE = 0.25
#: The cases of subjects and objects, which need no preposition.
_CORE_CASES = ("Case=Nom", "Case=Acc", "Case=Erg", "Case=Abs", "Case=Voc")
_MARKERS = sorted({*CLASSES["preposition"], *CLASSES["subordinator"], *CLASSES["coordinator"]})
_UNKNOWN_NOUN = {"the|": 1.0}


@dataclass
class _Place:
    """A marker, and the phrase that it introduces."""

    lemma: str
    marker: Word
    phrase: Word


class Markers:
    def __init__(
        self, lookup: Lookup, judge: Judge, glossed: Mapping[Word, Guess], times: Container[str]
    ) -> None:
        """`glossed` has the pronouns' entries, and `times` the nouns of time."""
        self._lookup = lookup
        self._judge = judge
        self._glossed = glossed
        self._times = times

    def guesses(self, trees: Sequence[Tree], argument_markers: Container[str]) -> list[Guess]:
        places = [
            place
            for place in _places(trees)
            if not (place.lemma in argument_markers and marks_argument(place.marker))
        ]
        cases = list(_bare_phrases(trees))
        joiners = [place for place in places if _joins(place.marker)]
        others = [place for place in places if not _joins(place.marker)] + cases
        return [*self._estimated(others), *self._estimated(joiners)]

    def _estimated(self, places: Sequence[_Place]) -> Iterator[Guess]:
        by_lemma: dict[str, list[_Place]] = defaultdict(list)
        for place in places:
            by_lemma[place.lemma].append(place)
        priors = {lemma: self._prior(own[0]) for lemma, own in by_lemma.items()}
        uses: list[tuple[_Place, Use]] = []
        for lemma, own in by_lemma.items():
            if lemma.startswith("Case=") and len(own) < _FEWEST_FOR_CASE:
                continue
            listed = [gloss for gloss, odds in priors[lemma].items() if odds == _LISTED]
            usual_case = commonest(_case(place.phrase) for place in own)
            sample = own[:: len(own) // _MOST_USES + 1]
            for place in sample:
                candidates = list(dict.fromkeys(CLASSES[_kind(place)] + listed))
                odds = self._judge.between(self._left(place), candidates, self._right(place))
                if _kind(place) == "preposition":
                    odds = {g: p**_NGRAMS * self._affinity(place, g) for g, p in odds.items()}
                elif _kind(place) == "subordinator":
                    odds |= {g: _SUITED * odds[g] for g in CLASSES[_clause_kind(place.phrase)]}
                condition = self._condition(place, usual_case) if not _joins(place.marker) else ""
                uses.append((place, Use(lemma, odds, len(own) / len(sample), condition)))
        posteriors = estimate([use for _, use in uses], priors, _ROUNDS, _COMPETITION)
        found: dict[str, list[tuple[_Place, Use, dict[str, float]]]] = defaultdict(list)
        for (place, use), posterior in zip(uses, posteriors, strict=True):
            found[use.word].append((place, use, posterior))
        for lemma, judged in found.items():
            is_known = max(priors[lemma].values(), default=0) >= _LISTED / 2
            yield from _entries(lemma, judged, 0.3 if is_known else 1.0)

    def _affinity(self, place: _Place, preposition: str) -> float:
        """How much likelier the head and the phrase make a preposition, in parsed English."""
        lookup, head = self._lookup, place.phrase.head
        own = preposition.partition("_")[0], Pos.PREPOSITION
        above = 1.0 if head is None else lookup.gain(own, lookup.key(head), PREPOSITION, True)
        return float(
            (above * lookup.gain(own, lookup.key(place.phrase), OBJECT, False)) ** _BIGRAMS
        )

    def _prior(self, place: _Place) -> dict[str, float]:
        lemma, dictionary = place.lemma, self._lookup.dictionary
        hints = suggested(self._lookup.of_any_class(lemma), _MARKERS)
        prior = {gloss: 1 + _SUGGESTED * strength for gloss, strength in hints.items()}
        listed = [
            gloss.text.replace(" ", "_")
            for pos in (Pos.PREPOSITION, Pos.SUBORDINATOR, Pos.COORDINATOR)
            for gloss in dictionary.glosses(lemma, pos)
            if gloss.text
        ]
        if place.marker.has("Polarity", "Neg") and not lemma.startswith("Case="):
            listed.append("nor" if place.marker.tag == "CCONJ" else "without")
        return prior | dict.fromkeys(listed + CLASSES.get(lemma, []), _LISTED)

    def _condition(self, place: _Place, usual_case: str) -> str:
        """The condition that analysis will try first."""
        phrase, head = place.phrase, place.phrase.head
        if place.lemma.startswith("Case="):
            return "noun" if head is not None and head.tag in NOMINAL else ""
        if _is_clause(phrase):
            return "inf" if _is_infinitive(phrase) else "clause"
        if _case(phrase) not in (usual_case, "Case=None"):
            return _case(phrase)
        if self._lookup.key(phrase)[0] in self._times:
            return "time"
        if head is not None and head.tag in (*NOMINAL, "NUM") and not head.child("cop"):
            return "noun"
        return "passive" if head is not None and is_passive(head) else ""

    def _left(self, place: _Place) -> Texts:
        phrase, head = place.phrase, place.phrase.head
        first = min(place.marker.index, *(child.index for child in [phrase, *phrase.children]))
        if head is None or (first == 0 and phrase.relation != "nmod" and head.child("nsubj")):
            return {OPENING: 1.0}
        if any(
            c.form == "," and c.index < min(phrase.index, place.marker.index)
            for c in phrase.children
        ):
            return {",": 1.0}
        if head.tag == "VERB" or head.has("VerbForm", "Part"):
            is_complement = phrase.relation in ("ccomp", "xcomp")
            if head.child("obj") and not is_complement and _is_clause(phrase):
                return {"it": 1.0}
            if is_passive(head):
                return {f"was {t}": p for t, p in self._texts(head, Form.PARTICIPLE).items()} or {
                    "was made": 1
                }
            texts = {**self._texts(head, Form.BASE), **self._texts(head, Form.PAST)}
            return normalised(texts) or {"it": 1.0}
        opener = "the " if head.tag == "NOUN" else ""
        return {opener + text: p for text, p in self._texts(head).items()} or {"<unk>": 1.0}

    def _right(self, place: _Place) -> Texts:
        phrase = place.phrase
        if _is_clause(phrase):
            if _is_infinitive(phrase):
                verb = self._texts(phrase, Form.BASE, Form.GERUND) if phrase.tag == "VERB" else {}
                return verb or {"be|being|make|making": 1.0}
            subject = phrase.child("nsubj")
            if subject is None and place.marker.tag == "CCONJ" and phrase.tag == "VERB":
                return self._texts(phrase, Form.PAST, Form.BASE, Form.THIRD) or {"was": 1.0}
            return {"it is|it was|he was|they are|they were|there is|we have|he had": 1.0}
        texts = self._texts(phrase)
        if phrase.tag == "PRON":
            return {"it|them|him|which": 1.0}
        if phrase.child("nummod") and phrase.tag == "NOUN":
            return {f"two {text}|100 {text}": p for text, p in texts.items()} or {"100": 1.0}
        if phrase.tag != "NOUN":
            return texts or _UNKNOWN_NOUN
        return {f"the {text}|a {text}|{text}": p for text, p in texts.items()} or _UNKNOWN_NOUN

    def _texts(self, word: Word, *forms: Form) -> Texts:
        guess = self._glossed.get(word)
        return {guess.best: 1.0} if guess and guess.best else self._lookup.texts(word, *forms)


def _entries(
    lemma: str, uses: Sequence[tuple[_Place, Use, dict[str, float]]], doubt: float
) -> Iterator[Guess]:
    """The plain entry, and one for each condition under which the glosses differ."""
    tag = commonest("CCONJ" if _joins(place.marker) else place.marker.tag for place, _, _ in uses)
    is_case = lemma.startswith("Case=")
    pos = {"CCONJ": Pos.COORDINATOR, "SCONJ": Pos.SUBORDINATOR}.get(tag, Pos.PREPOSITION)
    counts = Counter(use.condition for _, use, _ in uses)
    groups: dict[str, list[tuple[_Place, Use, dict[str, float]]]] = defaultdict(list)
    for own in uses:
        condition = own[1].condition
        is_common = counts[condition] >= _FEWEST_FOR_CONDITION
        groups[condition if is_common or (is_case and condition == "noun") else ""].append(own)
    if "" not in groups and not is_case:
        groups[""] = groups.pop(max(groups, key=counts.__getitem__))
    for condition, group in groups.items():
        odds = summed((use.weight, posterior) for _, use, posterior in group)
        if not condition:
            odds = summed([(1.0, odds), *((_POOLED * use.weight, own) for _, use, own in uses)])
        words = [place.marker for place, use, _ in group for _ in range(round(use.weight))]
        key = f"{lemma}+{condition}" if condition else lemma
        yield Guess(key, Pos.PREPOSITION if is_case else pos, odds, words, doubt)


def _places(trees: Sequence[Tree]) -> Iterator[_Place]:
    """Markers that stand together often enough count as one."""
    groups = [group for tree in trees for word in tree.words if (group := _group(tree, word))]
    counts = Counter(" ".join(word.lower for word in group) for group in groups)
    for group in groups:
        first, phrase = group[0], group[0].head
        text = " ".join(word.lower for word in group)
        if phrase is None:
            continue
        if len(group) > 1 and counts[text] >= _FEWEST_FOR_GROUP:
            yield _Place(text.replace(" ", "_"), first, phrase)
        else:
            for word in group:
                if word.tag in ("ADP", "SCONJ", "CCONJ") and word.form[0].isalpha():
                    yield _Place(word.lemma.replace(" ", "_"), word, phrase)


def _group(tree: Tree, first: Word) -> list[Word]:
    """The markers of one phrase that stand together, if this word is the first of them."""

    def continues(word: Word) -> bool:
        before = tree.words[word.index - 1]
        is_part = word.relation == "fixed" and word.head in (before, before.head)
        both_mark = {word.relation, before.relation} <= {"case", "mark"}
        return word.index > 0 and (is_part or (both_mark and word.head is before.head))

    is_marker = first.relation in ("case", "mark") or first.tag in ("CCONJ", "SCONJ", "ADP")
    if not is_marker or continues(first) or not first.form[0].isalpha():
        return []
    group = [first]
    for word in tree.words[first.index + 1 : first.index + 3]:
        if not continues(word):
            break
        group.append(word)
    return group


def _bare_phrases(trees: Sequence[Tree]) -> Iterator[_Place]:
    """Phrases that only their case marks, or their place after a noun."""
    modifiers = [word for word in words_of(trees) if word.relation in ("nmod", "compound")]
    juxtaposes = share(not word.child("case") for word in modifiers) > _LEAST_BARE
    for word in words_of(trees):
        head, case = word.head, _case(word)
        if head is None or word.tag not in ("NOUN", "PROPN") or word.child("case"):
            continue
        if head.tag in NOMINAL:
            is_late = word.relation == "compound" and word.index > head.index
            is_bare = (word.relation == "nmod" or is_late) and (juxtaposes or case != "Case=None")
            if is_bare and case not in _CORE_CASES and (head.tag, word.tag) != ("PROPN", "PROPN"):
                yield _Place(case, word, word)
        elif word.relation == "obl" and case not in (*_CORE_CASES, "Case=None", "Case=Gen"):
            yield _Place(case, word, word)


def _joins(marker: Word) -> bool:
    return marker.tag == "CCONJ" or marker.relation == "cc"


def _kind(place: _Place) -> str:
    """The class of English words that can stand there."""
    if _joins(place.marker):
        return "coordinator"
    if not _is_clause(place.phrase) or place.lemma.startswith("Case="):
        return "preposition"
    return "infinitive" if _is_infinitive(place.phrase) else "subordinator"


def _clause_kind(clause: Word) -> str:
    """An adverbial clause is likelier a condition if it or its main clause is not yet real."""
    if clause.relation != "advcl" or clause.head is None:
        return "complement"
    verbs = [verb for top in (clause, clause.head) for verb in (top, *top.children)]
    group = [verb for verb in verbs if verb in (clause, clause.head) or verb.tag == "AUX"]
    is_unreal = any(verb.has("Mood", "Cnd") or verb.has("Tense", "Fut") for verb in group)
    return "condition" if is_unreal or clause.head.child("xcomp") else "adverbial"


def _case(word: Word) -> str:
    return f"Case={word.features.get('Case', 'None').partition(',')[0]}"


def marks_argument(marker: Word) -> bool:
    phrase = marker.head
    return (
        marker.relation == "case"
        and phrase is not None
        and phrase.relation in ("nsubj", "obj", "iobj")
    )


def _is_clause(word: Word) -> bool:
    return word.tag == "VERB" or word.child("cop", "nsubj", "aux") is not None


def _is_infinitive(word: Word) -> bool:
    verbs = [word, *(child for child in word.children if child.relation in ("aux", "cop"))]
    if any("VerbForm" in verb.features for verb in verbs):
        is_finite = any(verb.has("VerbForm", "Fin") for verb in verbs)
        return not is_finite and any(verb.has("VerbForm", "Inf") for verb in verbs)
    is_tensed = any(verb.features.keys() & {"Tense", "Person", "Aspect"} for verb in verbs)
    return not is_tensed and word.child("nsubj", "aux") is None and word.relation != "conj"


def is_passive(word: Word) -> bool:
    is_participle = word.has("VerbForm", "Part") and not word.has("Voice", "Act")
    return (
        word.has("Voice", "Pass") or is_participle or any("pass" in c.label for c in word.children)
    )
