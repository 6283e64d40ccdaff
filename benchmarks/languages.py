"""How well, and how quickly, rows are told apart by language. A file's suffix is its language.

python benchmarks/languages.py pud.* flores200-dev.* --from auto
python benchmarks/languages.py *.es --from es
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from tabulate import tabulate

from ghmt_dist.identifying.identifier import Identifier
from ghmt_dist.identifying.model import model
from ghmt_dist.pack.languages import shipped_languages
from ghmt_dist.settings import AUTO


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--from", dest="language", default=AUTO)
    arguments = parser.parse_args()
    language = arguments.language
    identifier = Identifier(shipped_languages() if language == AUTO else [language])
    model()
    rows = []
    for code in sorted({path.suffix[1:] for path in arguments.files}):
        texts = (path.read_text("utf-8") for path in arguments.files if path.suffix[1:] == code)
        lines = [line for text in texts for line in text.split("\n") if line.strip()]
        began = time.process_time()
        found = Counter(map(identifier.identify, lines))
        for line in lines if code != "en" else ():
            identifier.english_stretches(line)
        micros = 1e6 * (time.process_time() - began) / len(" ".join(lines).split())
        others = [f"{count} {other}" for other, count in found.most_common() if other != code]
        rows.append(
            [code, len(lines), f"{found[code] / len(lines):.2%}", micros, ", ".join(others)]
        )
    print(tabulate(rows, ["Language", "Lines", "Right", "µs a word", "Taken for"], floatfmt=".2f"))


if __name__ == "__main__":
    main()
