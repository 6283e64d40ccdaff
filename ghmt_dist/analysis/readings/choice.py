"""Choose each token's reading.

The dictionary and the paradigms say which readings a form can have. Each costs what the tagger
holds against it, and what its context does. The tagger's own choice stands unless its context
objects, so most tokens' other readings are never looked up.
"""

from typing import Final

from ghmt_dist.analysis.readings.context import DOUBTFUL, UNLIKELY, Context, pair_costs
from ghmt_dist.analysis.readings.vocabulary import Vocabulary
from ghmt_dist.analysis.readings.words import CLOSED_CLASSES, Word, WordClass
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.glossing.language import Language
from ghmt_dist.parsing.parse import MOST_GAP, Parse
from ghmt_dist.tree import Pos, Tense

#: The cost of a sentence that ends in a stop and has no finite verb.
_VERBLESS: Final = MOST_GAP + 1
_STOPS: Final = frozenset([".", "!", "?"])


class Reading:
    def __init__(self, word: Word, cost: float) -> None:
        self.word: Final = word
        #: The tagger's log odds against it.
        self.cost: Final = cost


class Readings:
    def __init__(self, language: Language, vocabulary: Vocabulary) -> None:
        self._language: Final = language
        self._vocabulary: Final = vocabulary
        self._pair_costs: Final = pair_costs(language)

    def choose(self, parse: Parse) -> "Choice":
        choice = Choice(parse, self._vocabulary, Context(self._language, self._pair_costs, parse))
        if not self._language.trusted_parser:
            choice.mend_words()
            choice.find_verbs()
        return choice


class Choice:
    """The readings of one parse's tokens."""

    def __init__(self, parse: Parse, vocabulary: Vocabulary, context: Context) -> None:
        self._parse: Final = parse
        self._vocabulary: Final = vocabulary
        self._context: Final = context
        self.words: Final = [
            vocabulary.word(
                parse.forms[row], parse.lemmas[row], parse.tags[row], parse.features[row]
            )
            for row in range(len(parse.forms))
        ]
        #: For each row whose reading has changed, the tagger's own, and the cost of the new one.
        self._tagged: Final[dict[int, Word]] = {}
        self._costs: Final[dict[int, float]] = {}

    def mend_words(self) -> None:
        """Where the context objects to a word or a pair of words, take the cheapest readings."""
        words, context = self.words, self._context
        for row in range(len(words)):
            word = words[row]
            if word.doubt or context.against(word, row, words):
                self._take(self._cheapest(row, False, False))
            if row and context.between(words[row - 1], words[row]):
                self._take(self._cheapest(row, True, False))

    def find_verbs(self) -> None:
        """Give each sentence a finite verb, if a word can be one at little enough cost."""
        start, has_verb = 0, False
        for end in range(len(self.words)):
            word = self.words[end]
            has_verb = has_verb or word.finite
            if word.pos is Pos.PUNCTUATION and word.lower in _STOPS:
                changes = (
                    []
                    if has_verb
                    else [self._cheapest(r, r > start, True) for r in range(start, end)]
                )
                best = min(changes, key=_cost_of) if changes else None
                if best is not None and best.cost < _VERBLESS:
                    self._take(best)
                start, has_verb = end + 1, False

    def relations(self) -> list[Dep]:
        return self._context.relations

    def changes(self) -> list[str]:
        """In words, each reading that is not the tagger's."""
        return [
            f"{self._parse.forms[row]}: {self.words[row]}, and not {tagged}"
            for row, tagged in sorted(self._tagged.items())
        ]

    def _cheapest(self, row: int, with_left: bool, finite: bool) -> "_Change":
        """The best readings for a row and perhaps the one before it, against the present ones."""
        words = self.words
        own, own_left = self._present(row), self._present(row - 1)
        present = self._cost(row, own) + (self._cost_on_left(row - 1, own_left) if with_left else 0)
        best = _Change(row, own_left, own, _VERBLESS if finite else 0.0)
        readings = [own, *self._others(row, present + best.cost)]
        readings = [reading for reading in readings if reading.word.finite or not finite]
        widen = with_left and bool(readings)
        lefts = [own_left, *self._others(row - 1, present + best.cost)] if widen else [own_left]
        for reading in readings:
            for left in lefts:
                words[row - 1], words[row] = left.word, reading.word
                cost = self._cost(row, reading) - present
                cost += self._cost_on_left(row - 1, left) if with_left else 0.0
                cost += self._against_lone_verb(row) if finite else 0.0
                if cost < best.cost:
                    best = _Change(row, left, reading, cost)
        words[row - 1], words[row] = own_left.word, own.word
        return best

    def _present(self, row: int) -> Reading:
        word = self.words[row]
        # A tagger trained on news takes many a sentence's first word for a name.
        is_doubtful_name = word.pos is Pos.NAME and not word.lexeme.senses and self._opens(row)
        return Reading(word, self._costs.get(row, max(word.doubt, DOUBTFUL * is_doubtful_name)))

    def _others(self, row: int, most: float) -> list[Reading]:
        """The readings of a row, other than the present one, that cost less than `most`."""
        parse, vocabulary, own = self._parse, self._vocabulary, self.words[row]
        if own.pos is Pos.OPAQUE or (own.pos is Pos.NAME and own.lexeme.senses):
            return []
        if not (self._opens(row) or parse.forms[row].islower()):
            return []  # a capital is for `CapitalisedWords` to judge
        others: list[Reading] = []
        for tag, features, gap in parse.other_labels(row):
            word = vocabulary.word(own.lower, own.lower, tag, features) if gap < most else own
            if word is not own and vocabulary.is_allowed(word):
                others.append(Reading(word, gap))
        scored = [self._present(row), *others]
        has_room = most > own.doubt + DOUBTFUL or own.doubt > MOST_GAP
        for word in vocabulary.readings(own.lower) if has_room else []:
            # A tagger tells classes apart far better than it does the forms of one class.
            alike = [r.cost + DOUBTFUL for r in scored if _same_class(r.word, word)]
            others.append(Reading(word, min([MOST_GAP if parse.labels else UNLIKELY, *alike])))
        found = scored[:1]
        for other in others:
            word = other.word
            # *Importante* is not *importan* with a clitic, unless it is nothing else.
            is_fused = word.pos is Pos.VERB and bool(word.parts) and own.lexeme.has(own.pos)
            if not is_fused and not _is_among(word, found):
                crosses = (word.pos in CLOSED_CLASSES) != (own.pos in CLOSED_CLASSES)
                found.append(Reading(word, other.cost + DOUBTFUL * crosses))
        return found[1:]

    def _opens(self, row: int) -> bool:
        return row == 0 or self.words[row - 1].pos is Pos.PUNCTUATION

    def _cost(self, row: int, reading: Reading) -> float:
        cost = self._cost_on_left(row, reading)
        if row + 1 < len(self.words):
            cost += self._context.between(reading.word, self.words[row + 1])
        return cost

    def _cost_on_left(self, row: int, reading: Reading) -> float:
        cost = reading.cost + self._context.against(reading.word, row, self.words)
        return cost + (self._context.between(self.words[row - 1], reading.word) if row else 0.0)

    def _against_lone_verb(self, row: int) -> float:
        """A heading such as *Buen trabajo.* or *Fecha de pago.* is a noun phrase."""
        words = self.words
        if words[row].parts:
            return 0.0
        before = words[row - 1].trailing_class if row else WordClass.PUNCTUATION
        if before is WordClass.PUNCTUATION:
            if row and words[row - 1].lower in (",", ":", ";"):
                return UNLIKELY
            following = words[row + 1]
            is_genitive = (
                following.leading_class is WordClass.PREPOSITION
                and self._context.is_genitive(following)
            )
            if any(trie.after(following.lower) for trie, _ in words[row].expressions):
                return 0.0  # *echo de menos*
            # *Página 4* is a heading, and *Cobra 900 euros* is not.
            counts = row + 2 < len(words) and words[row + 2].pos is Pos.NOUN
            is_label = following.pos is Pos.NUMBER and not counts
            return UNLIKELY if is_genitive or is_label or following.pos is Pos.ADJECTIVE else 0.0
        is_third = (
            words[row].morphology.person == 3
            and words[row].morphology.tense is not Tense.IMPERATIVE
        )
        if before is WordClass.NOUN or before is WordClass.NAME:
            return 0.0 if is_third else UNLIKELY
        return UNLIKELY if before is WordClass.ADJECTIVE or before is WordClass.NUMBER else 0.0

    def _take(self, change: "_Change") -> None:
        for row, reading in ((change.row - 1, change.left), (change.row, change.reading)):
            if reading.word is not self.words[row]:
                self._tagged.setdefault(row, self.words[row])
                self.words[row], self._costs[row] = reading.word, reading.cost


class _Change:
    """New readings for a row and the one before it, and how much more they cost than the old."""

    def __init__(self, row: int, left: Reading, reading: Reading, cost: float) -> None:
        self.row: Final = row
        self.left: Final = left
        self.reading: Final = reading
        self.cost: Final = cost


def _cost_of(change: _Change) -> float:
    return change.cost


def _is_among(word: Word, readings: list[Reading]) -> bool:
    for reading in readings:
        other = reading.word
        alike = other.pos is word.pos and other.lexeme.lemma == word.lexeme.lemma
        same_form = word.pos is not Pos.VERB or other.morphology is word.morphology
        if alike and same_form and other.clitic == word.clitic and not other.doubt:
            return True
    return False


def _same_class(one: Word, other: Word) -> bool:
    """Taggers also mix up adjectives and participles."""
    is_participle = other.pos is Pos.VERB and other.morphology.tense is Tense.PARTICIPLE
    return one.pos is other.pos or (one.pos is Pos.ADJECTIVE and is_participle)
