"""Show a parser a text's words as its treebank has them, by a language's `tokens.toml`.

A written word may be several words: a contraction, a word with clitics, or a run of text in a
script that has no spaces.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import log
from pathlib import Path

import regex

from ghmt_dist.errors import GhmtError
from ghmt_dist.parsing.parse import Parse, Parser
from ghmt_dist.settings import read_toml, unknown_name
from ghmt_dist.text.characters import composed, unaccented

TOKENS = "tokens.toml"
WRITTEN_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\u200c\u200d]*(?:['-][\p{L}\p{M}]+)*(?:'(?= ))?")
LONGEST_AFFIX = 8
SHORTEST_HOST = 2

_MOST_AFFIXES = 3
#: Too many words are some word this short with a doubtful affix.
_SHORT_HOST = 2
_LONGEST_UNSPACED_WORD = 12
#: In nats: what a word costs that is used once, and a letter that is in no known word.
_WORD_COST, _STRAY_COST = 10.0, 14.0
_LATIN = regex.compile(r"(\p{Latin}+)")
_STRETCH = regex.compile(rf"({WRITTEN_WORD.pattern})|.", regex.DOTALL)

#: How often the treebank has a word. A dictionary's word has 1, a mere form of one has 0.5.
Uses = Callable[[str], float]


@dataclass
class Splits:
    """docs/drafts.md describes each."""

    spaces: bool = True
    characters: dict[str, str] = field(default_factory=dict)
    contractions: dict[str, str] = field(default_factory=dict)
    prefixes: dict[str, str] = field(default_factory=dict)
    suffixes: dict[str, str] = field(default_factory=dict)
    doubtful_prefixes: dict[str, str] = field(default_factory=dict)
    doubtful_suffixes: dict[str, str] = field(default_factory=dict)


def read_splits(path: Path) -> Splits:
    splits, stated = Splits(), read_toml(path)
    for name, value in stated.items():
        if name not in vars(splits):
            raise GhmtError(f"{path}: {unknown_name('key', name, vars(splits))}")
        is_flag = isinstance(getattr(splits, name), bool)
        is_table = isinstance(value, dict) and all(isinstance(v, str) for v in value.values())
        if not (isinstance(value, bool) if is_flag else is_table):
            raise GhmtError(f"{path}: {name} must be {'true or false' if is_flag else 'a table'}")
        for key, words in {} if is_flag else value.items():
            if len(key) != 1 if name == "characters" else not words.split():
                wanted = "one character as its key" if name == "characters" else "some words"
                raise GhmtError(f"{path}: {name}.{key} needs {wanted}")
        setattr(
            splits, name, value if is_flag else {composed(k): composed(v) for k, v in value.items()}
        )
    return splits


class Splitter:
    def __init__(self, splits: Splits, uses: Uses) -> None:
        self._splits = splits
        self._uses = uses
        self._characters = str.maketrans(dict(splits.characters))
        self.words = lru_cache(20_000)(self._words)

    def pieces(self, text: str) -> Iterator[tuple[str, int]]:
        """The text to show, in pieces, each with its start in the real one."""
        for found in _STRETCH.finditer(text):
            written, at = found.group(), found.start()
            if not found[1]:
                yield written.translate(self._characters), at
                continue
            words = self.words(written)
            is_cut = "".join(words) == written
            if not self._splits.spaces and text[at - 1 : at].isdigit():
                yield " ", at
            for place, word in enumerate(words):
                yield f" {word}" if place else word, at
                at += len(word) * is_cut
            if not self._splits.spaces and text[found.end() : found.end() + 1].isdigit():
                yield " ", at

    def _words(self, written: str) -> list[str]:
        word = written.translate(self._characters) or written
        if not self._splits.spaces:
            runs = _LATIN.split(word)
            return [
                w for i, run in enumerate(runs) for w in ([run] if i % 2 else self._segmented(run))
            ]
        words = self._split(word.lower(), _MOST_AFFIXES)
        if len(words) == 1:
            return [word]
        if "".join(words) == word.lower() and len(word) == len(word.lower()):
            ends = [sum(map(len, words[: i + 1])) for i in range(len(words))]
            return [word[end - len(part) : end] for part, end in zip(words, ends, strict=True)]
        return [words[0].capitalize() if word[0].isupper() else words[0], *words[1:]]

    def _split(self, word: str, most: int) -> list[str]:
        splits = self._splits
        if word in splits.contractions:
            return splits.contractions[word].split()
        if self._uses(word) >= 1:
            return [word]
        choices = [(self._uses(word), [word])]
        for host, before, after in _hosts(word, splits.prefixes, splits.suffixes) if most else ():
            words = self._split(host, most - 1)
            choices.append((self._uses(max(words, key=len)) + 0.1, [*before, *words, *after]))
        doubtful = splits.doubtful_prefixes, splits.doubtful_suffixes
        for host, before, after in _hosts(word, *doubtful) if not choices[0][0] else ():
            # A clitic may have moved its host's written accent.
            for bare in dict.fromkeys([host, unaccented(host)]) if len(host) > _SHORT_HOST else ():
                choices.append((self._uses(bare), [*before, bare, *after]))
        return max(choices, key=lambda choice: choice[0])[1]

    def _segmented(self, run: str) -> list[str]:
        """The likeliest words of a run with no spaces. Stray letters in a row make one word."""
        best: list[tuple[float, list[str], bool]] = [(0.0, [], False)]
        for end in range(1, len(run) + 1):
            cost, words, is_stray = best[-1]
            stray = [*words[:-1], words[-1] + run[end - 1]] if is_stray else [*words, run[end - 1]]
            choices = [(cost + _STRAY_COST / (1 + is_stray), stray, True)]
            for start in range(max(0, end - _LONGEST_UNSPACED_WORD), end):
                if uses := self._uses(run[start:end].lower()):
                    cost, words, _ = best[start]
                    choices.append((cost + _WORD_COST - log(uses), [*words, run[start:end]], False))
            best.append(min(choices, key=lambda choice: choice[0]))
        return best[-1][1]


def _hosts(
    word: str, prefixes: dict[str, str], suffixes: dict[str, str]
) -> Iterator[tuple[str, list[str], list[str]]]:
    """What is left without each affix that fits, and the words before and after it."""
    for size in range(min(LONGEST_AFFIX, len(word) - SHORTEST_HOST), 0, -1):
        if prefix := prefixes.get(word[:size]):
            *before, start = prefix.split(" ")
            yield start + word[size:], before, []
        if suffix := suffixes.get(word[-size:]):
            end, *after = suffix.split(" ")
            yield word[:-size] + end, [], after


class SplittingParser:
    def __init__(self, parser: Parser, splitter: Splitter) -> None:
        self._parser = parser
        self._splitter = splitter

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        shown = [self._shown(text) for text in texts]
        parses = self._parser.parse([text for text, _, _ in shown])
        for parse, text, (_, places, starts) in zip(parses, texts, shown, strict=True):
            parse.text = text
            parse.starts = [starts[bisect_right(places, at) - 1] for at in parse.starts]
        return parses

    def _shown(self, text: str) -> tuple[str, list[int], list[int]]:
        """The text for the parser, where each piece starts in it, and where in the real text."""
        shown, places, starts = "", [], []
        for piece, start in self._splitter.pieces(text):
            if piece and (piece != " " or shown[-1:].strip()):
                places.append(len(shown))
                starts.append(start)
                shown += piece
        return (shown.rstrip(), places, starts) if shown.strip() else (text, [0], [0])
