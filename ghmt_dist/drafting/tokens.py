"""Learn from a treebank how its text is cut into words."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from anyascii import anyascii

from ghmt_dist.drafting.treebank import Tree, share, words_of
from ghmt_dist.parsing.splitting import LONGEST_AFFIX, SHORTEST_HOST, WRITTEN_WORD, Splits

#: An affix must be cut off so many different words, and off this share of those that have it.
_FEWEST_HOSTS = 3
_LEAST_PRECISION = 0.6
#: How many of its host's letters a rule may need beside the affix.
_LONGEST_CONTEXT = 3
#: A mark is optional if this share of headwords have it, and the text has it ten times less often.
_LEAST_MARKED = 0.005
_STOPS = ".,;:?!%"

Cuts = Mapping[str, tuple[str, ...]]


def optional_marks(trees: Sequence[Tree], headwords: Iterable[str]) -> str:
    """Marks that dictionaries write and running text does not, such as Arabic's short vowels."""
    written = _mark_shares({word.form for word in words_of(trees)})
    listed = [_mark_shares(set(headwords)), _mark_shares({w.lemma for w in words_of(trees)})]
    marks = {
        mark
        for shares in listed
        for mark, own in shares.items()
        if own > _LEAST_MARKED and own > 10 * written.get(mark, 0)
    }
    return "".join(sorted(marks))


def _mark_shares(words: set[str]) -> dict[str, float]:
    marks = Counter(c for word in words for c in set(word) if unicodedata.category(c) == "Mn")
    return {mark: count / len(words) for mark, count in marks.items()}


def characters(trees: Sequence[Tree], marks: str) -> dict[str, str]:
    """The optional marks, and the script's own stops and digits, with what stands for each."""
    table = dict.fromkeys(marks, "")
    for character in sorted({c for tree in trees for c in tree.text if ord(c) > 0x2FF}):
        plain = anyascii(character)
        if unicodedata.category(character) == "Nd":
            zero = ord(character) - int(character)
            table |= {chr(zero + digit): str(digit) for digit in range(10)}
        elif (
            unicodedata.category(character)[0] == "P" and len(plain) == 1 and plain in _STOPS + "()"
        ):
            table[character] = plain
    # Whatever else of the script's ends most sentences is its full stop, as the danda is.
    for mark, count in Counter(tree.words[-1].form for tree in trees).most_common(1):
        if mark in table or (len(mark) == 1 and ord(mark) > 0x2FF and not mark.isalnum()):
            table |= {mark: "."} if 2 * count > len(trees) else {}
    # Greek ends a question with a semicolon.
    semicolons = [w is t.words[-1] for t in trees for w in t.words if w.form == ";"]
    if share(semicolons) > 0.6 and not any("?" in tree.text for tree in trees):
        table[";"] = "?"
    return table


def learn_splits(trees: Sequence[Tree], table: Mapping[str, str]) -> Splits:
    pairs = [
        is_spaced
        for tree in trees
        for (_, words, is_spaced) in tree.tokens()
        if words[-1] is not tree.words[-1]
        and words[-1].form[-1].isalpha()
        and tree.words[words[-1].index + 1].form[0].isalpha()
    ]
    splits = Splits(spaces=not pairs or share(pairs) > 0.5, characters=dict(table))
    if not splits.spaces:
        return splits
    seen: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for tree in trees:
        for written, parts in _written_words(tree, str.maketrans(dict(table))):
            seen[written][parts] += 1
    cuts = {written: counts.most_common(1)[0][0] for written, counts in sorted(seen.items())}
    splits.contractions = {word: " ".join(parts) for word, parts in cuts.items() if len(parts) > 1}
    uses = Counter(word.lower for word in words_of(trees))
    splits.suffixes = _suffixes(cuts, uses)
    mirrored = _suffixes(
        {word[::-1]: tuple(part[::-1] for part in parts[::-1]) for word, parts in cuts.items()},
        {word[::-1]: count for word, count in uses.items()},
    )
    splits.prefixes = {start[::-1]: words[::-1] for start, words in mirrored.items()}
    several = [parts for parts in cuts.values() if len(parts) > 1]
    ends = Counter(parts[-1] for parts in several if len(parts[-1]) < len(parts[-2]))
    starts = Counter(parts[0] for parts in several if len(parts[0]) + 2 < len(parts[1]))
    splits.doubtful_suffixes = {end: f" {end}" for end in _doubtful(ends, splits.suffixes)}
    splits.doubtful_prefixes = {start: f"{start} " for start in _doubtful(starts, splits.prefixes)}
    return splits


def _doubtful(hosts: Counter[str], sure: Container[str]) -> list[str]:
    """Words that many others take as clitics, though many more only seem to."""
    return sorted(word for word, n in hosts.items() if n >= 2 * _FEWEST_HOSTS and word not in sure)


def _written_words(tree: Tree, table: Mapping[int, str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each stretch that the splitter will see as one word, and the treebank's words in it."""
    text = tree.text.replace("’", "'")
    for found in WRITTEN_WORD.finditer(text):
        inside = [word for word in tree.words if found.start() <= word.start < found.end()]
        parts = tuple(word.lower.replace("’", "'") for word in inside)
        is_whole = bool(inside) and inside[0].start == found.start()
        is_plain = all(WRITTEN_WORD.fullmatch(part.strip("'-")) for part in parts)
        if is_whole and is_plain:
            yield found.group().translate(table).lower(), parts


def _suffixes(cuts: Cuts, uses: Mapping[str, int]) -> dict[str, str]:
    """For each ending that is mostly cut off, what its host ends in, and the word cut off."""
    hosts: Counter[tuple[str, str]] = Counter()
    for word, parts in cuts.items():
        if len(parts) > 1 and uses.get(parts[-1], 0) >= _FEWEST_HOSTS:
            host = "".join(parts[:-1])
            shared = max(size for size in range(len(host) + 1) if word.startswith(host[:size]))
            for start in range(shared, max(SHORTEST_HOST, shared - _LONGEST_CONTEXT) - 1, -1):
                if 0 < len(word) - start <= LONGEST_AFFIX:
                    hosts[word[start:], f"{host[start:]} {parts[-1]}"] += 1
    endings = Counter(
        word[-size:]
        for word in cuts
        for size in range(1, min(LONGEST_AFFIX, len(word) - SHORTEST_HOST) + 1)
    )
    suffixes: dict[str, str] = {}
    for (ending, words), count in sorted(hosts.items(), key=lambda item: (len(item[0][0]), item)):
        is_sure = count >= _FEWEST_HOSTS and count >= _LEAST_PRECISION * endings[ending]
        if is_sure and not any(ending.endswith(shorter) for shorter in suffixes):
            suffixes[ending] = words
    return suffixes
