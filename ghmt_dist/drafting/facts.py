"""The facts of `language.toml`, from the trees' features and counts and from the glosses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ghmt_dist.drafting.english import CLASSES
from ghmt_dist.drafting.guesses import Guess
from ghmt_dist.drafting.lookup import Key, Lookup
from ghmt_dist.drafting.markers import marks_argument
from ghmt_dist.drafting.pronouns import is_relative
from ghmt_dist.drafting.treebank import Tree, Word, commonest, share, words_of
from ghmt_dist.identifying.identifier import ENGLISH, Identifier
from ghmt_dist.tree import Gloss, Pos

#: The shares of nouns that have each article, in a language that can be said to have it.
_LEAST_DEFINITE, _LEAST_INDEFINITE = 0.1, 0.04
#: A language has overt subjects if fewer of its main verbs than this lack one.
_MOST_DROPPED = 0.15
_FEWEST_GRADED = 10
_FEWEST_REPORTS = 4
_COMMON_WORDS = 150
#: So many sentences are shown to the language identifier.
_MOST_IDENTIFIED = 1000
_LEAST_MISTAKEN = 0.005


def grammar_facts(trees: Sequence[Tree], guesses: Sequence[Guess]) -> dict[str, Any]:
    words = list(words_of(trees))
    nouns = [word for word in words if word.tag == "NOUN"]
    verbs = [word for word in words if word.tag in ("VERB", "AUX")]
    definite, indefinite = (_glossed(guesses, Pos.DETERMINER, gloss) for gloss in ("the", "a"))
    affixed = [noun for noun in nouns if noun.has("Definite", "Def")]
    predicates = [w for w in words if w.tag in ("NOUN", "ADJ") and w.child("nsubj")]
    objects = [
        word.index < word.head.index for word in nouns if word.relation == "obj" and word.head
    ]
    numbers = Counter(found for word in words for found in re.findall(r"\d([.,])\d\d?$", word.form))
    relatives = _forms_that(words, [w for w in words if is_relative(w) and w.tag != "ADV"])
    graded = {w.lemma for w in words if w.has("Degree", "Cmp") and w.lemma != w.lower}
    subject_names = [word for word in words if word.tag == "PROPN" and word.relation == "nsubj"]
    main = [verb for verb in verbs if verb.head is None]
    asking = [w for w in words if w.features.get("PronType") == "Int"]
    return {
        "trusted_parser": True,
        "no_definite_article": len(definite) + len(affixed) < _LEAST_DEFINITE * len(nouns),
        "no_indefinite_article": len(indefinite) < _LEAST_INDEFINITE * len(nouns),
        "no_number": share(noun.has("Number", "Plur") for noun in nouns) < 0.05,
        "no_tense": share(verb.features.keys() & {"Tense", "Aspect"} for verb in verbs) < 0.1,
        "no_copula": share(not word.child("cop", "aux") for word in predicates) > 0.15,
        "head_final": share(objects) > 0.6,
        "inflected_degrees": len(graded) >= _FEWEST_GRADED,
        "overt_subjects": share(not verb.child("nsubj", "csubj") for verb in main) < _MOST_DROPPED,
        "decimal_mark": "," if numbers[","] > numbers["."] else ".",
        "definite_articles": _joined(word.lower for word in definite),
        "indefinite_articles": _joined(word.lower for word in indefinite),
        "redundant_articles": sum(_has_possessive(word.head) for word in definite) > 5,
        "name_articles": share(name.child("det") for name in subject_names) > 0.6,
        "negations": _joined(word.lower for word in _glossed(guesses, Pos.ADVERB, "not")),
        "negative_words": _joined(
            guess.lemma for guess in guesses if guess.best in ("never", "nothing", "nobody", "no")
        ),
        "relatives": _joined(relatives),
        "interrogatives": _joined(_forms_that(words, asking) - relatives),
        "complementisers": _joined(
            guess.lemma.partition("+")[0]
            for guess in guesses
            if guess.best == "that" and guess.pos is Pos.SUBORDINATOR
        ),
        "clitics": _clitics(words),
    }


def argument_markers(trees: Sequence[Tree]) -> list[str]:
    uses: dict[str, list[bool]] = defaultdict(list)
    for word in words_of(trees):
        if word.relation == "case":
            uses[word.lemma].append(marks_argument(word))
    return sorted(lemma for lemma, own in uses.items() if sum(own) >= 5 and share(own) > 0.2)


def reporting_verbs(trees: Sequence[Tree], lookup: Lookup) -> dict[str, list[Word]]:
    """The verbs that mostly stand with a reported clause, with their uses."""
    uses: dict[str, list[Word]] = defaultdict(list)
    for word in words_of(trees):
        if word.tag == "VERB":
            uses[lookup.key(word)[0]].append(word)
    return {
        lemma: own
        for lemma, own in sorted(uses.items())
        if len(own) >= _FEWEST_REPORTS
        and share(w.child("ccomp") or w.relation == "parataxis" for w in own) > 0.4
    }


def time_nouns(senses: Iterable[Key], lookup: Lookup) -> list[str]:
    def is_time(key: Key) -> bool:
        glosses = lookup.glosses(key)
        best = Gloss(max(glosses, key=glosses.__getitem__), Pos.NOUN)
        return not lookup.english.lemma(best).classes.isdisjoint(["time", "weekday"])

    return sorted(key[0] for key in senses if key[1] is Pos.NOUN and is_time(key))


def date_facts(
    trees: Sequence[Tree], lookup: Lookup, listed: Mapping[str, list[str]]
) -> dict[str, str]:
    """`listed` has the headwords for each month. The one that the treebank uses most is taken."""
    uses = Counter(lookup.key(word)[0].lower() for word in words_of(trees))
    months = [
        max(listed.get(name, [name.lower()]), key=uses.__getitem__) for name in CLASSES["month"]
    ]
    links = [
        word.lower
        for tree in trees
        for day, word, month in zip(tree.words, tree.words[1:], tree.words[2:], strict=False)
        if day.form.isdecimal() and word.tag == "ADP" and month.lemma in months
    ]
    if not listed:
        return {}
    return {"months": " ".join(months), "date_links": commonest(links) if len(links) > 2 else ""}


def identity_facts(trees: Sequence[Tree], code: str) -> dict[str, str]:
    """What keeps the language's own rows from being copied as another language's."""
    identifier = Identifier([code])
    sample = [tree.text for tree in trees[:: len(trees) // _MOST_IDENTIFIED + 1]]
    found = Counter(identifier.identify(text) or code for text in sample)
    written = Counter(
        word
        for tree in trees
        for word in tree.text.split()
        if word.isalpha() and not word[0].isupper()
    )
    return {
        "common_words": _joined(word for word, _ in written.most_common(_COMMON_WORDS)),
        "mistaken_for": _joined(
            other
            for other, count in found.items()
            if other not in (code, ENGLISH) and count > _LEAST_MISTAKEN * len(sample)
        ),
    }


def _has_possessive(noun: Word | None) -> bool:
    return noun is not None and any(child.has("Poss", "Yes") for child in noun.children)


def _glossed(guesses: Sequence[Guess], pos: Pos, gloss: str) -> list[Word]:
    return [w for guess in guesses if guess.pos is pos and guess.best == gloss for w in guess.words]


def _forms_that(words: Sequence[Word], chosen: Sequence[Word]) -> set[str]:
    """The forms most of whose uses as a pronoun, determiner or adverb are among the chosen."""
    uses = Counter(word.lower for word in words if word.tag in ("PRON", "DET", "ADV"))
    return {
        form for form, n in Counter(word.lower for word in chosen).items() if 2 * n > uses[form]
    }


def _clitics(words: Sequence[Word]) -> dict[str, str]:
    """Pronouns that the treebank calls clitics, or that are mostly no argument of their verb."""
    uses: dict[str, list[Word]] = defaultdict(list)
    for word in words:
        if word.tag == "PRON" and word.features.get("PronType", "Prs") == "Prs":
            uses[word.lower].append(word)
    clitics = {}
    for form, own in sorted(uses.items()):
        is_empty = share(w.relation == "expl" and not w.has("Case", "Nom") for w in own) > 0.5
        is_reflexive = share(word.has("Reflex", "Yes") for word in own) > 0.5
        if is_empty and (is_reflexive or share(w.has("Case", "Dat") for w in own) < 0.5):
            clitics[form] = "Case=Dat|Reflex=Yes"
        elif share(word.has("Clitic", "Yes") for word in own) > 0.5:
            cases = [f"Case={c}" for c in ("Acc", "Dat") if any(w.has("Case", c) for w in own)]
            rest = commonest(word.feature_text for word in own).split("|")
            agreement = [feature for feature in rest if feature.startswith(("Number=", "Person="))]
            clitics[form] = "|".join((cases or ["Case=Acc", "Case=Dat"]) + agreement)
    return clitics


def _joined(words: Iterable[str]) -> str:
    return " ".join(sorted({word.replace(" ", "_") for word in words}))
