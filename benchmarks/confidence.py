"""What filtering by `confidence` buys: python benchmarks/confidence.py LANGUAGE SOURCE REFERENCE"""

import sys
from pathlib import Path

import numpy as np
import sacrebleu

from ghmt_dist import Translator
from ghmt_dist.experiments.texts import read_aligned
from ghmt_dist.experiments.tune import MOST_LINES
from ghmt_dist.experiments.tune_confidence import spearman

SHARES = (100, 75, 50, 25, 10)


def main(language: str, source: Path, reference: Path) -> None:
    lines, references = read_aligned([source, reference], MOST_LINES)
    results = Translator(language).translate(lines)
    texts = [result.text for result in results]
    confidence = np.array([result.confidence for result in results])
    pairs = zip(texts, references, strict=True)
    chrf = np.array([sacrebleu.sentence_chrf(text, [wanted]).score for text, wanted in pairs])
    print(f"Spearman {spearman(confidence, chrf):.3f} with sentence chrF on {len(lines):,} lines")
    order = np.argsort(-confidence, kind="stable")
    for share in SHARES:
        kept = order[: max(1, len(order) * share // 100)]
        bleu = sacrebleu.corpus_bleu([texts[i] for i in kept], [[references[i] for i in kept]])
        print(
            f"{share:3}% kept, from {confidence[kept[-1]]:.2f}: BLEU {bleu.score:.1f},"
            f" mean chrF {chrf[kept].mean():.1f}, {np.mean(chrf[kept] < 40):.1%} under chrF 40"
        )


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
