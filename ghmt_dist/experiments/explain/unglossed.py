"""For a wanted word that no gloss has: the entries that nearly gave it, or the one to edit."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from ghmt_dist.analysis.readings.words import singulars
from ghmt_dist.experiments.explain.layout import columns, indented
from ghmt_dist.experiments.explain.losses import has_word
from ghmt_dist.experiments.explain.matching import is_mark, tokens
from ghmt_dist.experiments.explain.sources import COPIED, SPELLING, WORDNET, Sources
from ghmt_dist.experiments.explain.trace import Trace, placed
from ghmt_dist.glossing.additions import OPEN_CLASSES
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.entries import split_glosses
from ghmt_dist.tables import Table
from ghmt_dist.tree import Gloss, Node, Pos, Sense
from ghmt_dist.values import Term

_MOST_ENTRIES = 6

_CHOSEN_BY_GRAMMAR = re.compile(
    r"i|me|my|we|us|ours?|yours?|you|s?he|him|his|hers?|its?|they|them|theirs?|\w+sel(?:f|ves)|any\w*"
)
_GRAMMAR_WORDS = (
    "A pronoun is from generation/antecedents.py, and *any* from generation/negation.py."
)


class Advice:
    def __init__(self, trace: Trace, sources: Sources, wanted: list[str]) -> None:
        self._wanted = wanted
        self._trace = trace
        self._sources = sources
        self._settings = settings = trace.translator.settings
        pack = trace.translator.pack.root
        #: The dictionary with nothing held back.
        self._whole = Dictionary(
            pack, settings.updated({"max_glosses": 1000, "core_lexicon": True})
        )
        self._verb_forms = Table(pack / "lexicon" / "verb_forms.lmdb")

    def lines(self, missing: str) -> list[str]:
        words = self._trace.words().values()
        near = [line for word in words for line in self._near_misses(word, missing)]
        if near:
            return list(dict.fromkeys(near))
        rows = [self._entry_row(word) for word in self._replaced(missing)]
        which = "this entry" if len(rows) == 1 else "the entry of the word that it translates"
        lines = [f"Add it, uninflected, to {which}, or to a file for --dictionary:"]
        lines += indented(columns(rows[:_MOST_ENTRIES]))
        if len(rows) > _MOST_ENTRIES:
            lines.append("Give the words around it too, to narrow these down.")
        return [*lines, _GRAMMAR_WORDS] if _CHOSEN_BY_GRAMMAR.fullmatch(missing.lower()) else lines

    def _near_misses(self, word: Node, wanted: str) -> Iterator[str]:
        """Entries that have the wanted word, and that this source word might have been given."""
        used = self._sources.entry_of(word)
        for lemma in self._lemmas(word):
            lexeme = self._whole.lexeme(lemma)
            for sense in lexeme.senses:
                for gloss in self._having(self._whole.glosses_of(sense), wanted):
                    entry, place = f"{sense.key} {sense.pos}", self._sources.of_sense(sense, gloss)
                    why = self._why_not(word, used, entry, _number(sense, gloss))
                    yield f'{entry} has "{gloss.text}" ({place}), but {why}.'
            for pos in OPEN_CLASSES:
                glosses = self._whole.omw_glosses(lemma, pos)
                for gloss in self._having(
                    [] if self._lists(lemma, pos, wanted) else glosses, wanted
                ):
                    entry = f"{lemma} {pos}"
                    why = self._why_not(word, used, entry, glosses.index(gloss) + 1)
                    own = self._sources.sense_of(word)
                    if own and own.english and (word.lemma, word.pos) == (lemma, pos):
                        why = f"the entry {used} ({self._place(word)}) hides it: add it there"
                    yield f'The wordnet has "{gloss.text}" for {entry}, but {why}.'

    def _lists(self, lemma: str, pos: Pos, wanted: str) -> bool:
        senses = [sense for sense in self._whole.lexeme(lemma).senses if sense.pos is pos]
        return any(self._having(self._whole.glosses_of(sense), wanted) for sense in senses)

    def _having(self, glosses: list[Gloss], wanted: str) -> list[Gloss]:
        """The first that has the word, and no word that is not wanted, if any does."""
        english = self._trace.stages.english
        for gloss in glosses:
            if has_word(gloss, wanted, english):
                shared = sum(has_word(gloss, word, english) for word in self._wanted)
                if shared >= len(tokens(gloss.text.removeprefix("the "))):
                    return [gloss]
        return []

    def _why_not(self, word: Node, used: str, entry: str, number: int) -> str:
        most = self._settings.max_glosses
        (key, pos), (used_key, used_pos) = entry.rsplit(" ", 1), used.rsplit(" ", 1)
        if isinstance(word.value, Term):
            return f'the glossary forces "{word.english()}" for {word.word}'
        if entry == used and number > most:
            return f"it is gloss {number}, past max_glosses={most}: move it up, or raise that"
        if entry == used:
            return "core_lexicon=false hides it" if word.value is None else "it is read as a value"
        if pos != used_pos:
            return f"{word.word} was read as another part of speech, {used}"
        if key.partition("+")[0] == used_key.partition("+")[0]:
            return f"that is under another condition: {word.word} was read as {used}"
        return f"{word.word} was read as another word, {used}"

    def _lemmas(self, word: Node) -> list[str]:
        """Its own lemma, and any other that its spelling, or a word of its expression, may have."""
        lemmas = [word.lemma, *word.lemma.split("_")]
        for form in word.word.lower().split():
            lemmas += [form, *singulars(form, self._trace.stages.language)]
            lemmas += [cell.partition(" ")[0] for cell in self._verb_forms.get(form).split("\t")]
            for parse in self._trace.parses:
                pairs = zip(parse.forms, parse.lemmas, strict=True)
                lemmas += [lemma for written, lemma in pairs if written.lower() == form]
        return list(dict.fromkeys(filter(None, lemmas)))

    def _replaced(self, missing: str) -> list[Node]:
        """The source words whose English stands where the wanted word would."""
        words, wanted, index = self._trace.words(), self._wanted, self._wanted.index(missing)
        said = [
            (place, token)
            for place, leaf in placed(self._trace.best)
            for token in tokens(leaf.words.text)
            if not is_mark(token)
        ]
        matcher = SequenceMatcher(None, wanted, [token for _, token in said], autojunk=False)
        differences = [change for change in matcher.get_opcodes() if change[0] != "equal"]
        (_, first, end, start, stop), *_ = [d for d in differences if d[1] <= index < d[2]]
        # A few wanted words leave the rest of the sentence unmatched, before and after them.
        reach = end - first + 1
        if first == 0 and end < len(wanted):
            start = max(start, stop - reach)
        elif first > 0 and end == len(wanted):
            stop = min(stop, start + reach)
        anywhere = [place for *_, a, b in differences for place, _ in said[a:b]]
        for places in ([place for place, _ in said[start:stop]], anywhere, list(words)):
            found = [words[place] for place in dict.fromkeys(places) if place in words]
            if found:
                is_small = missing in self._trace.stages.english.members("preposition")
                fitting = [w for w in found if is_small != (w.pos in (*OPEN_CLASSES, Pos.NAME))]
                return sorted(fitting or found, key=lambda word: not self._is_unknown(word))
        return []

    def _is_unknown(self, word: Node) -> bool:
        return self._place(word) in (COPIED, SPELLING) and word.pos is not Pos.NAME

    def _place(self, word: Node) -> str:
        return self._sources.of_word(word, word.glosses[0])

    def _entry_row(self, word: Node) -> list[str]:
        place = self._place(word)
        if place in (WORDNET, SPELLING, COPIED):
            place = f"no entry yet ({place})"
        return [self._sources.entry_of(word), word.english(), place]


def _number(sense: Sense, gloss: Gloss) -> int:
    """The gloss's place in its entry, from 1."""
    for english in (sense.added, sense.english):
        usual, rare = split_glosses(english)
        texts = [listed.partition("::")[0].replace("_", " ") for listed in usual + rare]
        if gloss.text in texts:
            return texts.index(gloss.text) + 1
    return 0
