"""How often the parsed English has each noun with *the*, with *a*, and with neither."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log10
from pathlib import Path

from ghmt_dist.generation.grammar.article_odds import CONTEXTS, context_of
from ghmt_dist.pack.exerge.parsed import read_parses
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.tables import write_table

_ARTICLES = {"the": "the", "a": "a", "an": "a"}
_ARGUMENTS = ("nsubj", "nsubjpass", "dobj", "pobj", "attr")
_DETERMINING = ("det", "poss", "nummod", "predet")
_RESTRICTING = ("prep", "relcl", "acl")
#: A noun is taken to have this many more uses, with the articles of all nouns in that context.
_SMOOTHING = 8
_FEWEST_USES = 3


def build_articles(into: Path, parsed: Path) -> None:
    """Write each noun's log10 odds of no article and of *a*, against all nouns', by context."""
    nouns: defaultdict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    every: Counter[tuple[int, str]] = Counter()
    for parse in read_parses(parsed):
        for noun, context, article in _uses(parse):
            nouns[noun][context, article] += 1
            every[context, article] += 1
    rows = {
        noun: " ".join(_odds(seen, every, context) for context in range(CONTEXTS))
        for noun, seen in nouns.items()
        if seen.total() >= _FEWEST_USES
    }
    write_table(into / "articles.lmdb", rows)


def _uses(parse: Parse) -> Iterator[tuple[str, int, str]]:
    determiners: dict[int, str] = {}
    restricted = set()
    for index, (head, relation) in enumerate(zip(parse.heads, parse.relations, strict=True)):
        if relation in _DETERMINING:
            determiners[head] = parse.forms[index].lower()
        elif relation in _RESTRICTING:
            restricted.add(head)
    for index, tag in enumerate(parse.tags):
        if tag == "NOUN" and parse.relations[index] in _ARGUMENTS:
            article = _ARTICLES.get(determiners[index]) if index in determiners else ""
            lemma = parse.lemmas[index].lower()
            if article is not None:
                is_plural = parse.forms[index].lower() != lemma
                yield lemma, context_of(is_plural, index in restricted), article


def _odds(seen: Counter[tuple[int, str]], every: Counter[tuple[int, str]], context: int) -> str:
    usual = {article: every[context, article] + 1 for article in ("the", "a", "")}
    total = sum(usual.values())
    lift = {
        article: seen[context, article] * total / n + _SMOOTHING for article, n in usual.items()
    }
    return f"{log10(lift[''] / lift['the']):.2f} {log10(lift['a'] / lift['']):.2f}"
