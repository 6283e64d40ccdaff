"""Write down each line's trees and five best translations, to check that a change alters nothing.

    python benchmarks/snapshot.py BEFORE news.es news.fr...    # a file's ending is its language
    python benchmarks/snapshot.py AFTER news.es news.fr... && diff -r BEFORE AFTER

It runs all three modes. The golden translations in tests/ show only the default mode's best one.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ghmt_dist import Translator
from ghmt_dist.experiments.explain.trees import tree_lines
from ghmt_dist.parsing.lines import ParsedLine
from ghmt_dist.settings import MODES


def snapshot(translator: Translator, parsed: list[ParsedLine]) -> Iterator[str]:
    trees: list[str] = []

    def watch(stage: str, result: Any) -> None:
        if stage == "gloss":
            trees.extend(tree_lines(result))

    translator.stages.watcher = watch
    for line in parsed:
        trees.clear()
        [result] = translator.generate([line])
        yield line.source
        yield from (f"  {row}" for row in trees)
        yield from (f"  {candidate.score:.3f} {candidate.text}" for candidate in result.nbest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("files", nargs="+", type=Path)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for path in args.files:
        translator = Translator(path.suffix[1:], nbest=5)
        parsed = translator.parse(path.read_text("utf-8").splitlines())
        for mode in MODES:
            in_mode = translator.with_settings(translator.settings.updated({"mode": mode}))
            text = "".join(row + "\n" for row in snapshot(in_mode, parsed))
            (args.folder / f"{path.name}.{mode}").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
