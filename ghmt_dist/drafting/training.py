"""Train a tagger, a lemmatiser and a parser with spaCy, in the shape that the default parser maps.

The work is a fixed number of words, so the result is the same on a slow machine as on a fast one.
"""

import json
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.lang.char_classes import HYPHENS
from spacy.symbols import ORTH
from spacy.tokens import Doc
from spacy.training.batchers import minibatch_by_words
from spacy.training.example import Example
from spacy.util import compile_infix_regex, compile_suffix_regex
from thinc.api import fix_random_seed

from ghmt_dist.drafting.treebank import Tree, Word, read_treebanks, respell, words_of
from ghmt_dist.pack.progress import report

PIPELINE = "pipeline"
ACCURACY = "accuracy.json"

_MOST_WORDS = 700_000
_MOST_EPOCHS = 20
_BATCH_WORDS = 400
_LEARNING_RATE = 0.004
_DROPOUT = 0.2
#: One tree in so many is held out, up to a limit.
_HELD_OUT, _MOST_HELD_OUT = 12, 150
#: Fewer than `Parse.runners_up` has room for.
_MOST_LABELS = 1000
_WIDTH = 96
_SCORES = {
    "tags": "pos_acc",
    "features": "morph_acc",
    "lemmas": "lemma_acc",
    "heads": "dep_uas",
    "heads with their relations": "dep_las",
}


def train_parser(into: Path, treebanks: Sequence[Path], characters: Mapping[str, str]) -> None:
    trees = read_treebanks(treebanks)
    respell(trees, characters)
    step = max(_HELD_OUT, len(trees) // _MOST_HELD_OUT)
    held_out = trees[step - 1 :: step]
    learnt = [tree for place, tree in enumerate(trees, 1) if place % step]
    fix_random_seed(0)
    nlp = _pipeline(learnt)
    labels = Counter((word.tag, word.feature_text) for word in words_of(learnt))
    common = {label for label, _ in labels.most_common(_MOST_LABELS)}
    examples = [_example(nlp, group, common) for group in _grouped(learnt)]
    _train(nlp, examples)
    with nlp.select_pipes(disable="attribute_ruler"):  # it has no rules, and would warn of that
        scores = nlp.evaluate([_example(nlp, [tree], None) for tree in held_out])
    accuracy = {name: scores[key] for name, key in _SCORES.items() if scores.get(key) is not None}
    if all(word.lemma == word.lower for word in words_of(trees)):
        accuracy.pop("lemmas", None)
    (into / ACCURACY).write_text(json.dumps([len(learnt), len(held_out), accuracy]))
    nlp.to_disk(into / PIPELINE)


def _pipeline(trees: Sequence[Tree]) -> Any:
    nlp = spacy.blank("xx")
    embed = {
        "@architectures": "spacy.MultiHashEmbed.v2",
        "width": _WIDTH,
        "attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"],
        "rows": [5000, 1000, 2500, 2500, 50, 50],
        "include_static_vectors": False,
    }
    encode = {
        "@architectures": "spacy.MaxoutWindowEncoder.v2",
        "width": _WIDTH,
        "depth": 3,
        "window_size": 1,
        "maxout_pieces": 3,
    }
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": _WIDTH, "upstream": "*"}
    tagger = {"@architectures": "spacy.Tagger.v2", "tok2vec": listener}
    parser = {
        "@architectures": "spacy.TransitionBasedParser.v2",
        "state_type": "parser",
        "extra_state_tokens": False,
        "hidden_width": 64,
        "maxout_pieces": 2,
        "use_upper": True,
        "tok2vec": listener,
    }
    shared = {"@architectures": "spacy.Tok2Vec.v2", "embed": embed, "encode": encode}
    is_small = len(trees) < 300
    nlp.add_pipe("tok2vec", config={"model": shared})
    nlp.add_pipe("morphologizer", config={"model": tagger})
    nlp.add_pipe("parser", config={"model": parser, "min_action_freq": 1 if is_small else 8})
    nlp.add_pipe("attribute_ruler")  # the default parser's export expects one
    lemmatizer = {"model": tagger, "min_tree_freq": 1 if is_small else 3}
    nlp.add_pipe("trainable_lemmatizer", name="lemmatizer", config=lemmatizer)
    _fit_tokenizer(nlp, trees)
    return nlp


def _fit_tokenizer(nlp: Any, trees: Sequence[Tree]) -> None:
    """Keep hyphenated words and the treebank's abbreviations whole."""
    forms = Counter(word.form for word in words_of(trees))
    for form, count in forms.items():
        is_abbreviation = form.endswith(".") and form[:-1].replace(".", "").isalpha()
        is_elided = form.endswith("'") and form[:-1].isalpha()
        if is_elided or (is_abbreviation and count > forms[form[:-1]]):
            nlp.tokenizer.add_special_case(form, [{ORTH: form}])
    endings = [pattern for pattern in nlp.Defaults.suffixes if pattern[1:].lower() != "s"]
    nlp.tokenizer.suffix_search = compile_suffix_regex(endings).search
    infixes = [pattern for pattern in nlp.Defaults.infixes if HYPHENS not in pattern]
    nlp.tokenizer.infix_finditer = compile_infix_regex([*infixes, "--+|[–—]"]).finditer


def _grouped(trees: Sequence[Tree]) -> Iterator[Sequence[Tree]]:
    """Some texts have two sentences, so that the parser learns where one ends."""
    for first in range(0, len(trees), 4):
        yield trees[first : first + 2]
        yield from ([tree] for tree in trees[first + 2 : first + 4])


def _example(nlp: Any, trees: Sequence[Tree], labels: set[tuple[str, str]] | None) -> Example:
    """A word whose tag and features are not among the `labels` keeps only its tag."""
    columns: dict[str, list[Any]] = {
        name: [] for name in ("words", "spaces", "lemmas", "pos", "morphs", "heads", "deps")
    }
    for tree in trees:
        rows, total = [], len(columns["words"])
        for word in tree.words:
            rows.append(total)
            total += len(word.form.split())
        for word, following in zip(tree.words, [*tree.words[1:], None], strict=True):
            is_known = labels is None or (word.tag, word.feature_text) in labels
            head = rows[(word.head or word).index]
            label = word.label if word.head else "ROOT"
            # spaCy's tokens hold no spaces, so a word that does is several, joined by `fixed`.
            for piece in word.form.split():
                lemma = piece if " " in word.form else _cased_like(piece, word.lemma)
                morph = word.feature_text if is_known else ""
                spaced = _is_spaced(tree, word, following)
                row = (piece, spaced, lemma, word.tag, morph, head, label)
                for column, value in zip(columns.values(), row, strict=True):
                    column.append(value)
                head, label = rows[word.index], "fixed"
    columns["spaces"][-1] = False
    arguments: dict[str, Any] = columns
    gold = Doc(nlp.vocab, **arguments)
    return Example(Doc(nlp.vocab, columns["words"], columns["spaces"]), gold)


def _is_spaced(tree: Tree, word: Word, following: Word | None) -> bool:
    """The parser is shown a space between any two words, even the parts of a contraction."""
    if following is None or tree.text[following.start - 1 : following.start] == " ":
        return True
    return word.tag != "PUNCT" and following.tag != "PUNCT"


def _cased_like(form: str, lemma: str) -> str:
    """So that one edit serves a word with a capital and without."""
    if form.lower() == lemma:
        return form
    return lemma[:1].upper() + lemma[1:] if form[:1].isupper() else lemma


def _train(nlp: Any, examples: list[Example]) -> None:
    optimizer = nlp.initialize(lambda: examples)
    size = sum(map(len, examples))
    total, done = min(_MOST_WORDS, _MOST_EPOCHS * size), 0
    shuffler = random.Random(0)
    while done < total:
        shuffler.shuffle(examples)
        for batch in minibatch_by_words(examples, min(_BATCH_WORDS, size // 10)):
            optimizer.learn_rate = _LEARNING_RATE * min(
                0.1 + 20 * done / total, 1.02 - done / total
            )
            nlp.update(batch, drop=_DROPOUT, sgd=optimizer)
            done += sum(map(len, batch))
            report(done / total)
            if done >= total:
                break
