"""Compile what a pack knows of text as people type it."""

import shutil
from collections import defaultdict
from math import log10
from pathlib import Path

from wordfreq import get_frequency_dict

from ghmt_dist.analysis.typed.habits import FREQUENCIES, HABITS, Habits
from ghmt_dist.tables import write_table

#: On the Zipf scale. Rarer spellings are mostly misprints and foreign words.
_RAREST = 1.5


def build_typed(into: Path, folder: Path, wordfreq: str) -> None:
    """`wordfreq` is that library's code for the language, if it has it."""
    habits = Habits(folder)
    if (folder / HABITS).exists():
        shutil.copyfile(folder / HABITS, into / HABITS)
    if not wordfreq:
        return
    zipf = {word: log10(share) + 9 for word, share in get_frequency_dict(wordfreq).items()}
    spellings: dict[str, list[str]] = defaultdict(list)
    for word, frequency in zipf.items():
        if frequency >= _RAREST and word.isalpha() and not word.isascii():
            for typed in habits.keyboard_spellings(word):
                if typed != word:
                    spellings[typed].append(word)
    records = {
        typed: "\t".join(f"{word} {zipf.get(word, 0):.1f}" for word in [*words, typed])
        for typed, words in spellings.items()
    }
    write_table(into / FREQUENCIES, records)
