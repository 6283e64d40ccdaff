"""The translator that users hold: a pack, a parser, and the stages of stages.py."""

import gc
import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ghmt_dist.batching import batches
from ghmt_dist.errors import GhmtError
from ghmt_dist.features import feature_weights
from ghmt_dist.pack import Pack, open_pack
from ghmt_dist.pack.dictionaries.own import load_dictionary
from ghmt_dist.parsing import open_parser
from ghmt_dist.parsing.lines import ParsedLine, parse_lines
from ghmt_dist.parsing.parse import Parser
from ghmt_dist.ranking.model import LanguageModel
from ghmt_dist.results import Translation
from ghmt_dist.settings import Settings
from ghmt_dist.stages import Stages

_BATCH_LINES = 256
_BATCH_CHARS = 100_000
# One lock for the process, as translators share parsers, tables and the grammar's own words.
_LOCK = threading.RLock()
os.register_at_fork(
    before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
)


class Translator:
    """Translates lines into English. Keywords change settings: `Translator("es", beam=8)`.

    The language's default pack is built on first use. Without a language, it is that of `pack`,
    or else Spanish. Threads may share a translator, and take turns. `dictionary` may also be a
    file's path, or several.
    """

    def __init__(
        self,
        language: str | None = None,
        settings: Settings | None = None,
        *,
        pack: Pack | Path | str | None = None,
        **changes: Any,
    ) -> None:
        if not isinstance(files := changes.get("dictionary", {}), Mapping):
            changes["dictionary"] = load_dictionary([] if files is None else files)
        self.settings = (settings or Settings()).updated(changes)
        self.weights = feature_weights(self.settings.weights)
        root = pack.root if isinstance(pack, Pack) else pack
        self.pack = pack = open_pack(language, None if root is None else Path(root))
        with _exclusively():
            lm = LanguageModel(pack.root / "lm")
            self.stages = Stages(pack.root, lm, self.settings, self.weights)
        self._parser: Parser | None = None

    def translate(self, lines: Iterable[str | None]) -> list[Translation]:
        """One translation for each line, in order. None is a blank line."""
        if isinstance(lines, str):
            raise GhmtError("translate takes a list of lines; for one line, pass [line]")
        translations: list[Translation] = []
        for batch in batches(map(_as_text, lines), _BATCH_LINES, _BATCH_CHARS, len):
            translations.extend(self.generate(self.parse(batch)))
        return translations

    def parse(self, lines: Sequence[str]) -> list[ParsedLine]:
        """The part of the work that depends on no setting but `parser` and the user's terms."""
        with _exclusively():
            if self._parser is None:
                folder = self.pack.root / "parser"
                self._parser = open_parser(self.settings.parser, folder, self.pack.language)
            elisions, is_word = self.stages.language.elisions, self.stages.analyser.is_word
            respell = self.stages.respeller.respellings
            return parse_lines(self._parser, lines, elisions, is_word, respell)

    def generate(self, parsed: Sequence[ParsedLine]) -> list[Translation]:
        with _exclusively():
            return [self.stages.translate(line) for line in parsed]

    def with_settings(self, settings: Settings) -> "Translator":
        other = Translator(self.pack.language, settings, pack=self.pack)
        if settings.parser == self.settings.parser:
            other._parser = self._parser
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopened, (self.pack.language, self.settings, self.pack.root)


def _as_text(line: object) -> str:
    if line is not None and not isinstance(line, str):
        raise GhmtError(f"cannot translate {line!r}: each line must be a str or None")
    return "" if line is None else line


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


def _reopened(language: str, settings: Settings, pack: Path) -> Translator:
    return Translator(language, settings, pack=pack)
