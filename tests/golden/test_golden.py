"""The recorded translations of 1,550 model-labelled sentences, right and wrong alike.

In each language's file an indented line is the translation of the line above it. After a change,
`pytest tests/golden --record` rewrites them, and the diff shows what it did to the English.
"""

from pathlib import Path

import pytest

FILES = sorted(Path(__file__).parent.glob("*.txt"))
INDENT = "    "


def with_translations(lines, translator):
    """The file's lines, with today's translation under each source line."""
    kept = [line for line in lines if not line.startswith(INDENT)]
    sources = [line for line in kept if not line.startswith("# ")]
    results = dict(zip(sources, translator.translate(sources), strict=True))
    for line in kept:
        yield line
        if line in results:
            assert results[line].status == "ok", (line, results[line].reason)
            yield INDENT + results[line].text


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_translations_are_as_recorded(path, translator_for, request):
    recorded = path.read_text("utf-8").splitlines()
    today = list(with_translations(recorded, translator_for(path.stem)))
    if request.config.getoption("record"):
        path.write_text("\n".join(today) + "\n", "utf-8")
        return
    changed = [
        f"{today[number - 1]}\n- {was.strip()}\n+ {now.strip()}"
        for number, (was, now) in enumerate(zip(recorded, today, strict=False))
        if was != now
    ]
    if recorded != today:
        advice = "If these are meant, run `pytest tests/golden --record` and read the diff."
        pytest.fail("\n".join([*changed[:20], advice]), pytrace=False)
