"""The way of a parsed sentence: analyse, gloss, expand, prune, linearise, rank.

A group of pieces is glossed, then expanded, then said, which keeps code in the CPU's caches.
With a neural model, the ranker leaves its close calls open, and many pieces' are settled at once.
"""

from collections.abc import Callable, Sequence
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
from ghmt_dist.neural.chooser import CONTEXT_WORDS, Chooser, CloseCalls
from ghmt_dist.neural.contests import Scorer
from ghmt_dist.parsing.lines import ParsedLine
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.ranking.forest import Forest, Leaf, unsaid_words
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
from ghmt_dist.text.characters import count_words
from ghmt_dist.text.layout import UNKNOWN
from ghmt_dist.text.typesetting import Typesetter
from ghmt_dist.tree import Node

_OPERATIONS: Final = frozenset(OPERATIONS)
_NO_TIME: Final = dict.fromkeys(STAGES, 0.0)
_NOT_ANALYSED: Final = Analysis([])
_NO_FOREST: Final = Forest()
_GROUP_PIECES: Final = 64
#: The most pieces whose forests wait for the neural model.
_MOST_WAITING: Final = 512


class UnsaidWords(Exception):
    """The best translation would leave these source words out."""


class _Row:
    """A line on its way."""

    def __init__(self, line: ParsedLine, result: Translation) -> None:
        self.line: Final = line
        self.result: Final = result
        self.evidence: Final = Evidence()
        self.pieces: Final[list[TranslatedPiece]] = []
        #: One of its pieces has reached generation, which keeps its antecedents.
        self.is_generating = False
        #: The last words of the n-grams' translation so far, for the neural model to see.
        self.said: list[str] = []


class _Piece:
    """A piece on its way, with what each stage leaves for the next."""

    def __init__(self, row: _Row, parse: Parse, gist: bool) -> None:
        self.row: Final = row
        self.stats: Final = row.result.stats
        self.parse: Final = parse
        #: Its words are only glossed and ranked.
        self.gist: Final = gist
        self.analysis = _NOT_ANALYSED
        self.roots: list[Node] = []
        self.unknown: Final[list[Node]] = []
        self.forest = _NO_FOREST
        #: What broke a stage, if anything did.
        self.fault = ""


class _Waiting:
    """A piece with close calls, whose place in its row is kept for it."""

    def __init__(self, piece: _Piece, calls: CloseCalls) -> None:
        self.row: Final = piece.row
        self.place: Final = len(piece.row.pieces)
        self.parse: Final = piece.parse
        self.analysis: Final = piece.analysis
        self.calls: Final = calls


class Stages:
    def __init__(
        self,
        pack: Path,
        lm: LanguageModel,
        settings: Settings,
        weights: dict[str, float],
        scorer: Scorer | None,
    ) -> None:
        language = Language(pack / "lexicon")
        dictionary = Dictionary(pack, settings)
        english = English(pack)
        self.settings: Final = settings
        self.language: Final = language
        self.dictionary: Final = dictionary
        self.english: Final = english
        self.analyser: Final = Analyser(pack, language, dictionary, settings)
        self.respeller: Final = Respeller(pack, language, self.analyser.vocabulary, settings)
        self.glosser: Final = Glosser(pack, language, dictionary, settings.glossary)
        self.exerge: Final = Exerge(pack, english, settings, weights)
        self.antecedents: Final = Antecedents(english)
        self.lineariser: Final = Lineariser(english)
        self.model: Final = Model(lm, weights)
        self.search: Final = Search(self.model, settings.beam, settings.nbest)
        self.orthography: Final = Orthography(Table(pack / "english" / "words.lmdb"))
        minor_words = frozenset(english.members("minor"))
        self.typesetter: Final = Typesetter(minor_words, settings.mark_unknown)
        self.chooser: Final = (
            None
            if scorer is None
            else Chooser(scorer, self.model, settings, self.orthography, self.typesetter)
        )
        self.confidence: Final = Confidence(settings.confidence)
        #: What the last line's confidence was worked out from.
        self.evidence = Evidence()
        #: Called with each stage's name and result, before the next stage changes it.
        self.watcher: Callable[[str, object], None] | None = None
        self._clock = 0.0
        self._waiting: list[_Waiting] = []

    def translate(self, lines: Sequence[ParsedLine]) -> list[Translation]:
        self._waiting = []
        rows = [_begin(line) for line in lines]
        gist = self.settings.mode == "gist"
        # A watcher sees each piece through all the stages before the next.
        most = _GROUP_PIECES if self.watcher is None else 1
        group: list[_Piece] = []
        for row in rows:
            for parse in row.line.pieces:
                group.append(_Piece(row, parse, gist))
                if len(group) == most:
                    self._translate_group(group)
                    group = []
        self._translate_group(group)
        self._settle()
        return [self._finish(row) for row in rows]

    def _finish(self, row: _Row) -> Translation:
        result, stats = row.result, row.result.stats
        self.evidence = row.evidence
        if not row.line.refusal:
            for piece in row.pieces:
                stats.score += piece.candidates[0].score
            result.confidence = self.confidence.of(row.evidence, stats, result.status == "fallback")
            self._assemble(row.line, row.pieces, result)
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

    def _translate_group(self, group: list[_Piece]) -> None:
        """One sentence must not stop a corpus: if it breaks a stage, gloss it, or else copy it."""
        for piece in group:
            self._attempt(self._analyse, piece)
            self._attempt(self._gloss, piece)
        for piece in group:
            self._attempt(self._generate, piece)
        group.reverse()
        while group:  # Each piece is freed as soon as it is said, while it is in the CPU's cache.
            piece = group.pop()
            row, text = piece.row, piece.parse.text
            self._attempt(self._linearise, piece)
            self._attempt(self._rank, piece)
            if piece.fault:
                glossed = _Piece(row, piece.parse, True)
                for stage in [self._analyse, self._gloss, self._linearise, self._rank]:
                    self._attempt(stage, glossed)
                row.result.status, row.result.reason = "fallback", glossed.fault or piece.fault
                if glossed.fault:
                    row.pieces.append(TranslatedPiece(text, [Candidate(text, 0.0, {})], []))
            if len(self._waiting) == _MOST_WAITING:
                self._settle()

    def _attempt(self, stage: Callable[[_Piece], None], piece: _Piece) -> None:
        if not piece.fault:
            self._clock = perf_counter()
            try:
                stage(piece)
            except Exception as error:
                piece.fault = f"{type(error).__name__}: {error}"

    def _analyse(self, piece: _Piece) -> None:
        piece.analysis = self.analyser.analyse(piece.parse, piece.gist, piece.stats)
        piece.roots = [root for sentence in piece.analysis.sentences for root in sentence]
        self._done("analyse", piece.roots, piece.stats)

    def _gloss(self, piece: _Piece) -> None:
        for root in piece.roots:
            self.glosser.gloss(root, piece.unknown)
        self._done("gloss", piece.roots, piece.stats)

    def _generate(self, piece: _Piece) -> None:
        """Expand and prune, as one step: a row's later pieces read the pruned antecedents."""
        if piece.gist:
            return
        sentences, roots, stats = piece.analysis.sentences, piece.roots, piece.stats
        if not piece.row.is_generating:
            piece.row.is_generating = True
            self.antecedents.start_row()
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

    def _linearise(self, piece: _Piece) -> None:
        piece.forest = self.lineariser.linearise(piece.analysis.sentences, piece.gist)
        self._done("linearise", piece.forest, piece.stats)

    def _rank(self, piece: _Piece) -> None:
        """Add the piece's translation to its row, or keep its place for the neural model."""
        analysis, forest, stats = piece.analysis, piece.forest, piece.stats
        for node in piece.unknown:
            stats.unknown_words.append(node.word)
            analysis.layout.styles[node.position] |= UNKNOWN
        stats.forest_nodes += forest.nodes
        stats.log10_paths += log10(forest.paths)
        if self.chooser is not None:
            self._wait(self.chooser, piece)
            return
        paths = self.search.best(forest)
        score, path = paths[0]
        _check_coverage(path, analysis)
        self._show("rank", (path, analysis.layout))
        translated = self._spell(paths, analysis, piece.parse.text, piece.row)
        piece.row.evidence.add(piece.parse, path, score, self.model)
        piece.row.pieces.append(translated)
        self._lap("rank", stats)

    def _wait(self, chooser: Chooser, piece: _Piece) -> None:
        row, analysis, forest = piece.row, piece.analysis, piece.forest
        final = chooser.search.finals(forest)[0]
        path = final.path()[:-1]
        _check_coverage(path, analysis)
        self._show("rank", (path, analysis.layout))
        self._lap("rank", piece.stats)
        calls = chooser.close_calls(forest, final, analysis.layout, analysis.required, row.said)
        row.said = (row.said + calls.contest.words)[-CONTEXT_WORDS:]
        self._waiting.append(_Waiting(piece, calls))
        row.pieces.append(TranslatedPiece(piece.parse.text, [], []))
        self._lap("neural", piece.stats)

    def _settle(self) -> None:
        """Ask the neural model. Its failure is no sentence's fault, so nothing falls back."""
        chooser, waiting, self._waiting = self.chooser, self._waiting, []
        if chooser is None or not waiting:
            return
        began = perf_counter()
        verdicts = chooser.scorer.score([each.calls.contest for each in waiting])
        self._clock = perf_counter()
        ms = 1000 * (self._clock - began) / sum([each.calls.size for each in waiting])
        for each, verdict in zip(waiting, verdicts, strict=True):
            stats = each.row.result.stats
            chosen = chooser.choose(each.calls, verdict)
            self._show("neural", (each.calls, verdict, chosen[0].path))
            paths = [(one.score, one.path) for one in chosen]
            added = [one.features for one in chosen]
            piece = self._spell(paths, each.analysis, each.parse.text, each.row, added)
            each.row.pieces[each.place] = piece
            each.row.evidence.add(each.parse, chosen[0].path, chosen[0].first_score, self.model)
            each.row.evidence.add_neural(chosen[0].features["neural"])
            stats.ms["neural"] += ms * each.calls.size
            self._lap("neural", stats)

    def _spell(
        self,
        paths: list[tuple[float, list[Leaf]]],
        analysis: Analysis,
        source: str,
        row: _Row,
        added: list[dict[str, float]] | None = None,
    ) -> TranslatedPiece:
        """`added` has, for each path, the features that are not its leaves'."""
        candidates: dict[str, Candidate] = {}
        alignment: list[tuple[int, int]] = []
        wordings: list[Wording] = []
        for index, (score, path) in enumerate(paths):
            words = self.orthography.spell(path)
            texts = self.typesetter.set(words, analysis.layout)
            text = "".join(texts)
            if not candidates:
                row.result.stats.applied.extend(_operations(path))
                if self.settings.alignments:
                    alignment = align(source, analysis.offsets, words, texts)
            if text not in candidates:
                features = self.model.features(path) if self.settings.nbest > 1 else {}
                if added is not None and features:
                    features.update(added[index])
                candidates[text] = Candidate(text, score, features)
                if row.line.document is not None:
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


def _begin(line: ParsedLine) -> _Row:
    stats = Stats(words=count_words(line.source), ms=_NO_TIME.copy())
    stats.ms["parse"] = line.ms
    if line.refusal:
        return _Row(line, Translation("", "rejected", stats, line.refusal))
    status = "ok" if line.pieces or line.source.strip() else "blank"
    return _Row(line, Translation("", status, stats))


def _check_coverage(path: list[Leaf], analysis: Analysis) -> None:
    """Every source word is said, or consumed by a recorded step. A leaf without text is one."""
    if unsaid := unsaid_words(path, analysis.required):
        raise UnsaidWords(" ".join(unsaid))


def _operations(path: list[Leaf]) -> list[str]:
    return [name for leaf in path for name, _ in leaf.words.features if name in _OPERATIONS]
