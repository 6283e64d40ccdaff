"""Each line of each case file is a test. The cases are model-labelled.

A case has a `source`, a `kind`, and regular expressions for its English: `reads` for the whole
sentence (in lower case, uncontracted, without its last stop), lists `must` and `never` to search
for, and `counts` with a number of matches for each. `from` names a language other than the file's.
`"fails": true` marks a known fault, and the test then fails as soon as the case holds.
"""

import json
import re
from pathlib import Path

import pytest

from ghmt_dist.shipped import LEXICONS

CONTRACTIONS = {"n't": " not", "'m": " am", "'re": " are", "'d like": " would like"}
#: No dictionary entry for a whole phrase may solve a divergence.
DIVERGENCES = {"multiwords": False}


def read_cases(path):
    language = path.stem if (LEXICONS / path.stem).is_dir() else "es"
    lines = path.read_text("utf-8").split("\n")
    return [{"from": language, **json.loads(line)} for line in lines if line]


def all_cases():
    for path in sorted(Path(__file__).parent.glob("*.jsonl")):
        settings = DIVERGENCES if "divergences" in path.stem else {}
        for number, case in enumerate(read_cases(path), 1):
            known_fault = pytest.mark.xfail(strict=True, raises=AssertionError)
            marks = [known_fault] if case.get("fails") else []
            yield pytest.param(case, settings, id=f"{path.stem}-{number}", marks=marks)


def plain(translation):
    text = translation.lower().replace("’", "'").rstrip(".?! ")
    for short, full in CONTRACTIONS.items():
        text = text.replace(short, full)
    return text


def holds(case, text):
    return (
        re.fullmatch(case.get("reads", "(?s).*"), plain(text)) is not None
        and all(re.search(pattern, text) for pattern in case.get("must", []))
        and not any(re.search(pattern, text) for pattern in case.get("never", []))
        and all(len(re.findall(p, text)) == n for p, n in case.get("counts", {}).items())
    )


@pytest.mark.parametrize(("case", "settings"), list(all_cases()))
def test_case(translator_for, case, settings):
    [result] = translator_for(case["from"], **settings).translate([case["source"]])
    if result.status == "fallback":
        pytest.fail(result.reason)  # not even a known fault may fall back
    assert holds(case, result.text), f"{case['source']} -> {result.text}"


def test_most_divergences_need_linking_or_restructuring(translator_for):
    cases = read_cases(Path(__file__).with_name("divergences.jsonl"))
    translator = translator_for("es", thematic_linking=False, restructuring=False, **DIVERGENCES)
    results = translator.translate([case["source"] for case in cases])
    assert sum(map(holds, cases, [result.text for result in results])) < len(cases) / 3
