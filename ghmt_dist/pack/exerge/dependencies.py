"""Count the head-dependent pairs and the frames in parsed English."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ghmt_dist.generation import grids
from ghmt_dist.pack.exerge.parsed import read_parses
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.tables import Table

#: The places that a clause fills besides its subject's, as `grids` numbers them.
Core = tuple[int, ...]
INTRANSITIVE: Core = ()
TRANSITIVE: Core = (grids.OBJECT,)
#: Stands for a preposition in the row that counts all of a frame's uses.
ALL = "*"

_NOMINAL = ("NOUN", "PROPN")
_VERBAL = ("VERB", "AUX")
_ARCS = {
    "nsubj": "subj",
    "nsubjpass": "obj",
    "dobj": "obj",
    "pobj": "obj",
    "amod": "mod",
    "advmod": "mod",
    "acomp": "mod",
    "oprd": "mod",
    "compound": "noun",
    "poss": "noun",
    "prep": "prep",
    "agent": "prep",
    "dative": "prep",
    "xcomp": "verb",
}
_DEPENDENTS = {
    "subj": _NOMINAL,
    "obj": _NOMINAL,
    "noun": _NOMINAL,
    "mod": ("ADJ", "ADV", "VERB"),
    "prep": ("ADP",),
    "verb": _VERBAL,
}


@dataclass
class Counts:
    arcs: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    frames: Counter[tuple[str, str, str]] = field(default_factory=Counter)

    def add(self, other: "Counts") -> None:
        self.arcs.update(other.arcs)
        self.frames.update(other.frames)

    def write(self, folder: Path) -> None:
        for name, counts in (("arcs", self.arcs), ("frames", self.frames)):
            with (folder / f"{name}.tsv").open("w", encoding="utf-8") as file:
                file.writelines("\t".join(key) + f"\t{n}\n" for key, n in sorted(counts.items()))


def build_dependencies(into: Path, parsed: Path, english: Path) -> None:
    count_dependencies(read_parses(parsed), english).write(into)


def count_dependencies(parses: Iterable[Parse], english: Path) -> Counts:
    """Count parses that have the relations of spaCy's English pipelines."""
    times = {noun for noun, kind in Table(english / "nouns.lmdb").items() if kind == "time"}
    counts = Counts()
    for parse in parses:
        sentence = _Sentence(parse, times)
        counts.arcs.update(sentence.arcs())
        counts.frames.update(sentence.frames())
    return counts


def read_arcs(folder: Path) -> Iterator[tuple[str, str, str, int]]:
    """Head, relation, dependent, count."""
    return _read(folder / "arcs.tsv")


def read_frames(folder: Path) -> dict[str, dict[Core, Counter[str]]]:
    """For each word, such as `take part V`, the prepositions seen with each of its cores."""
    frames: dict[str, dict[Core, Counter[str]]] = {}
    for word, core, preposition, count in _read(folder / "frames.tsv"):
        cores = frames.setdefault(word, {})
        cores.setdefault(tuple(map(int, core)), Counter())[preposition] = count
    return frames


def _read(path: Path) -> Iterator[tuple[str, str, str, int]]:
    with path.open(encoding="utf-8") as file:
        for line in file:
            first, second, third, count = line.split("\t")
            yield first, second, third, int(count)


class _Sentence:
    def __init__(self, parse: Parse, times: set[str]) -> None:
        self.forms = parse.forms
        self.lemmas = [lemma.lower() for lemma in parse.lemmas]
        self.tags = parse.tags
        self.heads = parse.heads
        self.relations = parse.relations
        self.times = times
        #: Each token's dependents, by relation.
        self.below: list[dict[str, list[int]]] = [{} for _ in parse.heads]
        for index, head in enumerate(parse.heads):
            if head >= 0:
                self.below[head].setdefault(parse.relations[index], []).append(index)

    def arcs(self) -> Iterator[tuple[str, str, str]]:
        lemmas = self.lemmas
        for index, head in enumerate(self.heads):
            relation = _ARCS.get(self.relations[index])
            if head < 0 or relation is None or self.tags[index] not in _DEPENDENTS[relation]:
                continue
            lemma = lemmas[index]
            if not (lemma[:1].isalpha() and lemmas[head][:1].isalpha()) or " " in lemma:
                continue
            yield self._with_particle(head).replace(" ", "_"), relation, lemma
            above = self.heads[head]
            if self.relations[index] == "pobj" and above >= 0:
                if self.tags[above] == "NOUN" and lemmas[head] == "of":
                    yield lemmas[above], "noun", lemma
                elif self.tags[above] == "VERB" and head == above + 1:
                    yield f"{lemmas[above]}_{lemmas[head]}", "obj", lemma

    def frames(self) -> Iterator[tuple[str, str, str]]:
        for index, tag in enumerate(self.tags):
            if tag == "NOUN" or (tag == "ADJ" and self.relations[index] != "amod"):
                word = f"{self.lemmas[index]} {'N' if tag == 'NOUN' else 'AJ'}"
                yield from self._uses(word, INTRANSITIVE, [index])
            elif tag in _VERBAL and self.relations[index] not in ("aux", "auxpass", "amod"):
                yield from self._verb_frames(index)

    def _verb_frames(self, verb: int) -> Iterator[tuple[str, str, str]]:
        below, lemma = self.below[verb], self._with_particle(verb)
        participle = self.relations[verb] == "acl" and "aux" not in below
        if "auxpass" in below or (participle and not self.forms[verb].endswith("ing")):
            yield from self._uses(f"{lemma} V", self._core(verb, passive=True), [verb])
            for auxiliary in below.get("auxpass", ()):
                state = f"{self.lemmas[auxiliary]} {self.forms[verb].lower()} V"
                yield from self._uses(state, self._core(verb), [verb])
            return
        if self.relations[verb] == "relcl" and "dobj" not in below:
            return  # its object may be a gap
        core = self._core(verb)
        yield from self._uses(f"{lemma} V", core, [verb])
        # The same clause may be a use of an expression: *be afraid*, *take part*, *go back*.
        for relation, place in (("acomp", grids.PREDICATE), ("dobj", grids.OBJECT), ("advmod", -1)):
            for word in below.get(relation, ()):
                bare = self.below[word].keys() <= {"prep", "advmod", "xcomp", "ccomp"}
                if bare and (word == verb + 1 or relation == "acomp") and self.tags[word] != "PRON":
                    rest = tuple(p for p in core if p != place) or self._core(word)
                    yield from self._uses(
                        f"{lemma} {self.forms[word].lower()} V", rest, [verb, word]
                    )

    def _with_particle(self, verb: int) -> str:
        lemma, below = self.lemmas[verb], self.below[verb]
        if "prt" in below:
            return f"{lemma} {self.lemmas[below['prt'][0]]}"
        if verb + 1 in below.get("prep", ()) and self.below[verb + 1].keys() == {"prep"}:
            return f"{lemma} {self.lemmas[verb + 1]}"  # *out*, in *come out of*
        return lemma

    def _core(self, verb: int, passive: bool = False) -> Core:
        below = self.below[verb]
        places = set()
        if passive or "dobj" in below:
            places.add(grids.OBJECT)
        if any(self.tags[word] != "ADP" for word in below.get("dative", ())):
            places.add(grids.INDIRECT if places else grids.OBJECT)
        if "acomp" in below or "attr" in below or "oprd" in below:
            places.add(grids.PREDICATE)
        elif "xcomp" in below:
            places.add(grids.INFINITIVE)
        elif "ccomp" in below:
            clause = self.below[below["ccomp"][0]]
            if any(self.lemmas[word] == "to" for word in clause.get("aux", ())):
                places.update((grids.OBJECT, grids.INFINITIVE))  # *allow them to go*
            else:
                places.add(grids.CLAUSE)
        return tuple(sorted(places))

    def _uses(self, word: str, core: Core, heads: list[int]) -> Iterator[tuple[str, str, str]]:
        if word[0].isalpha():
            code = "".join(map(str, core))
            yield word, code, ALL
            for preposition in {p for head in heads for p in self._prepositions(head)}:
                yield word, code, preposition

    def _prepositions(self, head: int) -> Iterator[str]:
        """Those after the head that mark something other than a time."""
        below = self.below[head]
        for marker in (*below.get("prep", ()), *below.get("dative", ())):
            if marker > head and self.tags[marker] == "ADP":
                inner = self.below[marker]
                if inner.keys() == {"prep"}:
                    yield from self._prepositions(marker)
                for word in (*inner.get("pobj", ()), *inner.get("pcomp", ())):
                    if self.lemmas[word] not in self.times and self.tags[word] != "NUM":
                        yield self.lemmas[marker]
