"""The translator that users hold: a pack, a parser, and the stages of stages.py."""

import gc
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import repeat, zip_longest
from pathlib import Path
from typing import Any

from ghmt_dist.analysis.readings.splits import with_splits
from ghmt_dist.batching import batches
from ghmt_dist.caching import ROOM
from ghmt_dist.errors import GhmtError
from ghmt_dist.features import feature_weights
from ghmt_dist.identifying.identifier import Drafted
from ghmt_dist.identifying.routing import Router
from ghmt_dist.neural.contests import Scorer
from ghmt_dist.pack import Pack, open_pack
from ghmt_dist.pack.dictionaries.own import load_dictionary
from ghmt_dist.pack.neural import MODEL, check_extra, open_model
from ghmt_dist.parsing import open_parser
from ghmt_dist.parsing.lines import ParsedLine, parse_lines
from ghmt_dist.parsing.parse import Parser
from ghmt_dist.ranking.model import LanguageModel
from ghmt_dist.results import Translation
from ghmt_dist.settings import AUTO, Settings
from ghmt_dist.stages import Stages

_BATCH_LINES = 256
_BATCH_CHARS = 100_000
_NEEDS_LANGUAGE = "this works on one language at a time; name it in place of auto"
# One lock for the process, as translators share parsers, tables and the grammar's own words.
_LOCK = threading.RLock()
os.register_at_fork(
    before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
)


def scorer_of(model: Pack, device: str = "cpu") -> Scorer:
    check_extra()
    from ghmt_dist.neural.runtime.judge import open_judge

    return open_judge(model.root / MODEL, model.fingerprint, device)


def _scorer_named(name: str) -> Scorer:
    return scorer_of(open_model(name))


class Translator:
    """Translates lines into English. Keywords change settings: `Translator("es", beam=8)`.

    The language's default pack is built on first use. Without a language, it is that of `pack`,
    or else Spanish. With `auto`, each line goes to its own language's pack, and `pack` serves its
    own language. Threads may share a translator, and take turns. `dictionary` may also be a
    file's path, or several. `find_scorer` gives what runs the `neural_model` of a name.
    """

    def __init__(
        self,
        language: str | None = None,
        settings: Settings | None = None,
        *,
        pack: Pack | Path | str | None = None,
        find_scorer: Callable[[str], Scorer] = _scorer_named,
        **changes: Any,
    ) -> None:
        if not isinstance(files := changes.get("dictionary", {}), Mapping):
            changes["dictionary"] = load_dictionary([] if files is None else files)
        self.settings = (settings or Settings()).updated(changes)
        self.weights = feature_weights(self.settings.weights)
        #: Gives another language's pack, when a line first needs it.
        self.find_pack: Callable[[str], Pack] = open_pack
        self._find_scorer = find_scorer
        model = self.settings.neural_model
        scorer = find_scorer(model) if model else None
        self._others: dict[str, Translator] = {}
        self._parser: Parser | None = None
        self._pack: Pack | None = None
        self._stages: Stages | None = None
        root = pack.root if isinstance(pack, Pack) else pack
        if root is not None or language != AUTO:
            named = None if language == AUTO else language
            self._pack = pack = open_pack(named, None if root is None else Path(root))
            with _exclusively():
                lm = LanguageModel(pack.root / "lm")
                self._stages = Stages(pack.root, lm, self.settings, self.weights, scorer)
        self.language = AUTO if language == AUTO else self.pack.language
        own = self._pack.language if self._pack else None
        drafted = None
        if own and self._stages and (facts := self._stages.language).common_words:
            drafted = Drafted(own, facts.common_words, facts.mistaken_for)
        self._router = Router(self.language, own, self.settings, drafted)

    @property
    def pack(self) -> Pack:
        if self._pack is None:
            raise GhmtError(_NEEDS_LANGUAGE)
        return self._pack

    @property
    def stages(self) -> Stages:
        if self._stages is None:
            raise GhmtError(_NEEDS_LANGUAGE)
        return self._stages

    def translate(
        self, lines: Iterable[str | None], languages: Iterable[str | None] | None = None
    ) -> list[Translation]:
        """One translation for each line, in order. None is a blank line.

        `languages` names each line's language, or has None to leave it to the translator.
        """
        if isinstance(lines, str):
            raise GhmtError("translate takes a list of lines; for one line, pass [line]")
        texts = map(_as_text, lines)
        rows = zip(texts, repeat(None)) if languages is None else _labelled(texts, languages)
        translations: list[Translation] = []
        for batch in batches(rows, _BATCH_LINES, _BATCH_CHARS, lambda row: len(row[0])):
            translations.extend(self._translate_batch(batch))
        return translations

    def identify(self, line: str) -> str | None:
        """What `source_language` would be, without translating."""
        return self._router.route(line).language

    def parse(self, lines: Sequence[str]) -> list[ParsedLine]:
        """The part of the work that depends on no setting but `parser` and the user's terms."""
        with _exclusively():
            if self._parser is None:
                folder = self.pack.root / "parser"
                parser = open_parser(self.settings.parser, folder, self.pack.language)
                self._parser = with_splits(parser, self.settings.parser, self.pack.root)
            english = self._router.identifier(self.pack.language).english_stretches
            elisions, is_word = self.stages.language.elisions, self.stages.analyser.is_word
            respell = self.stages.respeller.respellings
            return parse_lines(self._parser, lines, elisions, is_word, english, respell)

    def generate(self, parsed: Sequence[ParsedLine]) -> list[Translation]:
        """The rest of the work."""
        routes = [self._router.route(line.source, within=self.pack.language) for line in parsed]
        wanted = [line for line, route in zip(parsed, routes, strict=True) if route.is_translated]
        results = iter(self._generate(wanted))
        return [
            next(results) if route.is_translated else route.kept(line.source, self.settings)
            for line, route in zip(parsed, routes, strict=True)
        ]

    def with_settings(self, settings: Settings) -> "Translator":
        other = Translator(self.language, settings, pack=self._pack, find_scorer=self._find_scorer)
        other.find_pack = self.find_pack
        if settings.parser == self.settings.parser:
            other._parser = self._parser
        return other

    def _translate_batch(self, rows: Sequence[tuple[str, str | None]]) -> list[Translation]:
        results: dict[int, Translation] = {}
        places: dict[str, list[int]] = {}
        for place, (line, label) in enumerate(rows):
            route = self._router.route(line, label)
            if route.is_translated and route.language:
                places.setdefault(route.language, []).append(place)
            else:
                results[place] = route.kept(line, self.settings)
        # Every pack is found first, so that a missing one wastes no work.
        for translator, own in [(self._from(code), own) for code, own in places.items()]:
            parsed = translator.parse([rows[place][0] for place in own])
            results.update(zip(own, translator._generate(parsed), strict=True))
        return [results[place] for place in range(len(rows))]

    def _generate(self, parsed: Sequence[ParsedLine]) -> list[Translation]:
        with _exclusively():
            results = self.stages.translate(parsed)
        for result in results:
            if result.status not in ("blank", "rejected"):
                result.source_language = self.pack.language
        return results

    def _from(self, language: str) -> "Translator":
        if self._pack and language == self._pack.language:
            return self
        with _LOCK:
            if language not in self._others:
                pack = self.find_pack(language)
                self._others[language] = Translator(
                    language, self.settings, pack=pack, find_scorer=self._find_scorer
                )
                ROOM.languages = max(ROOM.languages, len(self._others) + bool(self._pack))
            return self._others[language]

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopened, (self.language, self.settings, self._pack and self._pack.root)


def _as_text(line: object) -> str:
    if line is not None and not isinstance(line, str):
        raise GhmtError(f"cannot translate {line!r}: each line must be a str or None")
    return "" if line is None else line


def _labelled(
    lines: Iterable[str], languages: Iterable[str | None]
) -> Iterator[tuple[str, str | None]]:
    for line, label in zip_longest(lines, languages, fillvalue=...):
        if not isinstance(line, str) or not isinstance(label, str | None) or type(languages) is str:
            raise GhmtError("languages must be a list with a code, or None, for each line")
        yield line, label


@contextmanager
def _exclusively() -> Iterator[None]:
    """Run with no other thread translating, and with the garbage collector paused.

    The stages leave no cycles behind, and looking for some among the caches is costly.
    """
    with _LOCK:
        was_enabled = gc.isenabled()
        gc.disable()
        try:
            yield
        finally:
            if was_enabled:
                gc.enable()


def _reopened(language: str, settings: Settings, pack: Path | None) -> Translator:
    return Translator(language, settings, pack=pack)
