"""The way of a parsed sentence: analyse, gloss, expand, prune, linearise, rank."""

from collections.abc import Callable
from math import log10
from pathlib import Path
from time import perf_counter
from typing import Final

from ghmt_dist.analysis.analyser import Analyser, Analysis
from ghmt_dist.analysis.typed.respeller import Respeller
from ghmt_dist.confidence import Confidence, Evidence
from ghmt_dist.generation.antecedents import Antecedents
from ghmt_dist.generation.english import English
from ghmt_dist.generation.exerge import Exerge
from ghmt_dist.generation.grammar.lineariser import Lineariser
from ghmt_dist.generation.negation import negate_once
from ghmt_dist.generation.offers import OperationLog
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.glosser import Glosser
from ghmt_dist.glossing.language import Language
from ghmt_dist.parsing.lines import ParsedLine
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.ranking.forest import Leaf
from ghmt_dist.ranking.model import LanguageModel, Model
from ghmt_dist.ranking.orthography import Orthography
from ghmt_dist.ranking.search import Search
from ghmt_dist.results import OPERATIONS, STAGES, Candidate, Stats, Translation
from ghmt_dist.settings import Settings
from ghmt_dist.tables import Table
from ghmt_dist.text.alignment import align
from ghmt_dist.text.assembly import (
    TranslatedPiece,
    Wording,
    join_alignments,
    join_candidates,
    join_texts,
)
from ghmt_dist.text.layout import UNKNOWN
from ghmt_dist.text.typesetting import Typesetter
from ghmt_dist.tree import Node

_OPERATIONS: Final = frozenset(OPERATIONS)


class UnsaidWords(Exception):
    """The best translation would leave these source words out."""


class Stages:
    def __init__(
        self, pack: Path, lm: LanguageModel, settings: Settings, weights: dict[str, float]
    ) -> None:
        language = Language(pack / "lexicon")
        dictionary = Dictionary(pack, settings)
        english = English(pack)
        self.settings: Final = settings
        self.language: Final = language
        self.dictionary: Final = dictionary
        self.english: Final = english
        self.respeller: Final = Respeller(pack, language, settings)
        self.analyser: Final = Analyser(pack, language, dictionary, settings)
        self.glosser: Final = Glosser(pack, language, dictionary, settings.glossary)
        self.exerge: Final = Exerge(pack, english, settings, weights)
        self.antecedents: Final = Antecedents(english)
        self.lineariser: Final = Lineariser(english)
        self.model: Final = Model(lm, weights)
        self.search: Final = Search(self.model, settings.beam, settings.nbest)
        self.orthography: Final = Orthography(Table(pack / "english" / "words.lmdb"))
        minor_words = frozenset(english.members("minor"))
        self.typesetter: Final = Typesetter(minor_words, settings.mark_unknown)
        self.confidence: Final = Confidence(settings.confidence)
        #: What the last line's confidence was worked out from.
        self.evidence = Evidence()
        #: Called with each stage's name and result, before the next stage changes it.
        self.watcher: Callable[[str, object], None] | None = None
        self._clock = 0.0

    def translate(self, line: ParsedLine) -> Translation:
        stats = Stats(words=len(line.source.split()), ms=dict.fromkeys(STAGES, 0.0))
        stats.ms["parse"] = line.ms
        self.evidence = Evidence()
        if line.refusal:
            return Translation("", "rejected", stats, line.refusal)
        result = Translation("", "ok" if line.pieces or line.source.strip() else "blank", stats)
        self.antecedents.start_row()
        pieces = [self._run_or_fall_back(parse, result) for parse in line.pieces]
        for piece in pieces:
            stats.score += piece.candidates[0].score
        result.confidence = self.confidence.of(self.evidence, stats, result.status == "fallback")
        self._assemble(line, pieces, result)
        return result

    def _assemble(
        self, line: ParsedLine, pieces: list[TranslatedPiece], result: Translation
    ) -> None:
        document, nbest = line.document, self.settings.nbest
        if document is not None:
            best = document.translations(pieces, self.typesetter, nbest)
            result.text, result.nbest = best[0].text, best if nbest > 1 else []
            if self.settings.alignments:
                result.alignment = document.alignment(line.source, pieces, self.typesetter)
            return
        result.text = join_texts(pieces, line.gaps)
        if self.settings.alignments:
            result.alignment = join_alignments(pieces, line.gaps)
        if nbest > 1:
            result.nbest = join_candidates(pieces, line.gaps, nbest)

    def _run_or_fall_back(self, parse: Parse, result: Translation) -> TranslatedPiece:
        """One sentence must not stop a corpus: if it breaks a stage, gloss it, or else copy it."""
        for gist in (self.settings.mode == "gist", True):
            try:
                return self._run(parse, gist, result.stats)
            except Exception as error:
                result.status, result.reason = "fallback", f"{type(error).__name__}: {error}"
        return TranslatedPiece(parse.text, [Candidate(parse.text, 0.0, {})], [])

    def _run(self, parse: Parse, gist: bool, stats: Stats) -> TranslatedPiece:
        """Translate one piece of a line. With `gist`, its words are only glossed and ranked."""
        self._clock = perf_counter()
        analysis = self.analyser.analyse(parse, gist, stats)
        roots = [root for sentence in analysis.sentences for root in sentence]
        self._done("analyse", roots, stats)

        unknown: list[Node] = []
        for root in roots:
            self.glosser.gloss(root, unknown)
        self._done("gloss", roots, stats)

        if not gist:
            self._generate(analysis.sentences, roots, stats)
        forest = self.lineariser.linearise(analysis.sentences, gist)
        self._done("linearise", forest, stats)

        for node in unknown:
            stats.unknown_words.append(node.word)
            analysis.layout.styles[node.position] |= UNKNOWN
        stats.forest_nodes += forest.nodes
        stats.log10_paths += log10(forest.paths)
        paths = self.search.best(forest)
        _check_coverage(paths[0][1], analysis)
        self._show("rank", (paths[0][1], analysis.layout))
        piece = self._spell(paths, analysis, parse.text, stats)
        self.evidence.add(parse, paths[0][1], paths[0][0], self.model)
        self._lap("rank", stats)
        return piece

    def _generate(self, sentences: list[list[Node]], roots: list[Node], stats: Stats) -> None:
        log = OperationLog(stats, explaining=self.watcher is not None)
        self.exerge.read_context(sentences)
        self.exerge.complete(roots, log)
        for sentence in sentences:
            self.antecedents.resolve(sentence)
        for root in roots:
            negate_once(root)
            self.exerge.restructure(root, log)
        self._show("restructure", roots)
        for root in roots:
            self.exerge.expand(root, log)
        self._show("operations", log.steps)
        self._done("expand", roots, stats)
        if self.settings.structural_ngrams:
            for root in roots:
                self.exerge.prune(root)
        self._done("prune", roots, stats)

    def _spell(
        self, paths: list[tuple[float, list[Leaf]]], analysis: Analysis, source: str, stats: Stats
    ) -> TranslatedPiece:
        candidates: dict[str, Candidate] = {}
        alignment: list[tuple[int, int]] = []
        wordings: list[Wording] = []
        for score, path in paths:
            words = self.orthography.spell(path)
            texts = self.typesetter.set(words, analysis.layout)
            text = "".join(texts)
            if not candidates:
                stats.applied.extend(_operations(path))
                if self.settings.alignments:
                    alignment = align(source, analysis.offsets, words, texts)
            if text not in candidates:
                features = self.model.features(path) if self.settings.nbest > 1 else {}
                candidates[text] = Candidate(text, score, features)
                wordings.append(Wording(words, analysis.layout, analysis.offsets))
        piece = TranslatedPiece(source, list(candidates.values()), alignment)
        piece.wordings = wordings
        return piece

    def _done(self, stage: str, result: object, stats: Stats) -> None:
        self._show(stage, result)
        self._lap(stage, stats)

    def _show(self, stage: str, result: object) -> None:
        if self.watcher is not None:
            self.watcher(stage, result)

    def _lap(self, stage: str, stats: Stats) -> None:
        now = perf_counter()
        stats.ms[stage] += 1000 * (now - self._clock)
        self._clock = now


def _check_coverage(path: list[Leaf], analysis: Analysis) -> None:
    """Every source word is said, or consumed by a recorded step. A leaf without text is one."""
    unsaid = analysis.required.copy()
    for leaf in path:
        unsaid.pop(leaf.position, "")
    if unsaid:
        raise UnsaidWords(" ".join(unsaid.values()))


def _operations(path: list[Leaf]) -> list[str]:
    return [name for leaf in path for name, _ in leaf.words.features if name in _OPERATIONS]
