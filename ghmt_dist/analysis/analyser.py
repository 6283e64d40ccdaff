"""From a parse to our trees: choose the readings, run the passes, build."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

from ghmt_dist.analysis.building.builder import TreeBuilder, flat_trees
from ghmt_dist.analysis.pass_index import PassIndex
from ghmt_dist.analysis.passes.order import TREE_PASSES, WORD_PASSES, passes_for
from ghmt_dist.analysis.readings.choice import Readings
from ghmt_dist.analysis.readings.retokenising import retokenised
from ghmt_dist.analysis.readings.vocabulary import Vocabulary
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token, read_tokens
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.results import Stats
from ghmt_dist.settings import Settings
from ghmt_dist.text.layout import TITLE_CASE, Layout
from ghmt_dist.text.typography import read_typography
from ghmt_dist.tree import Node, Pos


class Analysis:
    def __init__(self, tokens: list[Token]) -> None:
        #: Where each source position starts in the text.
        self.offsets: Final = [token.offset for token in tokens]
        self.layout: Final = Layout(len(tokens))
        #: Each sentence's trees, in order. Its closing punctuation is a tree of its own.
        self.sentences: Final[list[list[Node]]] = []
        #: The words that English must say, by position. One that a step consumed is empty.
        self.required: Final = [""] * len(tokens)


class Analyser:
    def __init__(
        self, pack: Path, language: Language, dictionary: Dictionary, settings: Settings
    ) -> None:
        self._language: Final = language
        self.vocabulary: Final = Vocabulary(pack, language, dictionary, settings.glossary)
        self._readings: Final = Readings(language, self.vocabulary)
        skipped = settings.skipped_passes()
        word_passes = passes_for(WORD_PASSES, language, self.vocabulary, skipped)
        self._word_passes: Final = len(word_passes)
        self._passes: Final = word_passes + passes_for(
            TREE_PASSES, language, self.vocabulary, skipped
        )
        self._index: Final = PassIndex(self._passes)
        self._builder: Final = TreeBuilder(language, dictionary)
        #: Called with the name of each step that changed something, and its changes in words.
        self.tracer: Callable[[str, list[str]], None] | None = None

    def analyse(self, parse: Parse, flat: bool, stats: Stats) -> Analysis:
        """Build the trees. With `flat`, each word is a tree of its own, as GIST has it."""
        element_starts = parse.element_starts
        parse = retokenised(parse, self._language)
        choice = self._readings.choose(parse)
        if self.tracer is not None and (changes := choice.changes()):
            self.tracer("readings", changes)
        tokens = read_tokens(parse, choice.words, choice.relations(), self.vocabulary)
        analysis = Analysis(tokens)
        sentences = [
            Sentence(own, analysis.layout, self.tracer is not None)
            for own in read_typography(parse.text, tokens, analysis.layout)
        ]
        if element_starts:
            self._open_elements(tokens, element_starts, analysis.layout)
        for sentence in sentences:
            self._run_passes(sentence, self._word_passes if flat else len(self._passes), stats)
            analysis.sentences.append(
                flat_trees(sentence) if flat else self._builder.build(sentence)
            )
            self._report("building", sentence)
            for token in sentence.tokens:
                if token.pos is not Pos.PUNCTUATION:
                    analysis.required[token.position] = token.text
            for position in sentence.consumed:
                analysis.required[position] = ""
            sentence.release()
        return analysis

    def _run_passes(self, sentence: Sentence, count: int, stats: Stats) -> None:
        wanted, changed = self._index.called_for(sentence), stats.passes
        for number in range(count):
            if wanted & self._index.bits[number]:
                step, edits = self._passes[number], sentence.edits
                step.run(sentence)
                if sentence.edits != edits:
                    changed[step.name] = changed.get(step.name, 0) + 1
                    self._report(step.name, sentence)
                    wanted = self._index.called_for(sentence)

    def _open_elements(self, tokens: list[Token], starts: list[int], layout: Layout) -> None:
        """A capital that opens a link or a label is no sign of a name: *pulse <b>Aceptar</b>*.

        A noun is as likely a linked name (*Granada*), unless it has a number: *Sección 9*.
        """
        for token in tokens:
            if token.offset not in starts or not token.text[0].isupper() or token.opens_sentence:
                continue
            following = tokens[token.position + 1 : token.position + 2]
            is_numbered = bool(following) and following[0].text[0].isdigit()
            if is_numbered or not self.vocabulary.lexeme(token.text.lower()).has(Pos.NOUN):
                token.opens_sentence = True
                if not (self._language.capitalised_nouns and token.pos is Pos.NOUN):
                    layout.styles[token.position] |= TITLE_CASE

    def is_word(self, lower: str) -> bool:
        """Whether our own entries and paradigms have this form."""
        return any(self.vocabulary.is_allowed(word) for word in self.vocabulary.readings(lower))

    def _report(self, step: str, sentence: Sentence) -> None:
        if self.tracer is not None and sentence.trace:
            self.tracer(step, sentence.trace.copy())
            sentence.trace.clear()
