"""Give the parser of a drafted language the words that the pack knows, to split others by."""

from pathlib import Path
from typing import Final

from ghmt_dist.glossing.forms import Forms
from ghmt_dist.parsing.parse import Parser
from ghmt_dist.parsing.splitting import TOKENS, Splitter, SplittingParser, read_splits
from ghmt_dist.tables import Table

#: The names of the parsers that run the pack's own pipeline.
_OWN_PARSERS: Final = ("default", "float32", "spacy")


def with_splits(parser: Parser, name: str, pack: Path) -> Parser:
    """The parser called `name`, shown words as the pack's pipeline has learnt them."""
    path = pack / "lexicon" / TOKENS
    if name not in _OWN_PARSERS or not path.exists():
        return parser
    forms, entries = Forms(pack), Table(pack / "lexicon" / "entries.lmdb")
    wordnet, lemmas = Table(pack / "omw" / "glosses.lmdb"), Table(pack / "omw" / "lemmas.lmdb")

    def uses(word: str) -> float:
        is_listed = entries.get(word) or wordnet.keys_from(f"{word} ", 1)
        known = 1.0 if is_listed else 0.5 if lemmas.get(word) else 0.0
        return sum([form.uses for form in forms.listed(word)]) or known

    return SplittingParser(parser, Splitter(read_splits(path), uses))
