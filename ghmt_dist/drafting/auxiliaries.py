"""Tell what each auxiliary does, by the verbs that it stands with. EM chooses among the modals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ghmt_dist.drafting.em import Use, estimate, normalised, summed
from ghmt_dist.drafting.english import CLASSES, Judge, suggested
from ghmt_dist.drafting.guesses import Guess
from ghmt_dist.drafting.lookup import Lookup
from ghmt_dist.drafting.treebank import Tree, Word, commonest, share, words_of
from ghmt_dist.generation.english import Form
from ghmt_dist.tree import Pos

_ROUNDS = 8
_COMPETITION = 1.2
_MOST_USES = 100
_SUGGESTED = 30.0
#: The English auxiliaries that are a role, and the form that each asks of its verb.
_ROLES = {"have": "perfect", "be": "progressive"}
_FORMS = {"have": ("has", Form.PARTICIPLE), "be": ("is", Form.GERUND)}
_SUBORDINATE = ("xcomp", "ccomp", "csubj", "advcl", "acl")
_MODALS = ("can", "must", "should", "may")
#: A language has a simple past if this share of its finite verbs are in it.
_LEAST_PAST = 0.1
_FEWEST_MODAL_USES = 4


class Auxiliaries:
    def __init__(self, trees: Sequence[Tree], lookup: Lookup, judge: Judge) -> None:
        self._lookup = lookup
        self._judge = judge
        words = list(words_of(trees))
        finite = [word for word in words if word.tag == "VERB" and word.has("VerbForm", "Fin")]
        self._has_past = share(word.has("Tense", "Past") for word in finite) > _LEAST_PAST
        self._has_forms = any("VerbForm" in word.features for word in words)
        copulas, helpers = _by_lemma(words, "cop"), _by_lemma(words, "aux")
        self.copulas = [
            lemma for lemma, own in copulas.items() if 4 * len(own) > len(helpers.get(lemma, ()))
        ]
        self.guesses = [Guess(c, Pos.VERB, {"be": 1.0}, copulas[c], 0.05) for c in self.copulas]
        self.roles = {lemma: role for lemma, own in helpers.items() if (role := self._role(own))}
        modals = {lemma: own for lemma, own in helpers.items() if lemma not in self.roles}
        self._add_modals(self._unglossed_governors(words) | modals)
        self.guesses += self._modal_verbs(words)

    def _role(self, words: Sequence[Word]) -> str:
        verbs = [word.head for word in words if word.head is not None]
        is_copula = words[0].lemma in self.copulas
        tests = {
            "passive": [word.label == "aux:pass" or word.has("Voice", "Pass") for word in words],
            "conditional": [word.has("Mood", "Cnd") for word in words],
            "future": [word.has("Tense", "Fut") for word in words],
            "progressive": [
                word.has("Aspect", "Prog") or verb.has("VerbForm", "Ger")
                for word, verb in zip(words, verbs, strict=False)
            ],
        }
        for role, flags in tests.items():
            if share(flags) > 0.6:
                return role
        is_particle = share(verb.has("VerbForm", "Fin") for verb in verbs) > 0.5
        if is_particle and share(verb.relation in _SUBORDINATE for verb in verbs) > 0.7:
            return "subjunctive"
        if share(verb.has("VerbForm", "Part") for verb in verbs) <= 0.5:
            # One that is a participle itself, and no modal by the dictionary, only shades its verb.
            is_light = share(word.has("VerbForm", "Part") for word in words) > 0.5
            is_light = is_light and not suggested(self._hints(words), _MODALS)
            return "tense" if is_copula or is_light else ""
        if share(verb.has("Tense", "Past") for verb in verbs) > 0.4:
            return "perfect" if self._has_past else "past"
        return "tense" if is_copula else "perfect"

    def _add_modals(self, helpers: dict[str, list[Word]]) -> None:
        uses, priors = [], {}
        for lemma, words in helpers.items():
            strengths = suggested(self._hints(words), CLASSES["auxiliary"])
            priors[lemma] = {gloss: 1 + _SUGGESTED * value for gloss, value in strengths.items()}
            # The n-grams like *have* and *be* anywhere, so those need the dictionary's word.
            candidates = [
                gloss
                for gloss in CLASSES["auxiliary"]
                if gloss not in _FORMS or (not self._has_forms and strengths.get(gloss, 0) > 0.1)
                if words[0].relation == "aux" or gloss in _MODALS
            ]
            sample = words[:: len(words) // _MOST_USES + 1]
            weight = len(words) / len(sample)
            uses += [Use(lemma, self._odds(word, candidates), weight) for word in sample]
        posteriors = list(zip(uses, estimate(uses, priors, _ROUNDS, _COMPETITION), strict=True))
        for lemma, words in helpers.items():
            odds = summed((1.0, own) for use, own in posteriors if use.word == lemma)
            best = max(odds, key=odds.__getitem__)
            if best in _FORMS:
                self.roles[lemma] = _ROLES[best]
            else:
                usual = {g: p for g, p in odds.items() if g not in _FORMS and 3 * p > odds[best]}
                modals = {f"{gloss}::AUX": odds for gloss, odds in usual.items()}
                self.guesses.append(Guess(f"{lemma}+inf", Pos.VERB, modals, words, 1.0))
                is_listed = self._lookup.dictionary.glosses(lemma, Pos.VERB)
                own = self._lookup.glosses((lemma, Pos.VERB)) if is_listed else {best: 1.0}
                self.guesses.append(Guess(lemma, Pos.VERB, own))

    def _hints(self, words: Sequence[Word]) -> list[str]:
        return self._lookup.of_any_class(words[0].lemma, commonest(word.lower for word in words))

    def _odds(self, word: Word, candidates: Sequence[str]) -> dict[str, float]:
        """Each auxiliary is judged with its own form of the verb, against the other forms."""
        said = [_FORMS.get(gloss, (gloss,))[0] for gloss in candidates]
        forms = [Form.BASE] if self._has_forms else [Form.BASE, Form.PARTICIPLE, Form.GERUND]
        main = word.head if word.relation == "aux" else word.child("xcomp")
        verb = self._lookup.texts(main, *forms) if main and main.tag == "VERB" else {}
        odds = self._judge.between({"it": 0.5, "government": 0.5}, said, verb or {"be|been": 1.0})
        return normalised({gloss: odds[text] for gloss, text in zip(candidates, said, strict=True)})

    def _governors(self, words: Sequence[Word]) -> Iterator[tuple[str, list[Word], float]]:
        """Each full verb that often governs another, those uses, and their share of all."""
        uses: dict[str, list[Word]] = defaultdict(list)
        for word in words:
            if word.tag == "VERB":
                uses[self._lookup.key(word)[0]].append(word)
        for lemma, own in uses.items():
            governing = [w for w in own if (other := w.child("xcomp")) and other.tag != "ADJ"]
            if len(governing) >= max(_FEWEST_MODAL_USES, len(own) / 2):
                yield lemma, governing, len(governing) / len(own)

    def _unglossed_governors(self, words: Sequence[Word]) -> dict[str, list[Word]]:
        """A wordnet has no modals, so a verb that it lacks and that always governs is one."""
        return {
            lemma: own
            for lemma, own, part in self._governors(words)
            if part > 0.7 and len(own) > len(words) / 2000
            if not self._lookup.dictionary.glosses(lemma, Pos.VERB)
        }

    def _modal_verbs(self, words: Sequence[Word]) -> Iterator[Guess]:
        """Those that the dictionary glosses as modals."""
        glossed = {guess.lemma for guess in self.guesses}
        for lemma, own, _ in self._governors(words):
            strengths = suggested(self._lookup.of_any_class(lemma)[:6], _MODALS)
            if strengths and lemma not in glossed:
                modals = {f"{gloss}::AUX": value for gloss, value in strengths.items()}
                yield Guess(f"{lemma}+inf", Pos.VERB, modals, own)


def _by_lemma(words: Sequence[Word], relation: str) -> dict[str, list[Word]]:
    found: dict[str, list[Word]] = defaultdict(list)
    for word in words:
        if word.relation == relation and word.tag in ("AUX", "VERB") and word.form[0].isalpha():
            found[word.lemma].append(word)
    return dict(found)
