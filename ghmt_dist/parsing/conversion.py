"""From another dependency scheme to Universal Dependencies, by the rules of a `relations.toml`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final

from ghmt_dist.errors import GhmtError
from ghmt_dist.parsing.parse import Parse, Parser
from ghmt_dist.settings import read_toml, unknown_name

_TESTS: Final = ("tag", "lemma", "feature", "relation", "has")
_KEYS: Final = ("from", "to", "retag", *_TESTS, *(f"head_{test}" for test in _TESTS))


class Tests:
    """What a rule asks of one word. Each test lists alternatives; an empty one asks nothing."""

    def __init__(self, rule: dict[str, str], prefix: str) -> None:
        self._tags = set(rule.get(prefix + "tag", "").split())
        self._lemmas = set(rule.get(prefix + "lemma", "").split())
        self._features = rule.get(prefix + "feature", "").split()
        self._relations = set(rule.get(prefix + "relation", "").split())
        self._dependents = set(rule.get(prefix + "has", "").split())
        self._asks = any(prefix + test in rule for test in _TESTS)

    def hold(self, parse: Parse, word: int, below: list[list[str]]) -> bool:
        if not self._asks:
            return True
        return (
            (not self._tags or parse.tags[word] in self._tags)
            and (not self._lemmas or parse.lemmas[word].lower() in self._lemmas)
            and (not self._features or any(f in parse.features[word] for f in self._features))
            and (not self._relations or parse.relations[word] in self._relations)
            and (not self._dependents or not self._dependents.isdisjoint(below[word]))
        )


class Rule:
    def __init__(self, rank: int, rule: dict[str, str]) -> None:
        self.rank = rank
        self.to = rule["to"]
        self.retag = rule.get("retag", "")
        self.word = Tests(rule, "")
        self.head = Tests(rule, "head_")


class Conversion:
    def __init__(self, path: Path) -> None:
        document = read_toml(path)
        self._promotions = _by_relation(path, document.get("promote", []))
        self._labels = _by_relation(path, document.get("relabel", []))
        self._chains = set(document.get("flatten", []))

    def suits(self, relations: Sequence[str]) -> bool:
        """Whether a parser with these relations follows the scheme that the rules are for."""
        known = [relation for relation in relations if relation.lower() in self._labels]
        return 2 * len(known) > len(relations)

    def convert(self, parse: Parse) -> None:
        demoted = self._promote(parse)
        heads, relations, below = parse.heads, parse.relations, _dependents(parse)
        rules = [_first_rule(self._labels, parse, word, below) for word in range(len(heads))]
        for word, rule in enumerate(rules):
            if rule is not None and word not in demoted:
                relations[word] = rule.to
                parse.tags[word] = rule.retag or parse.tags[word]
        for word, relation in enumerate(relations):
            while (
                relation in self._chains and heads[word] >= 0 and relations[heads[word]] == relation
            ):
                heads[word] = heads[heads[word]]

    def _promote(self, parse: Parse) -> set[int]:
        """Put each function word under a dependent, which takes over the others, and list them."""
        heads, relations, below = parse.heads, parse.relations, _dependents(parse)
        heirs: dict[int, tuple[int, Rule]] = {}
        for word, head in enumerate(heads):
            rule = _first_rule(self._promotions, parse, word, below)
            if rule is not None and (head not in heirs or rule.rank < heirs[head][1].rank):
                heirs[head] = (word, rule)
        promoted = {heir for heir, _ in heirs.values()}

        def last_heir(word: int) -> int:
            while word in heirs:
                word = heirs[word][0]
            return word

        places = [(word, heads[word], relations[word]) for word in range(len(heads))]
        for word, head, relation in places:
            if word not in promoted:
                heads[last_heir(word)], relations[last_heir(word)] = last_heir(head), relation
        for word, (heir, rule) in heirs.items():
            parse.tags[heir] = rule.retag or parse.tags[heir]
            heads[word], relations[word] = last_heir(word), rule.to
        return set(heirs)


class ConvertingParser:
    def __init__(self, parser: Parser, conversion: Conversion) -> None:
        self._parser = parser
        self._conversion = conversion

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        parses = self._parser.parse(texts)
        for parse in parses:
            self._conversion.convert(parse)
        return parses


def _by_relation(path: Path, rules: list[dict[str, Any]]) -> dict[str, list[Rule]]:
    found: dict[str, list[Rule]] = {}
    for rank, rule in enumerate(rules):
        for key in rule:
            if key not in _KEYS:
                raise GhmtError(f"{path}: {unknown_name('key', key, _KEYS)}")
        if not all(isinstance(x, str) for x in (rule.get("from"), rule.get("to"), *rule.values())):
            raise GhmtError(f"{path}: the rule {rule} needs `from` and `to`, and strings as values")
        for relation in rule["from"].split():
            found.setdefault(relation, []).append(Rule(rank, rule))
    return found


def _dependents(parse: Parse) -> list[list[str]]:
    """The relations of each word's dependents."""
    below: list[list[str]] = [[] for _ in parse.heads]
    for word, head in enumerate(parse.heads):
        if head >= 0:
            below[head].append(parse.relations[word])
    return below


def _first_rule(
    rules: dict[str, list[Rule]], parse: Parse, word: int, below: list[list[str]]
) -> Rule | None:
    head = parse.heads[word]
    if head >= 0:
        for rule in rules.get(parse.relations[word], ()):
            if rule.word.hold(parse, word, below) and rule.head.hold(parse, head, below):
                return rule
    return None
