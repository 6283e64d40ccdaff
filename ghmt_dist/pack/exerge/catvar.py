"""A categorial variation database, from WordNet's links, NOMLEX and our own tables.

Unlike the original CatVar's clusters, a link here has a direction and says that the meaning is
kept: a noun has a verb only if it names that verb's action, and an adjective only if it names that
adjective's quality. So *stab* (N) has *stab* (V), but *book* (N) does not have *book* (V).
"""

import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations
from math import log10
from pathlib import Path

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.exerge.dependencies import ALL, read_frames
from ghmt_dist.pack.wordnet import Synset, read_synsets
from ghmt_dist.shipped import read_rows, read_text
from ghmt_dist.tables import Table, write_table

#: From a word, its part of speech and another, to each variant's share of the word's uses.
_Shares = defaultdict[str, float]
_Links = defaultdict[tuple[str, str, str], _Shares]
_Synsets = dict[tuple[str, str], Synset]
#: From a sense (part of speech, offset, lemma) and a kind of pointer to the senses pointed at.
_Pointers = dict[tuple[str, str, str, str], list[tuple[str, str, str]]]

#: The classes of noun that can stand for a verb, and for an adjective.
_KINDS = {
    "V": ("act", "event", "communication", "feeling", "state", "cognition", "process"),
    "AJ": ("attribute", "state", "feeling", "event", "phenomenon", "cognition"),
    # A cluster of the original CatVar does not say that the meaning is kept, so fewer will do.
    "DEED": ("act", "event", "feeling"),
}
_WORDNET_POS = {"n": "N", "v": "V", "a": "AJ", "s": "AJ", "r": "AV"}
_DERIVED, _PERTAINS = "+", "\\"
_POINTER = re.compile(r" ([+\\]) (\d{8}) ([nvasr]) (\w\w)(\w\w)")
_LEAST_SHARE = 0.2
_MOST_VARIANTS = 3
_USUAL_SENSES = 2


def build_catvar(
    into: Path, nltk_data: Path, dependencies: Path, english: Path, ours: Path, original: list[Path]
) -> None:
    synsets = {(synset.pos, synset.offset): synset for synset in read_synsets(nltk_data)}
    pointers = _read_pointers(nltk_data, synsets)
    uses = Counter(
        {
            word: sum(c[ALL] for c in cores.values())
            for word, cores in read_frames(dependencies).items()
        }
    )
    words = Table(english / "words.lmdb")
    nomlex = nltk_data / "corpora" / "nombank.1.0"
    listed = [(*pair, pair[2]) for pair in _nomlex(nomlex)]
    for path in original:
        listed += [(*pair, "DEED" if pair[2] == "V" else pair[2]) for pair in read_catvar(path)]

    links: _Links = defaultdict(lambda: defaultdict(float))
    kinds = _link_nouns(links, synsets, pointers)
    _link_adverbs(links, pointers)
    _link_topics(links, synsets, pointers)
    for word, pos, other, variant, kind in listed:
        share = kinds[word][kind] if pos == "N" and kind in _KINDS else 1.0
        links[word, pos, other][variant] = max(links[word, pos, other][variant], 0.6 * share)
    _overrule(links, ours / "links.txt")
    _compose(links, Table(english / "inflections.lmdb"), uses)
    _overrule(links, ours / "links.txt")

    rows = {}
    for (word, pos, other), shares in links.items():
        best = sorted(shares.items(), key=lambda pair: (-round(pair[1], 1), -_zipf(words, pair[0])))
        kept = [
            f"{variant.replace(' ', '_')}:{log10(min(share, 1)):.1f}"
            for variant, share in best
            if share >= _LEAST_SHARE and (" " in variant or _zipf(words, variant) >= 2.5)
        ]
        if kept:
            rows[f"{word} {pos} {other}"] = " ".join(kept[:_MOST_VARIANTS])
    write_table(into / "catvar.lmdb", rows)
    for name in ("degrees.txt", "manners.txt", "paths.txt"):
        shutil.copyfile(ours / name, into / name)


def read_catvar(path: Path) -> Iterator[tuple[str, str, str, str]]:
    """The pairs in the original CatVar's clusters, which read `hunger_N%71#hungry_AJ%71`."""
    for number, line in enumerate(read_text(path).splitlines(), 1):
        members = [
            re.fullmatch(r"(.+)_([A-Z]+)(?:%\d+)?", text) for text in line.strip().split("#")
        ]
        if line.strip() and not all(members):
            raise GhmtError(f"{path}:{number}: this is not a CatVar cluster, such as a_N#b_AJ")
        for one, other in permutations([member for member in members if member], 2):
            if one[2] != other[2]:
                yield one[1], one[2], other[2], other[1]


def _zipf(words: Table, word: str) -> float:
    row = words.get(word.lower())
    return float(row.split()[-2]) if row else 0.0


def _link_nouns(links: _Links, synsets: _Synsets, pointers: _Pointers) -> dict[str, _Shares]:
    """Add the nouns' links, and say what share of each noun's uses are actions and qualities."""
    senses: dict[str, list[tuple[Synset, float]]] = defaultdict(list)
    adjectives = set()
    for synset in synsets.values():
        for sense in synset.senses:
            if synset.pos == "N":
                senses[sense.lemma].append((synset, sense.uses + 2 / sense.rank))
            elif synset.pos == "AJ":
                adjectives.add(sense.lemma)
    kinds: dict[str, _Shares] = defaultdict(lambda: defaultdict(float))
    for noun, meanings in senses.items():
        total = sum(uses for _, uses in meanings)
        for synset, uses in meanings:
            related = {
                (pos, word)
                for pos, offset, word in pointers.get(("N", synset.offset, noun, _DERIVED), ())
                if (pos, offset, word, _PERTAINS) not in pointers
                and not _is_potential(word, noun)
                and _is_usual(word, synsets[pos, offset])
            }
            related.update(("AJ", form) for form in _full_of(noun) if form in adjectives)
            for pos, topics in _KINDS.items():
                if synset.topic in topics:
                    kinds[noun][pos] += uses / total
                    for variant in sorted(word for other, word in related if other == pos):
                        links[noun, "N", pos][variant.replace("_", " ")] += uses / total
    return kinds


def _read_pointers(nltk_data: Path, synsets: _Synsets) -> _Pointers:
    pointers: _Pointers = {}
    for name, pos in (("noun", "N"), ("adj", "AJ"), ("adv", "AV")):
        for line in read_text(nltk_data / f"corpora/wordnet/data.{name}").splitlines():
            for kind, offset, letter, source, target in _POINTER.findall(line):
                if source != "00":
                    other = _WORDNET_POS[letter]
                    one = synsets[pos, line[:8]].senses[int(source, 16) - 1].lemma
                    two = synsets[other, offset].senses[int(target, 16) - 1].lemma
                    pointers.setdefault((pos, line[:8], one, kind), []).append((other, offset, two))
    return pointers


def _is_usual(word: str, synset: Synset, senses: int = _USUAL_SENSES) -> bool:
    """Whether a reader is likely to take the word in this sense."""
    return any(sense.lemma == word and sense.rank <= senses for sense in synset.senses)


def _is_potential(word: str, noun: str) -> bool:
    """One who has access is not accessible."""
    return word.endswith(("able", "ible")) and not noun.endswith("ility")


def _full_of(noun: str) -> list[str]:
    return [noun[:-1] + "iful", noun + "ful", noun + "ous", noun + "y", noun[:-1] + "ate"]


def _link_adverbs(links: _Links, pointers: _Pointers) -> None:
    for (pos, _, adverb, kind), adjectives in pointers.items():
        for _, _, adjective in adjectives:
            if pos == "AV" and kind == _PERTAINS and adverb.startswith(adjective[:-2]):
                links[adjective, "AJ", "AV"][adverb] = 1


def _link_topics(links: _Links, synsets: _Synsets, pointers: _Pointers) -> None:
    """Add the adjectives whose commonest sense is only "of" a noun's: *Peruvian*, *economic*."""
    for (pos, own_offset, adjective, kind), nouns in pointers.items():
        if pos == "AJ" and kind == _PERTAINS and _is_usual(adjective, synsets[pos, own_offset], 1):
            for other, offset, noun in nouns:
                if other == "N" and _is_usual(noun, synsets[other, offset], 1):
                    links[noun.replace("_", " "), "N", "TOPIC"][adjective.replace("_", " ")] = 1


def _nomlex(folder: Path) -> Iterator[tuple[str, str, str, str]]:
    for file, kind, pos, other, field in (
        ("NOMLEX-plus-clean.1.0", "NOM", "N", "V", "VERB"),
        ("NOMLEX-plus-clean.1.0", "NOMING", "N", "V", "VERB"),
        ("NOMLEX-plus-clean.1.0", "NOMADJ", "N", "AJ", "ADJ"),
        ("ADJADV.1.0", "ADJADV", "AJ", "AV", "ADV"),
    ):
        for entry in re.split(r"^\(", read_text(folder / file), flags=re.MULTILINE):
            word = re.match(rf'{kind} :ORTH "([^"]+)"', entry)
            variant = re.search(rf':{field} "([^"]+)"', entry)
            # Other nominalisations name a participant, as *teacher* does.
            if word and variant and (other != "V" or "(VERB-NOM" in entry):
                yield word[1], pos, other, variant[1]


def _overrule(links: _Links, path: Path) -> None:
    for number, fields in read_rows(path):
        if len(fields) != 4:
            raise GhmtError(f"{path}:{number}: write a word, two parts of speech and the variants")
        word, pos, other, variants = (field.replace("_", " ") for field in fields)
        listed = [variant for variant in variants.split("/") if variant != "-"]
        links[word, pos, other] = defaultdict(float, {v: 0.7**i for i, v in enumerate(listed)})


def _compose(links: _Links, inflections: Table, uses: Counter[str]) -> None:
    """Add the links that two others imply, and those from verbs back to nouns."""
    for (noun, pos, other), shares in list(links.items()):
        if pos != "N":
            continue
        for variant, share in shares.items():
            if other == "AJ":
                for adverb in links.get((variant, "AJ", "AV"), ()):
                    links[noun, "N", "AV"][adverb] = share
            elif other == "V":
                links[variant, "V", "N"][noun] = share
                for adjective, quality in links[noun, "N", "AJ"].items():
                    links[variant, "V", "AJ"][adjective] = share * quality
    for key, forms in inflections.items():
        if key.endswith(" V") and uses[f"be {(participle := forms.split()[2])} V"] >= 3:
            links[key[:-2], "V", "STATE"][participle] = 1
