"""Turn one of spaCy's trained pipelines into the files that the default parser maps."""

import json
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
from spacy.util import dict_to_dot

from ghmt_dist.parsing.mapped import export_rules
from ghmt_dist.parsing.mapped.arc_eager import HIDDEN
from ghmt_dist.parsing.mapped.export_weights import export_weights
from ghmt_dist.parsing.mapped.layers import SUMS
from ghmt_dist.parsing.mapped.parser import MappedParser
from ghmt_dist.parsing.mapped.tokenizer import Tokenizer

_COMPONENTS = {"tok2vec", "tagger", "morphologizer", "parser", "attribute_ruler", "lemmatizer"}
#: What the kernels take for granted, by its place in the pipeline's configuration.
_ARCHITECTURE = {
    "tok2vec.model.embed.@architectures": "spacy.MultiHashEmbed.v2",
    "tok2vec.model.embed.attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"],
    "tok2vec.model.encode.@architectures": "spacy.MaxoutWindowEncoder.v2",
    "tok2vec.model.encode.window_size": 1,
    "tok2vec.model.encode.maxout_pieces": 3,
    "parser.learn_tokens": False,
    "parser.model.extra_state_tokens": False,
    "parser.model.hidden_width": HIDDEN,
    "parser.model.maxout_pieces": 2,
    "parser.model.use_upper": True,
}


def can_map(nlp: Any) -> bool:
    """Whether the pipeline is of the kind that the default parser runs exactly as spaCy does."""
    settings = dict_to_dot(nlp.config["components"])
    names = set(nlp.pipe_names)
    if not (_COMPONENTS - {"tagger", "morphologizer"} < names <= _COMPONENTS):
        return False
    trained = {name for name in names - {"tok2vec"} if nlp.get_pipe(name).is_trainable}
    return (
        all(settings.get(key) == value for key, value in _ARCHITECTURE.items())
        and settings["tok2vec.model.encode.width"] % SUMS == 0
        and trained <= set(nlp.get_pipe("tok2vec").listening_components)
        and type(nlp.get_pipe("lemmatizer")).__name__ in export_rules.LEMMA_METHODS
        and settings.get("lemmatizer.mode", "rule") == "rule"
        and nlp.vocab.vectors.mode == "default"
        and type(nlp.tokenizer) is spacy.tokenizer.Tokenizer
        and _splits_alike(nlp)
    )


def _splits_alike(nlp: Any) -> bool:
    """Our tokenizer takes no affix to start among a word's opening letters: try some words."""
    ours = Tokenizer(export_rules.tokenizer_rules(nlp))
    words = [word for word in islice(nlp.vocab.strings, 0, None, 100) if word.isalpha()]
    text = " ".join(f"{word} ({word}), {word}." for word in words)
    return [token.form for token in ours.split(text)] == [t.text for t in nlp.tokenizer(text)]


def export_pipeline(nlp: Any, into: Path) -> None:
    lemmatizer = export_rules.lemma_tables(nlp.get_pipe("lemmatizer"), into)
    tagger = "morphologizer" if nlp.has_pipe("morphologizer") else "tagger"
    classifiers = {"tags": tagger}
    if "trees" in lemmatizer:
        classifiers["trees"] = "lemmatizer"
    rules = export_rules.attribute_rules(nlp)
    labels = [_attributes(nlp.get_pipe(tagger), label) for label in nlp.get_pipe(tagger).labels]
    tested = {name for pattern, _, _ in rules for token in pattern for name in token}
    if tested == {"POS"}:
        # Rules that read nothing but the label are applied to the labels, once.
        for pattern, _, changes in rules:
            labels = [
                label | changes if pattern == [{"POS": label["POS"]}] else label for label in labels
            ]
        rules = []
    actions = nlp.get_pipe("parser").move_names
    pipeline = {
        "tokenizer": export_rules.tokenizer_rules(nlp),
        "classifiers": list(classifiers),
        "labels": labels,
        "relations": [action.partition("-")[2].lower() for action in actions],
        "rules": rules,
        "rules_read_relations": "DEP" in tested,
        "lemmatizer": lemmatizer,
    }
    (into / "pipeline.json").write_text(json.dumps(pipeline), encoding="utf-8")
    export_weights(nlp, classifiers, into)
    # Numba compiles the kernels now, and not while a user waits for a first line.
    for int8 in (False, True):
        MappedParser(into, int8).parse(["a b"])


def _attributes(tagger: Any, label: str) -> dict[str, str]:
    if "labels_pos" not in tagger.cfg:
        return {"TAG": label}
    return {
        "POS": tagger.vocab.strings[tagger.cfg["labels_pos"][label]],
        "MORPH": export_rules.sorted_features(tagger.cfg["labels_morph"][label]),
    }
