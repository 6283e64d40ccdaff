"""What changes a job's fingerprint, and what does not."""

import json
import shutil
import subprocess
import sys

import pytest

from ghmt_dist.corpus import fingerprints
from ghmt_dist.corpus.fingerprints import code_fingerprint, deciding_modules, parser_fingerprint
from ghmt_dist.errors import GhmtError


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A copy of the source, which the fingerprint reads in place of the real one."""
    ignored = shutil.ignore_patterns("*.so", "__pycache__", "lexicons", "jobs", "lm")
    copy = shutil.copytree(fingerprints._PACKAGE, tmp_path / "ghmt_dist", ignore=ignored)
    fitted = [tmp_path / path.name for path in fingerprints._FITTED]
    for path in fingerprints._FITTED:
        shutil.copy(path, tmp_path)
    monkeypatch.setenv("GHMT_CACHE", str(tmp_path / "cache"))
    code_fingerprint()
    monkeypatch.setattr(fingerprints, "_PACKAGE", copy)
    monkeypatch.setattr(fingerprints, "_FITTED", fitted)
    return copy


now = code_fingerprint.__wrapped__


def append(path, text):
    path.parent.mkdir(exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


def test_what_decides_no_row_does_not_count(package):
    for name in ("experiments/charts", "cli/status", "corpus/pool", "pack/archive", "__init__"):
        append(package / f"{name}.py", "CHANGED = 1\n")
    append(package / "stages.py", "\n\n# A comment.\n")
    append(package.parent / "weights.toml", "# A comment.\n")
    errors = package / "errors.py"
    errors.write_text(errors.read_text().replace('"""The ', '"""\nA new docstring. The '))
    # What a wheel holds besides the source.
    for name in ("stages.cpython-311-x86_64-linux-gnu.so", "jobs/a.toml", "lexicons/b.txt"):
        append(package / name, "x")
    assert now() == code_fingerprint()


def test_the_model_of_confidence_counts(package):
    append(package.parent / "confidence.toml", "changed = 1\n")
    assert now() != code_fingerprint()


def test_code_data_and_weights_count_even_in_a_new_module(package):
    seen = [now()]
    for name, text in [
        ("stages.py", "def later():\n    from ghmt_dist.fresh import rule\n"),
        ("fresh/rule.py", "from . import other\n"),
        ("fresh/other.py", "LIMIT = 1\n"),
        ("fresh/words.txt", "casa\n"),
        ("corpus/formats.py", "LIMIT = 1\n"),
        ("../weights.toml", "fresh = 1.0\n"),
    ]:
        append(package / name, text)
        assert now() not in seen, name
        seen.append(now())


def test_every_module_that_translating_loads_counts(pack):
    code = """import sys
from ghmt_dist.translator import Translator
Translator(glossary={"gato": "tomcat"}).translate(["El gato bebe 2 litros."])
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-P", "-c", code], text=True).split()
    ours = {name for name in loaded if name.startswith("ghmt_dist.") and "__mypyc" not in name}
    assert "ghmt_dist.stages" in ours
    assert {name.split(".")[1] for name in ours - deciding_modules().keys()} == {"pack"}


@pytest.mark.parametrize("kind", ["spacy", "stanza"])
def test_a_parsers_files_count_and_their_place_does_not(tmp_path, kind):
    (tmp_path / "a").mkdir()
    append(tmp_path / "a/resources.json", json.dumps({"es": {}}))
    append(tmp_path / "a/es/model", "1")
    before = parser_fingerprint(f"{kind}:{tmp_path}/a", "es")
    moved = (tmp_path / "a").rename(tmp_path / "b")
    append(moved / "es/.DS_Store", "x")
    assert parser_fingerprint(f"{kind}:{moved}", "es") == before
    append(moved / "es/model", "2")
    changed = parser_fingerprint(f"{kind}:{moved}", "es")
    append(tmp_path / "elsewhere/model", "3")
    (moved / "es/linked").symlink_to(tmp_path / "elsewhere")
    assert len({before, changed, parser_fingerprint(f"{kind}:{moved}", "es")}) == 3
    with pytest.raises(GhmtError, match="a is not"):
        parser_fingerprint(f"{kind}:{tmp_path}/a", "es")


def test_stanzas_other_languages_do_not_count(tmp_path):
    append(tmp_path / "resources.json", json.dumps({"es": {}}))
    append(tmp_path / "es/model", "1")
    before = parser_fingerprint(f"stanza:{tmp_path}", "es")
    append(tmp_path / "fr/model", "2")
    (tmp_path / "resources.json").write_text(json.dumps({"es": {}, "fr": {}}))
    assert parser_fingerprint(f"stanza:{tmp_path}", "es") == before


def test_an_installed_pipeline_counts_by_its_files(tmp_path, monkeypatch):
    append(tmp_path / "es_mine/__init__.py", "")
    append(tmp_path / "es_mine-1.dist-info/METADATA", "Name: es_mine\nVersion: 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    before = parser_fingerprint("spacy:es_mine", "es")
    append(tmp_path / "es_mine/model", "1")
    assert parser_fingerprint("spacy:es_mine", "es") != before
