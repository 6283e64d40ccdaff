"""Corpus-scale translation into English without parallel text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ghmt_dist.corpus.job import translate_corpus
    from ghmt_dist.errors import GhmtError
    from ghmt_dist.pack.dictionaries.own import load_dictionary
    from ghmt_dist.results import Translation
    from ghmt_dist.settings import Settings
    from ghmt_dist.translator import Translator

__version__ = "0.2.0"
__all__ = [
    "GhmtError",
    "Settings",
    "Translation",
    "Translator",
    "load_dictionary",
    "translate_corpus",
]

# Imported on first use, so that `ghmt --help` loads neither the models' libraries nor Ray.
_HOMES = {
    "GhmtError": "errors",
    "Settings": "settings",
    "Translation": "results",
    "Translator": "translator",
    "load_dictionary": "pack.dictionaries.own",
    "translate_corpus": "corpus.job",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
