"""What hard wrapping costs: BLEU on paragraphs of a test set, unwrapped and wrapped.

python benchmarks/wrapping.py SOURCE REFERENCE [--from es] [--width 72] [--sentences 4]
"""

import argparse
import textwrap
from pathlib import Path

import sacrebleu

from ghmt_dist import Translator


def paragraphs(path: Path, size: int) -> list[str]:
    lines = path.read_text("utf-8").removesuffix("\n").split("\n")
    return [" ".join(lines[start : start + size]) for start in range(0, len(lines), size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("reference", type=Path)
    parser.add_argument("--from", dest="language", default="es")
    parser.add_argument("--width", type=int, default=72)
    parser.add_argument("--sentences", type=int, default=4, help="in a paragraph")
    options = parser.parse_args()
    translator = Translator(options.language)
    source = paragraphs(options.source, options.sentences)
    reference = paragraphs(options.reference, options.sentences)
    wrapped = [textwrap.fill(paragraph, options.width) for paragraph in source]
    for name, rows in (("unwrapped", source), ("wrapped", wrapped)):
        english = [" ".join(result.text.split()) for result in translator.translate(rows)]
        print(f"{name}\t{sacrebleu.corpus_bleu(english, [reference]).score:.2f}")


if __name__ == "__main__":
    main()
