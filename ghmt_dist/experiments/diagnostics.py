"""The thesis's diagnostics: inflection and synonyms forgiven (Tables 6.3 and 6.4), verbs and
their subjects counted (6.5 and 6.6)."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from pathlib import Path

import numpy as np
import simplemma

from ghmt_dist.experiments.metrics import BLEU, Groups, bleu_counts, tokens
from ghmt_dist.pack import open_pack
from ghmt_dist.pack.cache import built
from ghmt_dist.pack.parts import SYNONYMS, exported_parser
from ghmt_dist.pack.sources import ENGLISH_PARSER
from ghmt_dist.parsing import open_parser
from ghmt_dist.parsing.parse import Parse, Parser
from ghmt_dist.tables import Table

# The English parser's relations are ClearNLP's, and a source parser's are UD's.
_SUBJECTS = ("nsubj", "csubj")
_NO_CLAUSE = ("aux", "amod")


class Diagnostics:
    """All the diagnostics of some systems, and the clauses of the reference and the source."""

    def __init__(
        self, systems: int, language: str | None, pack: Path | None, with_source: bool
    ) -> None:
        english = open_parser("default", built(exported_parser(ENGLISH_PARSER)), "en")
        self._systems = [(Forgiven(), Clauses(english)) for _ in range(systems)]
        self._given = {"reference": Clauses(english)}
        if with_source:
            opened = open_pack(language, pack)
            parser = open_parser("default", opened.root / "parser", opened.language)
            self._given["source"] = Clauses(parser)

    def add(self, systems: Groups, references: Groups, source: Sequence[str]) -> None:
        for (forgiven, clauses), lines in zip(self._systems, systems, strict=True):
            forgiven.add(lines, references)
            clauses.add(lines)
        self._given["reference"].add([group[0] for group in references])
        if source:
            self._given["source"].add(source)

    def of_systems(self) -> list[dict[str, float]]:
        return [forgiven.scores() | clauses.scores() for forgiven, clauses in self._systems]

    def of_given(self) -> dict[str, dict[str, float]]:
        return {name: clauses.scores() for name, clauses in self._given.items()}


class Forgiven:
    """One system's matches once case and inflection, and then synonyms, no longer count."""

    def __init__(self) -> None:
        self._synonyms = Table(built(SYNONYMS) / "synonyms.lmdb")
        self._exact = self._lemmas = np.zeros(1)
        self._by_synonym = 0

    def add(self, lines: Sequence[str], references: Groups) -> None:
        self._exact = self._exact + bleu_counts(list(zip(lines)), references).sum(0)
        self._lemmas = self._lemmas + bleu_counts(list(zip(lines)), references, lemmas).sum(0)
        self._by_synonym += sum(map(self._synonym_matches, lines, references))

    def scores(self) -> dict[str, float]:
        words = max(float(self._exact[0]), 1)
        return {
            "bleu_morph": BLEU.score(self._lemmas),
            "unigrams": 100 * float(self._exact[2]) / words,
            "unigrams_morph": 100 * float(self._lemmas[2]) / words,
            "unigrams_wordnet": 100 * float(self._lemmas[2] + self._by_synonym) / words,
        }

    def _synonym_matches(self, line: str, references: Sequence[str]) -> int:
        """Of the lemmas with no match, those that pair off with a synonym that has none."""
        said = Counter(lemmas(line))
        wanted = reduce(or_, (Counter(lemmas(reference)) for reference in references))
        spare = wanted - said
        found = 0
        for lemma in (said - wanted).elements():
            if synonym := next(filter(spare.get, self._synonyms.get(lemma).split()), None):
                spare[synonym] -= 1
                found += 1
        return found


class Clauses:
    """The verbs of one text, and how many of them have a subject of their own."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._lines = self._verbs = self._subjects = 0

    def add(self, lines: Sequence[str]) -> None:
        texts = [" ".join(words) for line in lines if (words := line.split())]
        self._lines += len(texts)
        for parse in self._parser.parse(texts):
            verbs = _has_subject(parse)
            self._verbs += len(verbs)
            self._subjects += sum(verbs)

    def scores(self) -> dict[str, float]:
        return {
            "verbs_per_sentence": self._verbs / max(self._lines, 1),
            "realised_subjects": 100 * self._subjects / max(self._verbs, 1),
        }


def lemmas(line: str) -> list[str]:
    return [_lemma(token) for token in tokens(line)]


@lru_cache(maxsize=100_000)
def _lemma(token: str) -> str:
    # Blind to context, so that two words that matched before still match.
    return simplemma.lemmatize(token.lower(), "en").lower()


def _has_subject(parse: Parse) -> list[bool]:
    """An answer for each main verb or copula."""
    arcs = list(zip(parse.tags, parse.heads, parse.relations, strict=True))
    served = {
        head for _, head, relation in arcs if relation.startswith(_SUBJECTS) or relation == "expl"
    }
    return [
        (head if relation == "cop" else row) in served
        for row, (tag, head, relation) in enumerate(arcs)
        if tag in ("VERB", "AUX") and not relation.startswith(_NO_CLAUSE)
    ]
