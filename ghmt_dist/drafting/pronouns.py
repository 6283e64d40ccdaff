"""Gloss pronouns, determiners, negations and particles by their features.

Where the features only name a class, such as the indefinites, EM chooses within it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ghmt_dist.drafting.em import Use, estimate, summed
from ghmt_dist.drafting.english import CLASSES, OPENING, Judge, Texts, suggested
from ghmt_dist.drafting.guesses import Guess, ranked
from ghmt_dist.drafting.lookup import Key, Lookup
from ghmt_dist.drafting.treebank import Tree, Word, commonest, share, words_of
from ghmt_dist.generation.grammar.pronouns import CASES, POSSESSIVE, in_case
from ghmt_dist.glossing.entries import SILENT
from ghmt_dist.tree import Pos

_ROUNDS = 8
_COMPETITION = 0.8
_MOST_USES = 100
_SUGGESTED = 30.0
#: A pronoun that is an owner only once in so many uses is taken to be none.
_RARELY = 8
_SPEAKERS = {("1", False): "I", ("1", True): "we", ("2", False): "you", ("2", True): "you"}
_THIRD = {"Masc": "he it", "Fem": "she it", "Neut": "it"}
#: The class of English words for each `PronType`, as a determiner and as a pronoun.
_CLASSES = {
    "Dem": ("demonstrative", "demonstrative_pronoun"),
    "Ind": ("indefinite", "indefinite_pronoun"),
    "Tot": ("total", "total_pronoun"),
    "Neg": ("negative", "negative_pronoun"),
    "Int": ("asking_determiner", "asking_pronoun"),
}
_PLURALS = {"this": "these", "that": "those", "it": "these", "much": "many", "another": "other"}


def small_words(trees: Sequence[Tree], lookup: Lookup, judge: Judge) -> list[Guess]:
    """An entry for each lemma, and for each form whose glosses are not its lemma's."""
    places: dict[Key, list[Word]] = defaultdict(list)
    for word in words_of(trees):
        if word.form[0].isalpha() and word.relation != "fixed" and (pos := _pos(word)):
            places[word.lemma, pos].append(word)
    estimated = _estimated(places, lookup, judge)
    guesses: dict[Key, Guess] = {}
    for (lemma, pos), words in places.items():
        forms: dict[str, list[Word]] = defaultdict(list)
        for word in words:
            forms[word.lower].append(word)
        plain = _guess(lemma, pos, forms.get(lemma, words), estimated.get((lemma, pos), {}))
        plain.words = []
        for form, own in forms.items():
            guess = _guess(form, pos, own, estimated.get((lemma, pos), {}))
            if guess.best == plain.best:
                plain.words += own
            elif (
                len(own) > len(guesses.get((form, pos), plain).words) or (form, pos) not in guesses
            ):
                guesses[form, pos] = guess
        if len(plain.words) >= len(guesses.get((lemma, pos), plain).words):
            guesses[lemma, pos] = plain
    _tell_negations_apart(guesses.values())
    return [*guesses.values(), *_possessives(guesses)]


def _tell_negations_apart(guesses: Iterable[Guess]) -> None:
    """A negative adverb that is far rarer than the usual negation says more than *not*."""
    negations = [guess for guess in guesses if guess.best == "not" and guess.words]
    most = max((len(guess.words) for guess in negations), default=0)
    for guess in negations:
        if guess.words[0].tag == "ADV" and 5 * len(guess.words) < most:
            guess.glosses, guess.doubt = {"never": 1.0}, 1.0


def _pos(word: Word) -> Pos | None:
    if word.tag == "DET":
        return Pos.PRONOUN if is_relative(word) and word.relation != "det" else Pos.DETERMINER
    is_small = word.tag == "ADV" and (word.has("Polarity", "Neg") or _adverb_class(word))
    if is_small or (word.tag == "PART" and word.relation not in ("mark", "case")):
        return Pos.ADVERB
    return Pos.PRONOUN if word.tag == "PRON" else None


def is_relative(word: Word) -> bool:
    """Without features, a pronoun is one if it opens a clause that modifies a noun."""
    if "PronType" in word.features:
        return word.has("PronType", "Rel")
    clause = word.head
    opens = clause is not None and word is next(
        c for c in clause.children if c.tag != "PUNCT" or c is word
    )
    return word.tag == "PRON" and opens and clause is not None and clause.relation == "acl"


def _adverb_class(word: Word) -> str:
    asks = word.has("PronType", "Int") or word.has("PronType", "Rel")
    return "asking_adverb" if asks else ""


def _by_features(word: Word, pos: Pos) -> str:
    """The glosses that the word's features leave, if they leave few."""
    features = word.features
    if pos is Pos.ADVERB:
        return "not" if word.has("Polarity", "Neg") and word.tag == "PART" else ""
    if is_relative(word):
        return "whose" if word.has("Poss", "Yes") else "that which who"
    if word.has("Poss", "Yes"):
        # The other features of a possessive agree with what is owned.
        person = features.get("Person[psor]") or features.get("Person", "3")
        number = features.get(
            "Number[psor]", "" if "Gender" in features else features.get("Number", "")
        )
        gender = features.get("Gender[psor]", "")
        if word.tag == "PRON" and word.has("Case", "Gen") and "Number[psor]" not in features:
            number, gender = features.get("Number", ""), features.get("Gender", "")
        if word.has("Reflex", "Yes"):
            return "its their his her our my"
        owners = _personal(person, number, gender)
        return " ".join(in_case(owner, POSSESSIVE) for owner in owners.split())
    if word.has("Reflex", "Yes"):
        return "itself themselves himself herself"
    if word.has("PronType", "Art") or ("Definite" in features and "PronType" not in features):
        return "that" if pos is Pos.PRONOUN else "a" if word.has("Definite", "Ind") else "the"
    if word.has("PronType", "Rcp"):
        return "each_other"
    if "Person" in features and features.get("PronType", "Prs") == "Prs":
        return _personal(features["Person"], features.get("Number", ""), features.get("Gender", ""))
    return ""


def _personal(person: str, number: str, gender: str) -> str:
    is_plural = number not in ("", "Sing")
    if (person, is_plural) in _SPEAKERS:
        return _SPEAKERS[person, is_plural] + (" we" if person == "1" and not number else "")
    if is_plural:
        return "they"
    return _THIRD.get(gender.partition(",")[0], "he it she") + ("" if number else " they")


def _guess(lemma: str, pos: Pos, words: list[Word], estimated: Mapping[str, float]) -> Guess:
    known = [ranked(glosses) for word in words if (glosses := _by_features(word, pos))]
    if 2 * len(known) >= len(words):
        return Guess(lemma, pos, summed((1.0, glosses) for glosses in known), words, 0.1)
    plural = share(word.has("Number", "Plur") for word in words)
    shows_number = share("Number" in word.features for word in words) > 0.5
    plural = plural if shows_number else 0.2 * (pos is Pos.DETERMINER)
    plurals = {_PLURALS[g]: p for g, p in estimated.items() if g in _PLURALS}
    singulars = {g: p * (1 - plural * (g in _PLURALS)) for g, p in estimated.items()}
    return Guess(lemma, pos, summed([(1.0, singulars), (plural, plurals)]), words, 1.0)


def _estimated(
    places: Mapping[Key, list[Word]], lookup: Lookup, judge: Judge
) -> dict[Key, Mapping[str, float]]:
    found: dict[Key, Mapping[str, float]] = {}
    uses: list[tuple[Key, Use]] = []
    priors: dict[str, dict[str, float]] = {}
    for key, words in places.items():
        lemma, pos = key
        open_words = [word for word in words if not _by_features(word, pos)]
        hints = lookup.of_any_class(lemma, commonest(word.lower for word in words))
        listed = [gloss.text.replace(" ", "_") for gloss in lookup.dictionary.glosses(*key)]
        kind = commonest(_class_of(word, pos) for word in open_words)
        if pos is Pos.ADVERB and not kind:
            found[key] = _particle(words, listed, hints)
        elif open_words:
            listed = [_nominative(gloss) for gloss in listed if pos is not Pos.ADVERB]
            candidates = list(dict.fromkeys([*CLASSES[kind], *listed]))
            strengths = suggested(listed + hints, candidates)
            priors[" ".join(key)] = {g: 1 + _SUGGESTED * s for g, s in strengths.items()}
            sample = open_words[:: len(open_words) // _MOST_USES + 1]
            for word in sample:
                left, right = _context(word, pos, lookup)
                odds = judge.between(left, candidates, right)
                uses.append((key, Use(" ".join(key), odds, len(open_words) / len(sample))))
    for pos in (Pos.DETERMINER, Pos.PRONOUN, Pos.ADVERB):
        own = [(key, use) for key, use in uses if key[1] is pos]
        posteriors = estimate([use for _, use in own], priors, _ROUNDS, _COMPETITION)
        for (key, _), posterior in zip(own, posteriors, strict=True):
            found[key] = summed([(1.0, found.get(key, {})), (1.0, posterior)])
    return found


def _nominative(gloss: str) -> str:
    return next((pronoun for pronoun, cases in CASES.items() if gloss == cases[1]), gloss)


def _class_of(word: Word, pos: Pos) -> str:
    if pos is Pos.ADVERB:
        return _adverb_class(word)
    kind = word.features.get("PronType", "").partition(",")[0]
    return _CLASSES.get(kind, ("indefinite" if word.features else "determiner", "pronoun"))[
        pos is Pos.PRONOUN
    ]


def _particle(words: Sequence[Word], listed: list[str], hints: list[str]) -> dict[str, float]:
    """A particle that no dictionary has is likeliest one that English does without."""
    is_negative = share(word.has("Polarity", "Neg") for word in words) > 0.5
    if "never" in hints[:3]:
        return {"never": 1.0}
    if is_negative or hints[:1] in (["not"], ["no"]):
        return {"not": 1.0}
    return ranked(" ".join(dict.fromkeys(listed))) or {SILENT: 1.0}


def _context(word: Word, pos: Pos, lookup: Lookup) -> tuple[Texts, Texts]:
    head = word.head
    if pos is Pos.ADVERB:
        is_clause = head is not None and (head.tag == "VERB" or head.child("cop") is not None)
        right = "it is|he was|they are|we have" if is_clause else "the|a"
        return {OPENING if word.index == 0 else ",": 1.0}, {right: 1.0}
    if word.relation == "det" and head is not None:
        return {"of": 0.5, OPENING: 0.5}, lookup.texts(head) or {"": 1.0}
    if word.relation == "nsubj":
        return {OPENING: 0.5, "that": 0.5}, {"is|was|are|were|have|has": 1.0}
    return {"for": 0.5, "do": 0.5}, {"of" if word.child("nmod") else ".|,|to|in": 1.0}


def _possessives(guesses: Mapping[Key, Guess]) -> Iterator[Guess]:
    """A personal pronoun that stands beside a noun as its owner is also a possessive."""
    for (lemma, pos), guess in guesses.items():
        owners = [word for word in guess.words if _is_owner(word)]
        known = guesses.get((lemma, Pos.DETERMINER))
        if (
            pos is Pos.PRONOUN
            and _RARELY * len(owners) > len(guess.words) + _RARELY
            and guess.best in CASES
        ):
            glosses = {in_case(g, POSSESSIVE): p for g, p in guess.glosses.items() if g in CASES}
            if "its" in glosses:
                glosses["their"] = glosses.get("their", glosses["its"] / 2)
            if known is None:
                yield Guess(lemma, Pos.DETERMINER, glosses, owners, 0.1)
            elif len(owners) > len(known.words):
                known.glosses, known.words = glosses, owners


def _is_owner(word: Word) -> bool:
    is_bare = word.relation in ("nmod", "det") and word.child("case") is None
    return is_bare and word.head is not None and word.head.tag in ("NOUN", "PROPN")
