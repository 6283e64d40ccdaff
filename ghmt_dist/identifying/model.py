"""py3langid's naive Bayes model of byte n-grams and, for short texts, wordfreq's frequencies.

Both are unpacked into the cache once, and mapped from there, so that processes share them.
"""

import tempfile
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.metadata import version
from itertools import chain, islice
from math import log10, sqrt
from pathlib import Path

import lmdb
import numpy as np

from ghmt_dist.errors import GhmtError
from ghmt_dist.identifying.function_words import CODES
from ghmt_dist.pack import cache_folder
from ghmt_dist.pack.locks import draft_of, locked
from ghmt_dist.pack.part import short_hash
from ghmt_dist.tables import Table, write_table

_ARRAYS = ("weights", "priors", "labels", "moves", "rows", "features")
#: Up to this many words have too few n-grams: by those alone, *hola* is English.
_FEW_WORDS = 5
#: wordfreq's small lists end here.
_LEAST_FREQUENCY = 1e-6
#: What it adds to a score that a word is ten times as frequent.
_FREQUENCY_WEIGHT = 1.5
_COMMONEST = 200
_IN_WORDFREQ = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb", "tl": "fil"}


class Model:
    def __init__(self, folder: Path) -> None:
        try:
            arrays = [np.asarray(np.load(folder / f"{name}.npy", "r")) for name in _ARRAYS]
            self._frequencies = Table(folder / "frequencies.lmdb")
        except (OSError, ValueError, EOFError, lmdb.Error) as error:
            raise GhmtError(f"{folder} is damaged; delete it, and it is made again") from error
        # Only a process that identifies should pay for loading Numba.
        from ghmt_dist.identifying.ngrams import Ngrams

        self._commonest: dict[str, frozenset[str]] = {}
        self._ngrams = Ngrams(arrays)
        self.languages = {code: number for number, code in enumerate(self._ngrams.languages)}

    def commonest(self, language: str) -> frozenset[str]:
        """They stand in for the function words of a language that has no list of ours."""
        if language not in self._commonest:
            listed = self._frequencies.get(f" {_IN_WORDFREQ.get(language, language)}")
            self._commonest[language] = frozenset(listed.split())
        return self._commonest[language]

    def scores(self, words: Sequence[str], sources: Iterable[str]) -> dict[str, float]:
        """Each language's log-likelihood, best first, over the root of the text's length.

        On that scale, a gap between two languages means about as much for any length.
        Frequencies count only if they are known for one of the `sources`.
        """
        text = " ".join(words).lower()
        scores = self._ngrams.scores(text) / sqrt(len(text.encode()))
        if len(words) <= _FEW_WORDS and any(x in CODES and self.commonest(x) for x in sources):
            scale = _FREQUENCY_WEIGHT / sqrt(len(words))
            for word in text.split():
                for entry in self._frequencies.get(word.casefold().replace("’", "'")).split():
                    language, _, height = entry.partition(":")
                    scores[self.languages[language]] += scale * float(height)
        order = (-scores).argsort(kind="stable")
        codes = map(self._ngrams.languages.__getitem__, order.tolist())
        return dict(zip(codes, scores[order].tolist(), strict=True))


@cache
def model() -> Model:
    key = short_hash(" ".join([version("py3langid"), version("wordfreq"), *CODES]))
    folder = cache_folder() / "identifier" / key
    try:
        if not folder.exists():
            with locked(folder):
                if not folder.exists():  # Another process may have been quicker.
                    with draft_of(folder) as draft:
                        _unpack(draft)
    except OSError:  # The cache is read-only. Mapped files outlive their names.
        with tempfile.TemporaryDirectory(prefix="ghmt-") as own:
            _unpack(Path(own))
            return Model(Path(own))
    return Model(folder)


def _unpack(folder: Path) -> None:
    import wordfreq
    from py3langid.langid import MODEL_DIR, MODEL_FILE
    from py3langid.modelio import load_model

    for name, array in zip(_ARRAYS, load_model(MODEL_DIR / MODEL_FILE), strict=True):
        np.save(folder / f"{name}.npy", np.asarray(array))
    # A word has `es:2.5 pt:0.3`, in powers of ten over the least frequency. A language's code,
    # after a space, has its commonest words.
    rows: dict[str, str] = {}
    for code, path in sorted(wordfreq.available_languages("small").items()):
        by_frequency = wordfreq.read_cBpack(path)
        rows[f" {code}"] = " ".join(islice(chain.from_iterable(by_frequency), _COMMONEST))
        if code in CODES:
            for centibels, words in enumerate(by_frequency):
                height = -centibels / 100 - log10(_LEAST_FREQUENCY)
                for word in words:
                    rows[word] = f"{rows.get(word, '')} {code}:{height:.1f}"
    write_table(folder / "frequencies.lmdb", rows)
