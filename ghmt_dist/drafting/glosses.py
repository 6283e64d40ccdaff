"""Draft a language's dictionary and facts, from its trees and a pack of what is known so far."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ghmt_dist.drafting import facts, headwords
from ghmt_dist.drafting.auxiliaries import Auxiliaries
from ghmt_dist.drafting.english import Judge
from ghmt_dist.drafting.guesses import Guess
from ghmt_dist.drafting.lookup import OPEN_CLASSES, Key, Lookup
from ghmt_dist.drafting.markers import Markers
from ghmt_dist.drafting.pronouns import small_words
from ghmt_dist.drafting.senses import Senses
from ghmt_dist.drafting.treebank import OPEN_TAGS, Tree, Word, words_of
from ghmt_dist.glossing.language import COPULA
from ghmt_dist.glossing.transliteration import Transliterator
from ghmt_dist.parsing.splitting import TOKENS, read_splits
from ghmt_dist.ranking.model import LanguageModel
from ghmt_dist.tree import Pos


@dataclass
class Draft:
    facts: dict[str, Any]
    #: The entries of each of the folder's dictionaries.
    closed: list[Guess]
    senses: list[Guess]
    names: list[Guess]
    expressions: list[Guess]
    #: The words that are left to the wordnet, to their spelling, or to be copied.
    others: list[Guess]


def draft_glosses(
    pack: Path,
    treebank: Sequence[Tree],
    parsed: Sequence[Tree],
    listed: headwords.Listed,
    say: Callable[[str], None],
) -> Draft:
    """`parsed` is the user's plain text. It adds to the counts, and gives no facts."""
    trees = [*treebank, *parsed]
    lookup, judge = Lookup(pack), Judge(LanguageModel(pack / "lm"))
    say("ordering the senses of the dictionary")
    lookup.estimated = senses = Senses(lookup).estimate(trees)

    say("glossing the function words")
    small = small_words(treebank, lookup, judge)
    auxiliaries = Auxiliaries(treebank, lookup, judge)
    times, argument_markers = facts.time_nouns(senses, lookup), facts.argument_markers(treebank)
    glossed = {word: guess for guess in small + auxiliaries.guesses for word in guess.words}
    markers = Markers(lookup, judge, glossed, times).guesses(trees, argument_markers)
    closed = [*small, *auxiliaries.guesses, *markers, *headwords.numerals(listed, trees, lookup)]
    reporting = facts.reporting_verbs(trees, lookup)
    for lemma, words in reporting.items():
        if not lookup.glosses((lemma, Pos.VERB)):
            closed.append(Guess(lemma, Pos.VERB, {"say": 1.0}, words, 1.0))
    closed.append(Guess(COPULA, Pos.VERB, {"be": 1.0}))
    stated = facts.grammar_facts(treebank, closed) | {
        "copulas": " ".join([*auxiliaries.copulas, COPULA]),
        "auxiliary_roles": auxiliaries.roles,
        "argument_markers": " ".join(argument_markers),
        "recipient_verbs": " ".join(reporting),
        "time_nouns": " ".join(times),
        **facts.date_facts(treebank, lookup, headwords.months(listed)),
    }
    known = {guess.lemma for guess in closed}
    closed += [g for g in headwords.function_words(listed, lookup) if g.lemma not in known]
    ordered, others = _open_words(trees, lookup, closed)
    names = headwords.names(listed, trees, Transliterator(pack))
    contractions = read_splits(pack / "lexicon" / TOKENS).contractions
    phrases = list(headwords.phrases(listed, trees, lookup, contractions))
    phrases = [guess for guess in phrases if guess.lemma not in known]
    return Draft(stated, closed, ordered, list(names), phrases, others)


def _open_words(
    trees: Sequence[Tree], lookup: Lookup, closed: Sequence[Guess]
) -> tuple[list[Guess], list[Guess]]:
    """The words whose senses EM has ordered, and the rest."""
    taken = {(guess.lemma, guess.pos) for guess in closed}
    placed = {
        word for guess in closed if not guess.lemma.startswith("Case=") for word in guess.words
    }
    places: dict[Key, list[Word]] = defaultdict(list)
    for word in words_of(trees):
        key = lookup.key(word)
        is_open = key[1] in OPEN_CLASSES and word.tag in (*OPEN_TAGS, "PROPN")
        if is_open and key not in taken:
            places[key] += [] if word in placed else [word]
    ordered: list[Guess] = []
    others: list[Guess] = []
    for key, words in places.items():
        guess = Guess(*key, lookup.glosses(key), words, 0.3)
        listed = lookup.listed(key)
        is_reordered = guess.best != max(listed, key=listed.__getitem__, default="")
        (ordered if is_reordered else others).append(guess)
    return ordered, others
