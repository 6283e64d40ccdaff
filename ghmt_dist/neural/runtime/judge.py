"""Scoring contests. Each rival is read word by word, for as long as the outcome is in doubt."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path

from tokenizers import Tokenizer

from ghmt_dist.batching import batches
from ghmt_dist.caching import WORD_TYPES
from ghmt_dist.neural.contests import Contest, Rival, Verdict, shared_ends
from ghmt_dist.neural.runtime.network import Network
from ghmt_dist.neural.runtime.prefixes import Prefix, Prefixes

#: Each round's tokens past the rival's own, and the lead or lag that a rival must be within to
#: take part. The numbers are in the units of the ranker's score.
_ROUNDS = ((1, 3.6), (2, 4.2), (3, 2.4), (5, 1.5), (9, 0.8))
#: A text with fewer words than this costs little to read further, so its limits are wider.
_SHORT = 16
_MOST_WIDENING = 2.5
#: Before a rival is read, the text's own reading gives the odds of its first token. They foretell
#: about this share of its gain, and each further token of its own costs about so much.
_FORETOLD = 0.3
_TOKEN_COST = 0.6
#: A model guesses better after a full stop than at the very start of a document.
_OPENING = "."
_CONTEXT_TOKENS = 64
#: More of an address or a code says nothing about the words around it.
_WORD_TOKENS = 12
#: The words of the texts that are scored together.
_BATCH_WORDS = {"cpu": 600, "cuda": 10_000}


class _Reading:
    """A contest's text, as the model has read it."""

    def __init__(self, tokens: list[int], starts: list[int], prefixes: list[Prefix]) -> None:
        self.tokens = tokens
        #: Where each word starts among the tokens, and where the last ends.
        self.starts = starts
        #: The context with none of the tokens, with one, and so on.
        self.prefixes = prefixes


class _Runner:
    """A rival, and how far it has been read."""

    def __init__(self, rival: Rival, tokens: list[int], text: _Reading, contest: Contest) -> None:
        start, end = text.starts[rival.start], text.starts[rival.end]
        before, after = shared_ends(tokens, text.tokens[start:end])
        self.gain: float | None = None
        self._text, self._lead, self._weight = text, rival.lead, contest.weight
        self._widening = min(max(_SHORT / max(len(contest.words), 1), 1), _MOST_WIDENING)
        self._own = tokens[before : len(tokens) - after]
        self._start, self._end = start + before, end - after
        # Its prefix so far, and the text's that has come to the same word.
        self._ours = self._theirs = text.prefixes[self._start]

    def glance(self, prefixes: Prefixes) -> None:
        """Ask about its first token, which costs no reading."""
        self._advance(prefixes, self._own[:1], 0 if self._own else 1)

    def is_hopeful(self, limit: float) -> bool:
        guess = _FORETOLD * self._difference() - _TOKEN_COST * len(self._own[1:])
        return self._lead + self._weight * guess > -limit * self._widening

    def read(self, prefixes: Prefixes, past: int) -> None:
        self._advance(prefixes, self._own, past)

    def note_gain(self) -> None:
        self.gain = self._difference()

    def is_in_doubt(self, limit: float) -> bool:
        return abs(self._lead + self._weight * self._difference()) < limit * self._widening

    def _advance(self, prefixes: Prefixes, own: list[int], past: int) -> None:
        text = self._text
        following = text.tokens[self._end : self._end + past]
        self._ours = prefixes.extend(text.prefixes[self._start], own + following)[-1]
        self._theirs = text.prefixes[self._end + len(following)]

    def _difference(self) -> float:
        return self._ours.log10 - self._theirs.log10


class Judge:
    """On a CPU, a contest's verdict does not depend on the others that are scored with it."""

    def __init__(self, folder: Path, device: str) -> None:
        self._network = Network(folder, device)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # A text's <|endoftext|> is only text.
        self._word_tokens = lru_cache(WORD_TYPES)(self._tokenise)
        self._opening = self._encode(_OPENING)
        self._batch_words = _BATCH_WORDS[device]

    def score(self, contests: Sequence[Contest]) -> list[Verdict]:
        groups = batches(contests, len(contests), self._batch_words, _size)
        return [verdict for group in groups for verdict in self._score(group)]

    def _score(self, contests: list[Contest]) -> list[Verdict]:
        prefixes = Prefixes(self._network)
        texts = [self._read(contest, prefixes) for contest in contests]
        fields = [self._runners(each, text) for each, text in zip(contests, texts, strict=True)]
        running = [runner for field in fields for runner in field if runner]
        for runner in running:
            runner.glance(prefixes)
        prefixes.compute()
        for number, (past, limit) in enumerate(_ROUNDS):
            stays = _Runner.is_in_doubt if number else _Runner.is_hopeful
            running = [runner for runner in running if stays(runner, limit)]
            for runner in running:
                runner.read(prefixes, past)
            prefixes.compute()
            for runner in running:
                runner.note_gain()
        return [
            Verdict(
                text.prefixes[-1].log10 - text.prefixes[0].log10,
                [runner.gain if runner else None for runner in field],
            )
            for text, field in zip(texts, fields, strict=True)
        ]

    def _read(self, contest: Contest, prefixes: Prefixes) -> _Reading:
        """As much of the text as the model can see, after the end of its context."""
        window = self._network.window
        context = self._tokens(contest.context)[-min(_CONTEXT_TOKENS, window // 4) :]
        opening = prefixes.extend(prefixes.root, context or self._opening)[-1]
        tokens = self._tokens(contest.words)[: window * 5 // 8]
        starts = [0, *accumulate(len(self._word_tokens(word)) for word in contest.words)]
        return _Reading(tokens, starts, prefixes.extend(opening, tokens))

    def _runners(self, contest: Contest, text: _Reading) -> list[_Runner | None]:
        """None for a rival that the model cannot see whole: an eighth of its window is left."""
        runners: list[_Runner | None] = []
        for rival in contest.rivals:
            tokens = self._tokens(rival.words)
            fits = text.starts[rival.end] <= len(text.tokens)
            fits = fits and len(tokens) < self._network.window // 8
            runners.append(_Runner(rival, tokens, text, contest) if fits else None)
        return runners

    def _tokens(self, words: list[str]) -> list[int]:
        return list(chain.from_iterable(map(self._word_tokens, words)))

    def _tokenise(self, word: str) -> list[int]:
        """As in the middle of a text. Tokenizers treat its very start in several ways."""
        word = word[: 16 * _WORD_TOKENS].encode(errors="replace").decode()
        return self._encode(f"a {word}")[len(self._encode("a")) :][:_WORD_TOKENS]

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)


def _size(contest: Contest) -> int:
    return len(contest.context) + len(contest.words) + 1


@lru_cache(2)
def open_judge(folder: Path, _fingerprint: str, device: str) -> Judge:
    """A process's translators share it, as they take turns."""
    return Judge(folder, device)
