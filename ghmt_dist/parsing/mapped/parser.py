"""The way of a batch through the default parser."""

import json
from collections.abc import Sequence
from pathlib import Path
from sys import intern
from typing import Final

from ghmt_dist.caching import PARSER_BYTES, ROOM
from ghmt_dist.parsing.mapped.lemmas import open_lemmatizer
from ghmt_dist.parsing.mapped.network import Network
from ghmt_dist.parsing.mapped.ruler import Attributes, Rule
from ghmt_dist.parsing.mapped.tokenizer import Reading, Token, Tokenizer, word_shape
from ghmt_dist.parsing.parse import Parse

#: Enough tokens to make a call to the network worth its cost, and few enough for the CPU's cache.
_GROUP_TOKENS: Final = 512
_READING_BYTES: Final = 100


class Group:
    """The tokens of several texts, end to end, with what the network says of them."""

    def __init__(self, network: Network, texts: list[list[Token]]) -> None:
        self.tokens = [token for tokens in texts for token in tokens]
        numbers = [token.number for token in self.tokens]
        prediction = network.predict(numbers, [len(tokens) for tokens in texts if tokens])
        self.labels: list[int] = prediction.labels
        self.runners_up: list[int] = prediction.runners_up
        self.heads: list[int] = prediction.heads
        self.actions: list[int] = prediction.actions
        self.opens: list[int] = prediction.opens_sentence


class MappedParser:
    def __init__(self, folder: Path, int8: bool = False, cache_bytes: int = PARSER_BYTES) -> None:
        pipeline = json.loads((folder / "pipeline.json").read_bytes())
        self._tokenizer = Tokenizer(pipeline["tokenizer"])
        self._network = Network(folder, pipeline["classifiers"], int8)
        self._lemmatizer = open_lemmatizer(folder, pipeline["lemmatizer"])
        self._rules = [Rule(*rule) for rule in pipeline["rules"]]
        self._rules_read_relations: bool = pipeline["rules_read_relations"]
        self._labels: list[Attributes] = pipeline["labels"]
        # A tagger that gives no universal tags leaves them to rules, and has no runners-up to give.
        self._universal = [(a["POS"], a["MORPH"]) for a in self._labels if "MORPH" in a]
        self._trees = max(1, len(pipeline["lemmatizer"].get("trees", [])))
        #: By action, and last the root's. `a||b` is an `a` that belongs under a nearby `b`.
        self._relations: list[str] = [*map(intern, pipeline["relations"]), "root"]
        self._lifted = ["||" in relation for relation in self._relations]
        self._cache_bytes = cache_bytes
        self._reading_count = 0
        self._embedded = 0

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        parses: list[Parse] = []
        while len(parses) < len(texts):
            self._make_room()
            split: list[list[Token]] = []
            size = 0
            while size < _GROUP_TOKENS and len(parses) + len(split) < len(texts):
                split.append(self._tokenizer.split(texts[len(parses) + len(split)]))
                size += len(split[-1])
            if size == 0:
                return parses + [Parse(t) for t in texts[len(parses) :]]
            self._embed_new_types()
            group = Group(self._network, split)
            start = 0
            for tokens in split:
                parses.append(self._columns(texts[len(parses)], group, start, start + len(tokens)))
                start += len(tokens)
        return parses

    def _make_room(self) -> None:
        size = self._tokenizer.size + _READING_BYTES * self._reading_count
        if ROOM.is_filled(size, self._cache_bytes):
            self._tokenizer.forget()
            self._reading_count = self._embedded = 0

    def _embed_new_types(self) -> None:
        types = self._tokenizer.types[self._embedded :]
        if not types:
            return
        spellings: list[str] = []
        for token in types:
            form = token.form
            spellings += (form, token.norm or form.lower(), form[0], form[-3:], word_shape(form))
        normed = [i for i, token in enumerate(types) if token.norm]
        self._network.embed(self._embedded, spellings, normed, [int(t.spaced) for t in types])
        self._embedded += len(types)

    def _columns(self, text: str, group: Group, start: int, end: int) -> Parse:
        heads, actions = group.heads[start:end], group.actions[start:end]
        relations = [self._relations[action] for action in actions]
        if any(self._lifted[action] for action in actions):
            _lower_lifted_arcs(heads, relations)
        forms: list[str] = []
        starts: list[int] = []
        lemmas: list[str] = []
        tags: list[str] = []
        features: list[str] = []
        offset = 0
        for row in range(start, end):
            token, reading = group.tokens[row], self._reading(group, start, row, relations)
            forms.append(token.form)
            starts.append(offset)
            lemmas.append(reading.lemma)
            tags.append(reading.tag)
            features.append(reading.features)
            offset += token.width
        others = group.runners_up[start:end] if self._universal else []
        return Parse(
            text, forms, starts, lemmas, tags, features, heads, relations, others, self._universal
        )

    def _reading(self, group: Group, start: int, row: int, relations: list[str]) -> Reading:
        token, labels = group.tokens[row], group.labels[row] * 2 + group.opens[row]
        if self._rules_read_relations:
            labels = labels * len(self._relations) + group.actions[row] + 1
        last, reading = None, token.readings
        while reading is not None:
            if reading.labels == labels:
                return reading
            last, reading = reading, reading.next
        reading = self._read(group, start, row, relations)
        if reading.settled:
            self._reading_count += 1
            reading.labels = labels
            if last is None:
                token.readings = reading
            else:  # The first to be met is likely the commonest, and stays first.
                last.next = reading
        return reading

    def _read(self, group: Group, start: int, row: int, relations: list[str]) -> Reading:
        form, label = group.tokens[row].form, group.labels[row]
        attributes, settled = self._labels[label // self._trees], True
        if self._rules:
            seen = self._attributes(group, start, row, relations)
            attributes = dict(seen)
            for rule in self._rules:
                if rule.fits(seen):
                    settled = settled and not rule.context
                    if all(
                        0 <= row + condition.offset - start < len(relations)
                        and condition.holds(
                            self._attributes(group, start, row + condition.offset, relations)
                        )
                        for condition in rule.context
                    ):
                        attributes.update(rule.changes)
        tag, features = intern(attributes.get("POS") or "X"), attributes.get("MORPH", "")
        lemma = attributes.get("LEMMA") or self._lemmatizer.lemma(
            form, tag.lower(), features, group.opens[row] == 1, label % self._trees
        )
        return Reading(lemma if lemma and lemma != form else form, tag, features, settled)

    def _attributes(self, group: Group, start: int, row: int, relations: list[str]) -> Attributes:
        labels = self._labels[group.labels[row] // self._trees]
        return {**labels, "LOWER": group.tokens[row].form.lower(), "DEP": relations[row - start]}


def _lower_lifted_arcs(heads: list[int], relations: list[str]) -> None:
    """Restore crossing arcs, which the parser learnt as lifted ones (Nivre and Nilsson 2005)."""
    children: list[list[int]] = [[] for _ in heads]
    for child, head in enumerate(heads):
        if head >= 0:
            children[head].append(child)
    for word, relation in enumerate(relations):
        if "||" in relation:
            relations[word], wanted = relation.split("||")
            queue = [heads[word]]
            for parent in queue:
                below = [child for child in children[parent] if child != word]
                found = [child for child in below if relations[child] == wanted]
                if found:
                    children[heads[word]].remove(word)
                    heads[word] = found[0]
                    break
                queue += below
