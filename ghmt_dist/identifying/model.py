"""py3langid's naive Bayes model of byte n-grams, mapped from disk so that processes share it."""

from functools import cache
from importlib.metadata import version
from math import sqrt
from pathlib import Path
from typing import Any

import numpy as np
from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier
from py3langid.modelio import load_model

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import cache_folder
from ghmt_dist.pack.locks import draft_of, locked

_ARRAYS = ("weights", "priors", "labels", "moves", "rows", "features")


def scores(text: str) -> dict[str, float]:
    """Each language's log-likelihood, best first, over the root of the text's length.

    On that scale, a gap between two languages means about as much for any length.
    """
    scale = 1 / sqrt(len(text.encode(errors="replace")) or 1)
    return {language: score * scale for language, score in _identifier().rank(text)}


@cache
def _identifier() -> Any:
    folder = cache_folder() / "identifier" / version("py3langid")
    try:
        _unpack(folder)
    except OSError:  # With a read-only cache, each process holds its own copy.
        arrays = _packed()
    else:
        try:
            arrays = [np.asarray(np.load(folder / f"{name}.npy", "r")) for name in _ARRAYS]
        except (OSError, ValueError, EOFError) as error:
            raise GhmtError(f"{folder} is damaged; delete it, and it is made again") from error
    weights, priors, labels, moves, rows, features = arrays
    return LanguageIdentifier(
        weights, priors, labels.tolist(), moves.data, features.data, tk_row=rows.data
    )


def _unpack(folder: Path) -> None:
    if not folder.exists():
        with locked(folder):
            if not folder.exists():
                with draft_of(folder) as draft:
                    for name, array in zip(_ARRAYS, _packed(), strict=True):
                        np.save(draft / f"{name}.npy", array)


def _packed() -> list[Any]:
    return [np.asarray(part) for part in load_model(MODEL_DIR / MODEL_FILE)]
