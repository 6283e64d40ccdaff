"""Where a row goes: to the pack of a language, or into the output as it is."""

from typing import NamedTuple

from ghmt_dist.errors import GhmtError
from ghmt_dist.identifying.identifier import ENGLISH, Drafted, Identifier
from ghmt_dist.identifying.labels import language_code
from ghmt_dist.pack.languages import shipped_languages
from ghmt_dist.parsing import NAMES
from ghmt_dist.results import STAGES, Candidate, Stats, Translation
from ghmt_dist.settings import AUTO, Settings, unknown_name
from ghmt_dist.text.documents.kinds import MAX_FILE_CHARS, WholeFile
from ghmt_dist.text.pieces import MAX_LINE_CHARS


class Route(NamedTuple):
    language: str | None
    is_translated: bool = False
    #: Why the row is copied.
    reason: str = ""

    def kept(self, line: str, settings: Settings) -> Translation:
        """The result for a line that is not translated."""
        stats = Stats(words=len(line.split()), ms=dict.fromkeys(STAGES, 0.0))
        status = "copied" if self.reason else "ok" if stats.words else "blank"
        # Half a surrogate pair could not be written as UTF-8.
        text = line.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        result = Translation(text, status, stats, self.reason, source_language=self.language)
        result.confidence = float(not self.reason or self.language == ENGLISH)
        if settings.nbest > 1:
            result.nbest = [Candidate(text, 0.0, {})]
        if settings.alignments:
            result.alignment = [(word, word) for word in range(stats.words)]
        return result


class Router:
    """`language` is the one that was asked for, or `auto`. `own` is that of a pack at hand."""

    def __init__(
        self, language: str, own: str | None, settings: Settings, drafted: Drafted | None = None
    ) -> None:
        self._language, self._settings = language, settings
        if language == AUTO:
            check_parser_suits_all(settings)
        #: The language of each pack, by its code without a region.
        self._packs = {code: code for code in shipped_languages()}
        if own:
            self._packs |= {own.lower(): own, language_code(own) or own.lower(): own}
        self._identifiers = {code: Identifier([code], drafted) for code in self._packs.values()}
        self._identifiers[AUTO] = Identifier(sorted(set(self._packs.values())), drafted)

    def identifier(self, language: str) -> Identifier:
        return self._identifiers[language]

    def route(self, line: str, label: str | None = None, within: str | None = None) -> Route:
        """A `label` that names a language is believed, unless the line is plainly English.

        `within` is a language to ask for in place of the router's own.
        """
        asked = within or self._language
        named = label and (self._packs.get(label.strip().lower()) or language_code(label))
        limit = MAX_FILE_CHARS if isinstance(line, WholeFile) else MAX_LINE_CHARS
        if len(line) > limit or self._settings.parser == "conllu":
            # Any pack rejects the first. The second comes parsed, so its language is known.
            return Route(self._packs["es"] if asked == AUTO else asked, True)
        if named and line.strip():
            check_parser_suits_all(self._settings)
            if named not in self._packs:
                return _copied(named, "which has no pack")
            asked = self._packs[named]
        found = self._identifiers[asked].identify(line)
        if found is None:
            return Route(None)
        if found == ENGLISH and asked != ENGLISH:
            return _copied(found, "")
        if asked == AUTO:
            has_pack = found in self._packs.values()
            return Route(found, True) if has_pack else _copied(found, "which has no pack")
        if found == asked or named or not self._settings.copy_other_languages:
            return Route(asked, True)
        return _copied(found, f"not {asked}")


def _copied(language: str, why: str) -> Route:
    reason = "already in English" if language == ENGLISH else f"the language is {language}, {why}"
    return Route(language, reason=reason)


def check_parser_suits_all(settings: Settings) -> None:
    if settings.parser not in NAMES and ":" not in settings.parser:
        raise unknown_name("parser", settings.parser, NAMES)
    if settings.parser == "conllu" or ":" in settings.parser:
        raise GhmtError(
            f"the parser {settings.parser} serves one language, so it cannot go with --from auto"
            " or --language-column; name the language with --from, and give each its own run"
        )
