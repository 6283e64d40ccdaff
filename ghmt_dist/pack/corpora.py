"""NLTK's readers, on the corpora that the `nltk_data` part holds."""

from pathlib import Path

import nltk
from nltk.corpus import reader
from nltk.tokenize import LineTokenizer, WhitespaceTokenizer


def cmudict(nltk_data: Path) -> reader.CMUDictCorpusReader:
    return reader.CMUDictCorpusReader(_root(nltk_data, "cmudict"), ["cmudict"])


def verbnet(nltk_data: Path) -> reader.VerbnetCorpusReader:
    return reader.VerbnetCorpusReader(_root(nltk_data, "verbnet3"), r".*\.xml")


def masc(nltk_data: Path) -> reader.CategorizedTaggedCorpusReader:
    """Its files keep the order of the corpus's own list, which NLTK would sort."""
    root = _root(nltk_data, "masc_tagged")
    files = Path(root, "categories.txt").read_text("utf-8").split()[::2]
    return reader.CategorizedTaggedCorpusReader(root, files, cat_file="categories.txt", sep="_")


def reviews(nltk_data: Path) -> list[reader.PlaintextCorpusReader]:
    """Pang and Lee's two corpora, which hold one tokenised sentence a line."""
    return [
        reader.PlaintextCorpusReader(
            _root(nltk_data, name), files, WhitespaceTokenizer(), LineTokenizer()
        )
        for name, files in (("movie_reviews", r".*/.*\.txt"), ("subjectivity", r".*\.5000"))
    ]


def _root(nltk_data: Path, corpus: str) -> str:
    """NLTK reads only below the folders that `nltk.data.path` lists."""
    if str(nltk_data) not in nltk.data.path:
        nltk.data.path.append(str(nltk_data))
    return str(nltk_data / "corpora" / corpus)
