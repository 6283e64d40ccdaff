"""The translator that users hold: a pack, a parser, and the stages of stages.py."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import Pack, open_pack
from ghmt_dist.parsing import open_parser
from ghmt_dist.parsing.lines import ParsedLine, parse_lines
from ghmt_dist.parsing.parse import Parser
from ghmt_dist.ranking.model import LanguageModel
from ghmt_dist.results import Translation
from ghmt_dist.settings import Settings, read_toml, unknown_name
from ghmt_dist.shipped import LM
from ghmt_dist.stages import Stages

_BATCH_LINES = 256
_BATCH_CHARS = 100_000


class Translator:
    """Translates lines into English. Keywords change settings: `Translator("es", beam=8)`.

    The language's default pack is built on first use. One translator serves one thread.
    """

    def __init__(
        self,
        language: str = "es",
        settings: Settings | None = None,
        *,
        pack: Pack | Path | str | None = None,
        **changes: Any,
    ) -> None:
        self.settings = (settings or Settings()).updated(changes)
        self.weights = feature_weights(self.settings)
        if not isinstance(pack, Pack):
            pack = open_pack(language, None if pack is None else Path(pack))
        self.pack = pack
        self.stages = Stages(
            pack.root, LanguageModel(pack.root / "lm"), self.settings, self.weights
        )
        self._parser: Parser | None = None

    def translate(self, lines: Iterable[str]) -> list[Translation]:
        """One translation for each line, in order."""
        if isinstance(lines, str):
            raise GhmtError("translate takes a list of lines; for one line, pass [line]")
        translations: list[Translation] = []
        for batch in _batches(lines):
            translations.extend(self.generate(self.parse(batch)))
        return translations

    def parse(self, lines: Sequence[str]) -> list[ParsedLine]:
        """The part of the work that depends on no setting but `parser`."""
        if self._parser is None:
            folder = self.pack.root / "parser"
            self._parser = open_parser(self.settings.parser, folder, self.pack.language)
        with _collector_paused():
            return parse_lines(self._parser, lines)

    def generate(self, parsed: Sequence[ParsedLine]) -> list[Translation]:
        with _collector_paused():
            return [self.stages.translate(line) for line in parsed]

    def with_settings(self, settings: Settings) -> "Translator":
        other = Translator(self.pack.language, settings, pack=self.pack)
        if settings.parser == self.settings.parser:
            other._parser = self._parser
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopened, (self.pack.language, self.settings, self.pack.root)


def feature_weights(settings: Settings) -> dict[str, float]:
    """The tuned weights, under those that the settings give."""
    weights = read_toml(LM / "weights.toml")["settings"]["weights"]
    for name in settings.weights:
        if name not in weights:
            raise unknown_name("feature", name, weights)
    return {name: float(weight) for name, weight in {**weights, **settings.weights}.items()}


def _batches(lines: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for line in lines:
        if not isinstance(line, str):
            raise GhmtError(f"cannot translate {line!r}: each line must be a str")
        batch.append(line)
        size += len(line)
        if len(batch) == _BATCH_LINES or size > _BATCH_CHARS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The stages leave no cycles behind, and looking for some among the caches is costly."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _reopened(language: str, settings: Settings, pack: Path) -> Translator:
    return Translator(language, settings, pack=pack)
