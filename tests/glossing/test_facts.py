import re
from pathlib import Path

import pytest

from ghmt_dist.analysis.readings.conjugation import conjugate_all
from ghmt_dist.errors import GhmtError
from ghmt_dist.glossing.language import Language

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "docs" / "facts.md").read_text(encoding="utf-8")


def test_the_reference_names_exactly_the_facts_that_are_read(tmp_path):
    documented = re.findall(r"^\| `(\w+)` \|", REFERENCE, re.MULTILINE)
    assert documented == Language(tmp_path).fact_names


def test_the_reference_conjugates_as_it_says(tmp_path):
    example = REFERENCE.partition("```toml")[2].partition("```")[0]
    (tmp_path / "conjugation.toml").write_text(example, encoding="utf-8")
    forms = conjugate_all(tmp_path, ["pensar", "dar"])
    assert set(forms) == {"pienso", "piensa", "pensamos", "doy", "da", "damos"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("feminine_names = '(Ana'", "bad regular expression"),
        ("feminine_names = 'a{99999999999}'", "bad regular expression"),
        ("derivations = [['(.+', 'x', 'AJ', '{}ly']]", "bad regular expression"),
        ("number_phrases = [['[0-9', 'N', 'x']]", "bad regular expression"),
        ("hyphenated_clitics = [['*', 'x']]", "bad regular expression"),
        (r"hyphenated_clitics = [['(.+)-lo', '\1 \2']]", "does not fit"),
        (r"derivations = [['(.+)', '\1', 'AJ', '\g<stem>']]", "does not fit"),
        ("derivations = [['(.+)', 'x', 'ADJ', '{}ly']]", "did you mean 'AJ'"),
        ("derivations = [['(.+)', 'x', 'AJ']]", "where it needs [pattern, "),
        ("inflections = ['es', 'as']", "where it needs [ending, replacement]"),
        ("inflections = [['es', 1]]", "needs a string"),
        ("compound_links = [['s']]", "needs a string"),
        ("homographs = { sie = 'er' }", "where it needs [feature, lemma]"),
        ("clitics = { me = ['Case=Acc'] }", "needs a string"),
        ("contractions = { del = 'de' }", "must be 2 words"),
        ("months = 'enero febrero'", "must have 12"),
        ("negations = ['no']", "one string of words"),
        ("verb_final = 'yes'", "true or false"),
        ("negation = 'no'", "did you mean 'negations'"),
    ],
)
def test_a_bad_fact_is_named_with_its_file(tmp_path, line, cause):
    path = tmp_path / "language.toml"
    path.write_text(line, encoding="utf-8")
    with pytest.raises(GhmtError) as caught:
        Language(tmp_path)
    message = str(caught.value)
    assert message.startswith(f"{path}: ")
    assert line.split()[0] in message.removeprefix(str(path))
    assert cause in message
