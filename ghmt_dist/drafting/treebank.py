"""A treebank's trees, in the terms that the new parser is to learn.

Of the comments only `# text` is read, so no English translation in them is ever seen.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ghmt_dist.errors import GhmtError
from ghmt_dist.parsing.conllu import ConlluError, read_conllu
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.shipped import read_text

FEWEST_TREES = 20
OPEN_TAGS = ("NOUN", "VERB", "ADJ", "ADV")
_OTHER_TAGS = "ADP AUX CCONJ DET INTJ NUM PART PRON PROPN PUNCT SCONJ SYM X"
#: What translation reads. Any other feature or subtype would only split the parser's few examples.
_FEATURES = """Aspect Case Clitic Definite Degree Gender Mood Number NumType Person Polarity Poss
    PronType Reflex Tense VerbForm Voice Gender[psor] Number[psor] Person[psor]"""
_SUBTYPES = """acl:relcl aux:pass compound:lvc compound:prt expl:pass nmod:poss nsubj:pass obl:agent
    obl:tmod"""
_KEPT = frozenset([*OPEN_TAGS, *_OTHER_TAGS.split(), *_FEATURES.split(), *_SUBTYPES.split()])


@dataclass(eq=False)
class Word:
    form: str
    lemma: str
    tag: str
    features: dict[str, str]
    #: With its subtype, such as `nmod:poss`.
    label: str
    index: int
    start: int
    head: "Word | None" = field(default=None, repr=False)
    children: list["Word"] = field(default_factory=list, repr=False)

    @property
    def lower(self) -> str:
        return self.form.lower()

    @property
    def relation(self) -> str:
        return self.label.partition(":")[0]

    @property
    def feature_text(self) -> str:
        return "|".join(f"{name}={value}" for name, value in sorted(self.features.items()))

    def has(self, name: str, value: str) -> bool:
        return value in self.features.get(name, "").split(",")

    def child(self, *relations: str) -> "Word | None":
        return next((child for child in self.children if child.relation in relations), None)


@dataclass
class Tree:
    text: str
    words: list[Word]

    def tokens(self) -> Iterator[tuple[str, list[Word], bool]]:
        """Each token as it is written, its words, and whether a space follows it."""
        groups: dict[int, list[Word]] = defaultdict(list)
        for word in self.words:
            groups[word.start].append(word)
        for start, end in zip(groups, [*list(groups)[1:], len(self.text)], strict=True):
            written = self.text[start:end]
            yield written.strip(), groups[start], written.endswith(" ")


def read_treebanks(paths: Sequence[Path]) -> list[Tree]:
    """A sentence that stands in several files counts once, so none is both learnt and held out."""
    trees: dict[str, Tree] = {}
    for path in paths:
        try:
            found = [as_tree(parse) for parse in read_conllu(read_text(path).split("\n"))]
        except ConlluError as error:
            raise GhmtError(f"{path}:{error.line}: {error.reason}") from error
        _check(path, found)
        for tree in found:
            trees.setdefault(tree.text, tree)
    if len(trees) < FEWEST_TREES:
        raise GhmtError(
            f"the treebank has {len(trees)} different sentences, and a parser needs at least "
            f"{FEWEST_TREES}; give each of its files with --treebank"
        )
    return list(trees.values())


def _check(path: Path, trees: Sequence[Tree]) -> None:
    words = list(words_of(trees))
    if not words:
        raise GhmtError(f"{path} holds no sentence; give a treebank in CoNLL-U")
    lacks = {
        "words: some treebanks have a script that puts them back": [w.form == "_" for w in words],
        "universal tags in its UPOS column": [w.tag == "X" for w in words],
        "relations in its DEPREL column": [w.label in ("dep", "root") for w in words],
    }
    for what, absent in lacks.items():
        if sum(absent) > 0.9 * len(words):
            raise GhmtError(f"a parser cannot learn from {path}, which has no {what}")


def as_tree(parse: Parse) -> Tree:
    words = []
    for row, form in enumerate(parse.forms):
        pairs = (pair.partition("=") for pair in parse.features[row].split("|"))
        features = {name: value for name, _, value in pairs if name in _KEPT and value}
        label = parse.relations[row]
        label = label if label in _KEPT else label.partition(":")[0]
        tag = parse.tags[row] if parse.tags[row] in _KEPT else "X"
        words.append(Word(form, parse.lemmas[row], tag, features, label, row, parse.starts[row]))
    for word, head in zip(words, parse.heads, strict=True):
        if head >= 0:
            word.head = words[head]
            words[head].children.append(word)
    return Tree(parse.text, words)


def respell(trees: Iterable[Tree], characters: Mapping[str, str]) -> None:
    """Write the words as the parser will be shown them, and each lemma in its word's case."""
    table = str.maketrans(dict(characters))
    for word in words_of(trees):
        word.form = word.form.translate(table) or word.form
        lemma = unicodedata.normalize("NFC", word.lemma).translate(table)
        # Some treebanks mark the parts of a compound, or number a lemma's senses.
        lemma = "".join(c for c in lemma if c.isalpha() or c in word.form or _is_mark(c))
        word.lemma = (lemma or word.form).lower()


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


def words_of(trees: Iterable[Tree]) -> Iterator[Word]:
    return (word for tree in trees for word in tree.words)


def share(flags: Iterable[object]) -> float:
    """The share of the values that are true, or 0 if there are none."""
    counts = Counter(map(bool, flags))
    return counts[True] / max(1, counts.total())


def commonest(values: Iterable[str]) -> str:
    return next((value for value, _ in Counter(values).most_common(1)), "")
