"""Parse the user's plain source text with the new parser, to give EM more to count."""

from collections.abc import Sequence
from pathlib import Path

from ghmt_dist.analysis.readings.splits import with_splits
from ghmt_dist.drafting.treebank import Tree, as_tree, respell
from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import cache
from ghmt_dist.pack.parts import exported_parser
from ghmt_dist.parsing import open_parser
from ghmt_dist.shipped import read_text
from ghmt_dist.text.pieces import split_line

#: Some 500,000 words. EM looks at no more than a few hundred uses of any word.
MOST_BYTES = 4_000_000


def read_plain_text(paths: Sequence[Path]) -> list[str]:
    size = sum(path.stat().st_size for path in paths if path.is_file())
    if size > MOST_BYTES:
        raise GhmtError(
            f"the text has {size:,} bytes, past the limit of {MOST_BYTES:,}; give a sample"
        )
    lines = [line for path in paths for line in read_text(path).split("\n")]
    return list(dict.fromkeys(piece for line in lines for piece in split_line(line)[0]))


def parsed_text(lines: Sequence[str], pipeline: Path, pack: Path) -> list[Tree]:
    if not lines:
        return []
    parser = open_parser("default", cache.built(exported_parser(pipeline)), "")
    trees = [as_tree(parse) for parse in with_splits(parser, "default", pack).parse(lines)]
    respell(trees, {})
    return trees
