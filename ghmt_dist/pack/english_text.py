"""Openly licensed English, cleaned to one untokenised sentence a line and one file a corpus."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ghmt_dist.pack.corpora import masc, reviews
from ghmt_dist.pack.progress import report
from ghmt_dist.pack.wordnet import read_synsets

#: Whole sentences in true case.
CASED = ("framenet", "masc", "addresses")
#: Whole sentences in lower case.
UNCASED = ("reviews",)
#: Phrases and sentences in true case, with no capital to start them or stop to end them.
FRAGMENTS = ("examples", "definitions")

_UNEDITED_GENRES = {"face-to-face", "telephone", "spam", "twitter"}
_FRAMENET_TEXT = re.compile(r"<text>(.*?)</text>")
_STAGE_DIRECTION = re.compile(r"\[[^]]*\]|\((?:Applause|Laughter)[^)]*\)|^The President\. ")
SENTENCE_END = re.compile(
    r"(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|No)\.)(?<!\bMrs\.)"
    r"(?:(?<=[.?!])|(?<=[.?!][\"”]))\s+(?=[\"“]?[A-Z])"
)
_WHOLE_SENTENCE = re.compile(r".*[.?!][\"”)]*")
_MARKUP = re.compile(r"[_<>=|*{}\\@~^\ufffd]|://|www\.")
_CLINGS_LEFT = re.compile(r" (?=[.,;:?!%)\]”]|n't\b|'(?:s|m|d|re|ve|ll)\b|' )", re.IGNORECASE)
_CLINGS_RIGHT = re.compile(r"(?<=[(\[“$£]) ")


def sentences(text: Path, corpora: Sequence[str] = CASED) -> Iterator[str]:
    """The lines of some corpora of the `text` part, whose folder is given."""
    for corpus in corpora:
        with (text / f"{corpus}.txt").open(encoding="utf-8") as lines:
            yield from (line.rstrip("\n") for line in lines)


def build_text(into: Path, nltk_data: Path, addresses: Path) -> None:
    folder = nltk_data / "corpora"
    glosses = [synset.gloss for synset in read_synsets(nltk_data)]
    speeches = [*_texts(addresses, "*.txt"), *_texts(folder / "inaugural", "*.txt")]
    corpora = {
        "framenet": _framenet(folder / "framenet_v17"),
        "masc": _masc(nltk_data),
        "addresses": (line for speech in speeches for line in split_sentences(speech)),
        "reviews": (
            detokenised(words) for corpus in reviews(nltk_data) for words in corpus.sents()
        ),
        "examples": (example for gloss in glosses for example in gloss.split('"')[1::2]),
        "definitions": (piece for gloss in glosses for piece in _definitions(gloss)),
    }
    seen: set[str] = set()
    for number, (name, lines) in enumerate(corpora.items()):
        report(number / len(corpora))
        with (into / f"{name}.txt").open("w", encoding="utf-8") as file:
            for line in lines:
                words = line.split()
                line = " ".join(words)
                letters = re.sub(r"\W+", "", line.lower())
                whole = name in FRAGMENTS or _WHOLE_SENTENCE.fullmatch(line)
                if whole and len(words) > 1 and letters not in seen and _is_prose(line, letters):
                    seen.add(letters)
                    print(line, file=file)


def split_sentences(text: str) -> Iterator[str]:
    for paragraph in text.splitlines():
        yield from SENTENCE_END.split(_STAGE_DIRECTION.sub("", paragraph).replace("--", "—"))


def detokenised(tokens: Sequence[str]) -> str:
    """Treebank-style tokens as running text, with quotations of any style in double quotes."""
    words: list[str] = []
    quoting = False
    for place, token in enumerate(tokens):
        possessive = token == "'" and not quoting and words and words[-1].endswith("s")
        if token in ("`", "``", "“", "‘"):
            token, quoting = "“", True
        elif token in ('"', "'", "''", "”") and not possessive:
            quoting = not quoting and (place == 0 or token in tokens[place + 1 :])
            token = "“" if quoting else "”"
        words.append(token)
    return _CLINGS_RIGHT.sub("", _CLINGS_LEFT.sub("", " ".join(words)))


def _is_prose(line: str, letters: str) -> bool:
    return len(letters) > len(line) / 2 and not line.isupper() and not _MARKUP.search(line)


def _texts(folder: Path, pattern: str) -> Iterator[str]:
    """A few of NLTK's files hold stray bytes. The sentences that they spoil are not prose."""
    return (path.read_text("utf-8", errors="replace") for path in sorted(folder.glob(pattern)))


def _framenet(folder: Path) -> Iterable[str]:
    """NLTK's reader needs the frames and builds every annotation, where we want only the text."""
    texts = (text for xml in _texts(folder, "*/*.xml") for text in _FRAMENET_TEXT.findall(xml))
    for text in dict.fromkeys(texts):
        yield detokenised(html.unescape(text).replace(" - ", " — ").split())


def _masc(nltk_data: Path) -> Iterable[str]:
    corpus = masc(nltk_data)
    edited = [f for f in corpus.fileids() if _UNEDITED_GENRES.isdisjoint(corpus.categories(f))]
    for tagged in corpus.tagged_sents(edited):
        words = [word for word, tag in tagged if tag is not None]
        # The corpus parts words at hyphens and curly apostrophes, and stops from titles.
        line = " ".join(words).replace("- -", "—").replace(" - ", "-").replace("’", "'")
        line = re.sub(r"' (s|t|m|d|re|ve|ll)\b", r"'\1", line).replace("n 't", "n't")
        yield detokenised(line.split())


def _definitions(gloss: str) -> list[str]:
    return re.sub(r"\([^)]*\)", "", gloss.partition('"')[0]).replace("`", "'").split(";")
