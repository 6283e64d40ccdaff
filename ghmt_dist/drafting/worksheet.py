"""Write the worksheet: the words whose glosses matter most, for a speaker to correct."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from ghmt_dist.corpus.writers import as_cell
from ghmt_dist.drafting.guesses import Guess, is_writable
from ghmt_dist.drafting.treebank import Tree, Word
from ghmt_dist.glossing.entries import SILENT
from ghmt_dist.pack.worksheet import CORRECTION, NOTHING, POS, WORD

ROWS = 300

_EXAMPLES = 2
#: A word with about so few uses may belong to the topic of one text.
_RARE = 5
#: The words of an example, on each side of the one that it shows.
_REACH = 7
_CONDITIONS = {
    "noun": "after a noun",
    "time": "before a noun of time",
    "passive": "after a passive",
    "inf": "before a verb",
    "clause": "before a clause",
}


def write_worksheet(path: Path, guesses: Iterable[Guess], trees: Sequence[Tree]) -> None:
    """The mark at its start tells a spreadsheet that the file is UTF-8."""
    homes = {word: tree for tree in trees for word in tree.words}
    used = [g for g in guesses if g.words and is_writable(g.lemma.partition("+")[0])]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        examples = [f"example {number + 1}" for number in range(_EXAMPLES)]
        table.writerow([WORD, POS, "where", "uses", "our guess", CORRECTION, *examples])
        for guess in sorted(used, key=lambda guess: (-_errors(guess), guess.lemma))[:ROWS]:
            row = [guess.lemma, guess.pos, _where(guess.lemma), str(len(guess.words))]
            row += [_english(guess), "", *_examples(guess.words, homes)]
            table.writerow(map(as_cell, row))


def _errors(guess: Guess) -> float:
    """About how many of the text's words the entry gets wrong, with a discount if it is rare."""
    uses = len(guess.words) ** 2 / (len(guess.words) + _RARE)
    if not guess.glosses:
        return 1.5 * uses
    unsure = 1 - guess.glosses[guess.best] / sum(guess.glosses.values())
    return uses * (guess.doubt + unsure / 2)


def _english(guess: Guess) -> str:
    glosses = guess.entry().english.split("/") if guess.glosses else []
    plain = [NOTHING if gloss == SILENT else gloss.removesuffix("::AUX") for gloss in glosses]
    return "/".join(plain).replace("_", " ")


def _where(key: str) -> str:
    lemma, _, condition = key.partition("+")
    notes = [_CONDITIONS.get(condition, condition and f"with {condition}")]
    if lemma.startswith("Case="):
        notes.insert(0, "a noun with no preposition")
    return ", ".join(filter(None, notes))


def _examples(words: Sequence[Word], homes: dict[Word, Tree]) -> list[str]:
    different = list(dict.fromkeys(words))
    chosen = different[:: max(1, len(different) // _EXAMPLES)][:_EXAMPLES]
    examples = []
    for word in chosen:
        tokens = list(homes[word].tokens())
        place = next(at for at, (_, own, _) in enumerate(tokens) if word in own)
        shown = [
            (f"[{text}]" if word in own else text) + " " * spaced
            for text, own, spaced in tokens[max(0, place - _REACH) : place + _REACH + 1]
        ]
        examples.append("".join(shown).strip())
    return examples
