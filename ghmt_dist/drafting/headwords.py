"""Entries that the translator does not seek in the wordnet: names, numerals and phrases."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ghmt_dist.drafting.english import CLASSES
from ghmt_dist.drafting.guesses import Guess
from ghmt_dist.drafting.lookup import OPEN_CLASSES, Key, Lookup
from ghmt_dist.drafting.treebank import Tree, commonest, words_of
from ghmt_dist.glossing.transliteration import Transliterator
from ghmt_dist.tables import Table
from ghmt_dist.tree import Pos

#: Each headword's glosses, best first.
Listed = Mapping[Key, list[str]]

#: On the Zipf scale. A name that English uses as often as this stays as it is.
_ENGLISH_NAME = 3.2
_LONGEST_PHRASE = 4


def read_listed(glosses: Table) -> dict[Key, list[str]]:
    listed = {}
    for key, record in glosses.items():
        lemma, _, pos = key.rpartition(" ")
        listed[lemma, Pos(pos)] = [row.partition("|")[0] for row in record.split("\t")]
    return listed


def names(listed: Listed, trees: Sequence[Tree], english: Transliterator) -> Iterator[Guess]:
    """The names that English spells in another way."""
    lemmas = _lemmas(trees)
    for (lemma, pos), glosses in listed.items():
        written = [g for g in glosses if not g.islower()]
        is_name = pos is Pos.NAME or (pos is Pos.NOUN and written == glosses and "_" in lemma)
        if not is_name or not written or lemma.replace("_", " ") in map(str.lower, glosses):
            continue
        written.sort(key=lambda gloss: gloss.count(" ") != lemma.count("_"))
        known = english.known(lemma)
        if known is None or known.zipf < _ENGLISH_NAME or known.text.islower():
            for spelling in _spellings(lemma, lemmas):
                title = "_".join(word[:1].upper() + word[1:] for word in spelling.split("_"))
                for key in {title, spelling.upper() if written[0].isupper() else title}:
                    yield Guess(key, Pos.NAME, {written[0]: 1.0})


def numerals(listed: Listed, trees: Sequence[Tree], lookup: Lookup) -> Iterator[Guess]:
    """A number is never guessed: a wrong one is worse than none."""
    uses = defaultdict(list)
    for word in words_of(trees):
        if word.tag == "NUM" and word.form.isalpha():
            uses[word.lemma].append(word)
    first = {lemma for (lemma, _), glosses in listed.items() if glosses[0] in CLASSES["numeral"]}
    for lemma in sorted({*uses, *(word for word in first if word.isalpha())}):
        found = [gloss for gloss in lookup.of_any_class(lemma) if gloss in CLASSES["numeral"]]
        yield Guess(lemma, Pos.NUMBER, dict.fromkeys(found[:1], 1.0), uses[lemma], 0.1)


def months(listed: Listed) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for (lemma, _), glosses in listed.items():
        for month in set(glosses[:3]).intersection(CLASSES["month"]):
            found[month] += [lemma] if lemma.isalpha() or "_" not in lemma else []
    return {month: lemmas for month, lemmas in found.items() if lemmas}


def phrases(
    listed: Listed, trees: Sequence[Tree], lookup: Lookup, contractions: Mapping[str, str]
) -> Iterator[Guess]:
    """Headwords of several words. A doubtful one is taken only if the text uses it."""
    lemmas = _lemmas(trees)
    prepositions = {word.lower for word in words_of(trees) if word.tag == "ADP"}
    seen = Counter(
        "_".join(word.lower for word in tree.words[start : start + size])
        for tree in trees
        for size in range(2, _LONGEST_PHRASE + 1)
        for start in range(len(tree.words) - size + 1)
        if _is_phrase(tree, start, start + size)
    )
    for (lemma, pos), glosses in listed.items():
        if "_" in lemma.strip("_") and pos is not Pos.NAME and glosses[0].islower():
            words = [contractions.get(word, word) for word in lemma.split("_")]
            phrase = "_".join(words).replace(" ", "_")
            is_idiom = pos is Pos.ADVERB and phrase.partition("_")[0] in prepositions
            is_safe = is_idiom or pos is Pos.NOUN or pos not in OPEN_CLASSES
            if is_safe or (seen[phrase] and pos is not Pos.VERB):
                for spelling in _spellings(phrase, lemmas if pos is Pos.NOUN else {}):
                    yield Guess(spelling, pos, lookup.listed((lemma, pos)))


def function_words(listed: Listed, lookup: Lookup) -> Iterator[Guess]:
    """Those of a published dictionary, for the ones that the treebank happens not to have."""
    for lemma, pos in listed:
        if pos not in (*OPEN_CLASSES, Pos.NAME) and "_" not in lemma:
            yield Guess(lemma, pos, lookup.listed((lemma, pos)))


def _is_phrase(tree: Tree, start: int, end: int) -> bool:
    outward = [
        w for w in tree.words[start:end] if w.head is None or not start <= w.head.index < end
    ]
    return len(outward) == 1


def _lemmas(trees: Sequence[Tree]) -> dict[str, str]:
    found = defaultdict(list)
    for word in words_of(trees):
        if word.tag in ("ADJ", "NOUN") and "Case" in word.features:
            found[word.lower].append(word.lemma)
    return {form: commonest(own) for form, own in found.items()}


def _spellings(phrase: str, lemmas: Mapping[str, str]) -> list[str]:
    """A phrase whose words all decline is also listed by their lemmas: *velik_britanija*."""
    declined = "_".join(lemmas.get(word, word) for word in phrase.split("_"))
    return list(dict.fromkeys([phrase, declined] if "_" in phrase else [phrase]))
