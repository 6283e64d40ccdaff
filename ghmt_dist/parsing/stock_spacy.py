"""Any spaCy pipeline, run by spaCy itself."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ghmt_dist.errors import GhmtError
from ghmt_dist.parsing.parse import Parse

_UNUSED = ["ner", "senter"]


def load_pipeline(source: Path | str) -> Language:
    try:
        nlp = spacy.load(source, exclude=_UNUSED)
    except (OSError, ValueError) as error:
        raise GhmtError(
            f"cannot load the spaCy pipeline {str(source)!r}: name an installed pipeline, or the "
            f"folder that holds its config.cfg. spaCy says: {error}"
        ) from error
    if not any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise GhmtError(f"the spaCy pipeline {str(source)!r} has no parser: choose one that has")
    return nlp


def copy_pipeline(folder: Path, to: Path) -> None:
    unused = shutil.ignore_patterns(*_UNUSED)
    shutil.copytree(folder, to, ignore=unused, copy_function=shutil.copyfile)


class SpacyParser:
    def __init__(self, pipeline: Path | str) -> None:
        self._nlp = load_pipeline(pipeline)
        self.relations: list[str] = self._nlp.pipe_labels.get("parser", [])

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        with self._nlp.memory_zone():
            parses = [_columns(doc) for doc in self._nlp.pipe(texts, batch_size=64)]
        # The rule lemmatisers' caches have no limit of their own.
        for _, component in self._nlp.pipeline:
            getattr(component, "cache", {}).clear()
        return parses


def _columns(doc: Doc) -> Parse:
    return Parse(
        text=doc.text,
        forms=[token.text for token in doc],
        starts=[token.idx for token in doc],
        lemmas=[token.lemma_ or token.text for token in doc],
        tags=[token.pos_ or "X" for token in doc],
        features=[str(token.morph) for token in doc],
        heads=[-1 if token.head.i == token.i else token.head.i for token in doc],
        relations=[token.dep_.lower() for token in doc],
    )
