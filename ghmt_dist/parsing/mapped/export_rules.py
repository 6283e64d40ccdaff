"""A spaCy pipeline's tokenizer, attribute ruler and lemmatiser, as plain data."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from spacy.attrs import NORM, ORTH
from spacy.parts_of_speech import IDS as PARTS_OF_SPEECH
from spacy.tokenizer import Tokenizer

from ghmt_dist.parsing.mapped.export_weights import plain_hash
from ghmt_dist.tables import write_table

#: Our name for the method of each of spaCy's lemmatisers.
LEMMA_METHODS = {
    "EnglishLemmatizer": "endings",
    "FrenchLemmatizer": "list",
    "CatalanLemmatizer": "list",
    "SpanishLemmatizer": "features",
    "EditTreeLemmatizer": "trees",
}
_NO_TREE = 2**32 - 1
_LONG_CLASS = re.compile(r"\[[^\]]{100,}\]")


def tokenizer_rules(nlp: Any) -> dict[str, Any]:
    stock = nlp.tokenizer
    specials = {text: pieces for text, pieces in stock.rules.items() if not text.isspace()}
    searches = stock.prefix_search, stock.suffix_search, stock.infix_finditer
    by_affixes = Tokenizer(nlp.vocab, {}, *searches, stock.token_match, stock.url_match)
    prefix, suffix, infix, whole, url = (
        search.__self__.pattern if search else ""
        for search in (*searches, stock.token_match, stock.url_match)
    )
    return {
        "prefix": prefix,
        "suffix": suffix,
        "infix": infix,
        "url": url,
        "whole": _share_endings(whole),
        "specials": {
            text: [[piece[ORTH], piece.get(NORM, "")] for piece in pieces]
            for text, pieces in specials.items()
        },
        "phrases": [
            [token.text for token in by_affixes(text)]
            for text in specials
            if " " in text
            or stock.find_prefix(text)
            or stock.find_suffix(text)
            or stock.find_infix(text)
        ],
    }


def _share_endings(pattern: str) -> str:
    """Merge the alternatives `(?:^…)` that end alike.

    French spells out the class of all letters a thousand times, which takes seconds to compile.
    """
    flags, opening, body = pattern.partition("(?:^")
    if not opening:
        return pattern
    beginnings = defaultdict(list)
    for alternative in body.removesuffix(")").split(")|(?:^"):
        letters = _LONG_CLASS.search(alternative)
        cut = letters.start() if letters else 0
        if alternative.count("(", 0, cut) != alternative.count(")", 0, cut):
            cut = 0
        beginnings[alternative[cut:]].append(alternative[:cut])
    return flags + "|".join(f"(?:{'|'.join(starts)}){end}" for end, starts in beginnings.items())


def attribute_rules(nlp: Any) -> list[list[Any]]:
    """Each rule's pattern, target and changes, less those for white space or for unused tags."""
    rules = []
    for rule in nlp.get_pipe("attribute_ruler").patterns:
        changes = {name: value for name, value in rule["attrs"].items() if name != "TAG"}
        if "MORPH" in changes:
            changes["MORPH"] = sorted_features(changes["MORPH"])
        for pattern in rule["patterns"]:
            if changes and not any(token.get("IS_SPACE") for token in pattern):
                tests = [_tests(token) for token in pattern]
                rules.append([tests, rule["index"] % len(pattern), changes])
    return rules


def _tests(token: dict[str, Any]) -> dict[str, Any]:
    tests = {name: test for name, test in token.items() if name != "IS_SPACE"}
    if isinstance(relation := tests.get("DEP"), dict):
        tests["DEP"] = {kind: [name.lower() for name in names] for kind, names in relation.items()}
    elif relation:
        tests["DEP"] = relation.lower()
    return tests


def sorted_features(features: str) -> str:
    pairs = sorted(pair.split("=") for pair in features.split("|") if "=" in pair)
    return "|".join(f"{name}={','.join(sorted(values.split(',')))}" for name, values in pairs)


def lemma_tables(lemmatizer: Any, into: Path) -> dict[str, Any]:
    """Write the big tables, and return the small ones."""
    method = LEMMA_METHODS[type(lemmatizer).__name__]
    if method == "trees":
        write_table(into / "lemmas.lmdb", {})
        trees = [_edit_tree(lemmatizer, tree) for tree in lemmatizer.labels]
        return {"method": method, "rules": {}, "trees": trees}

    def table(name: str) -> Any:
        return lemmatizer.lookups.get_table(name, {})

    def by_pos(name: str) -> dict[str, Any]:
        names = {label.lower() for label in PARTS_OF_SPEECH if label}
        return {pos: table(name)[pos] for pos in sorted(names) if table(name).get(pos)}

    index, exceptions = by_pos("lemma_index"), by_pos("lemma_exc")
    rows = {f"form {plain_hash(key)}": lemmas[0] for key, lemmas in table("lemma_lookup").items()}
    rows |= {f"index {pos} {lemma}": "1" for pos in index for lemma in index[pos]}
    for pos, words in exceptions.items():
        rows |= {f"exception {pos} {word}": "\t".join(lemmas) for word, lemmas in words.items()}
    write_table(into / "lemmas.lmdb", rows)
    tables = {"method": method, "rules": by_pos("lemma_rules")}
    if method == "endings":
        inflected = sorted({*index, *exceptions, *by_pos("lemma_rules")})
        return tables | {"inflected": inflected}
    if method == "features":
        return tables | _feature_tables(table("lemma_rules"), by_pos("lemma_rules_groups"))
    return tables


def _feature_tables(rules: Any, groups: dict[str, Any]) -> dict[str, Any]:
    names = [name for choices in groups.values() for name, _ in choices]
    names += ["accents", "voc_alt_1", "voc_alt_2", "det_and_pron_general"]
    shared = rules["det_and_pron_fixed"]
    fixed = {
        "adv": rules["adverbs"],
        "num": rules["num"],
        "det": rules["det"] + shared,
        "pron": rules["pron"] + shared,
    }
    return {
        "rules": {name: rules.get(name, []) for name in names},
        "groups": groups,
        "fixed": {pos: dict(reversed(pairs)) for pos, pairs in fixed.items()},
        "clitic": "([mts]e|l[aeo]s?|n?os)$",
    }


def _edit_tree(lemmatizer: Any, number: int) -> list[Any]:
    if number == _NO_TREE:
        return []
    node = lemmatizer.trees[number]
    if "orig" in node:
        return [lemmatizer.vocab.strings[node[side]] for side in ("orig", "subst")]
    ends = [_edit_tree(lemmatizer, node[end]) for end in ("prefix_tree", "suffix_tree")]
    return [node["prefix_len"], node["suffix_len"], *ends]
