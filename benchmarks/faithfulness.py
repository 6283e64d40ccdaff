"""Count what a translation must not lose: numbers, negations, protected spans and glossary terms.

    python benchmarks/faithfulness.py SPANISH.txt... [--show] [--job FILE] [--glossary FILE]

It compares the text of each line with that of its translation, and asks the translator only for
its unknown words and fallbacks. A negation counts as kept if the English has any negative word,
and a term that the source has as it is listed if the English has its translation, or its plural.
"""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

from tabulate import tabulate

from ghmt_dist import Translator
from ghmt_dist.cli.options import resolve
from ghmt_dist.text.spans import NUMBER, find_spans

LEAST_KEPT = 0.995
_KINDS = ("numbers", "negations", "spans", "terms")
_NEGATION = re.compile(r"\b(no|nunca|jamás|nadie|nada|ningún|ningun[oa]s?|ni|tampoco)\b", re.I)
_NEGATIVE = re.compile(
    r"\b(not?|never|nobody|nothing|none|neither|nor|cannot|without|nowhere|unless|non\w*|un\w+ed|un\w+ble)\b|n't",
    re.I,
)
# Where these hold a negative word, they negate nothing: *no obstante* is *however*.
_IDIOMS = re.compile(
    r"\b(no obstante|nada más|nada menos|de nada|(más|antes) que (nada|nunca)|ni mucho menos)\b",
    re.I,
)
_SEPARATOR = re.compile(r"(?<=\d)[.,](?=\d)|(?<=\d)(?<!\d{4})\s(?=\d{3}\b)")


def numbers(text: str) -> Counter[str]:
    """Each number's digits, whatever its separators."""
    return Counter(re.findall(r"\d+", _SEPARATOR.sub("", text)))


def count(translator: Translator, lines: list[str], show: bool) -> Counter[str]:
    counts: Counter[str] = Counter(lines=len(lines))
    for line, result in zip(lines, translator.translate(lines), strict=True):
        counts.update(words=result.stats.words, unknown=len(result.stats.unknown_words))
        counts.update(fallback=int(result.status == "fallback"))
        kept = {}
        if numbers(line):
            kept["numbers"] = not numbers(line) - numbers(result.text)
        if _NEGATION.search(_IDIOMS.sub("", line)):
            kept["negations"] = _NEGATIVE.search(result.text) is not None
        if spans := [line[start:end] for start, end, tag in find_spans(line) if tag != NUMBER]:
            kept["spans"] = all(span in result.text for span in spans)
        glossary, words = translator.settings.glossary, set(re.findall(r"\w+", line))
        if terms := [glossary[word] or word for word in words if word in glossary]:
            kept["terms"] = all(term.lower() in result.text.lower() for term in terms)
        for kind, is_kept in kept.items():
            counts.update({kind: 1, f"{kind} kept": int(is_kept)})
            if show and not is_kept:
                print(f"{kind}: {line}\n  {result.text}", file=sys.stderr)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="print the lines that lose something")
    parser.add_argument("--job", type=Path, help="a job file of settings")
    parser.add_argument("--glossary", type=Path, help="terms of one word")
    args = parser.parse_args()
    translator = Translator("es", resolve(job=args.job, glossary=args.glossary)[1])
    counted = {
        path.name: count(translator, path.read_text("utf-8").split("\n")[:-1], args.show)
        for path in args.files
    }
    total = counted["all"] = sum(counted.values(), Counter())
    rows = [
        [
            name,
            *(f"{c[f'{kind} kept']} of {c[kind]}" for kind in _KINDS),
            f"{c['unknown'] / c['words']:.2%}",
            f"{c['fallback']} of {c['lines']}",
        ]
        for name, c in counted.items()
    ]
    print(
        tabulate(
            rows,
            ["Text", *(f"{kind.title()} kept" for kind in _KINDS), "Unknown", "Fallbacks"],
            "github",
        )
    )
    return int(any(total[f"{k} kept"] < LEAST_KEPT * total[k] for k in ("numbers", "negations")))


if __name__ == "__main__":
    sys.exit(main())
