"""The files that `ghmt language new` drafts beside the dictionary, in a pack's lexicon."""

import shutil
from pathlib import Path

from ghmt_dist.glossing.forms import FORM_TABLE, FORMS, Forms, form_records
from ghmt_dist.glossing.transliteration import LETTERS, SPELLING, read_letters, read_spelling
from ghmt_dist.parsing.parse import Parser
from ghmt_dist.parsing.splitting import TOKENS, Splitter, SplittingParser, read_splits
from ghmt_dist.tables import Table, write_table

_CHECKS = {TOKENS: read_splits, SPELLING: read_spelling, LETTERS: read_letters}
#: The names of the parsers that run the pack's own pipeline.
_OWN_PARSERS = ("default", "float32", "spacy")


def build_drafted(into: Path, folder: Path) -> None:
    for name, check in _CHECKS.items():
        if (folder / name).exists():
            check(folder / name)
            shutil.copyfile(folder / name, into / name)
    if (folder / FORMS).exists():
        write_table(into / FORM_TABLE, form_records(folder / FORMS))


def with_splits(parser: Parser, name: str, pack: Path) -> Parser:
    """The parser called `name`, shown words as the pack's pipeline has learnt them."""
    path = pack / "lexicon" / TOKENS
    if name not in _OWN_PARSERS or not path.exists():
        return parser
    forms, entries = Forms(pack), Table(pack / "lexicon" / "entries.lmdb")
    wordnet, lemmas = Table(pack / "omw" / "glosses.lmdb"), Table(pack / "omw" / "lemmas.lmdb")

    def uses(word: str) -> float:
        is_listed = entries.get(word) or wordnet.keys_from(f"{word} ", 1)
        known = 1 if is_listed else 0.5 if lemmas.get(word) else 0
        return sum(form.uses for form in forms.listed(word)) or known

    return SplittingParser(parser, Splitter(read_splits(path), uses))
