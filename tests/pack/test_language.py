"""A pack has one language, and no option makes it pass for another."""

import pytest

from ghmt_dist.cli import app
from ghmt_dist.cli.options import resolve
from ghmt_dist.corpus.job import translate_corpus
from ghmt_dist.corpus.jobfile import JobFile
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.design import Arm, read_design
from ghmt_dist.pack import cache, open_pack
from ghmt_dist.settings import Settings

MISMATCH = "given as 'es', but the pack .* translates from 'fr'"


@pytest.fixture
def french(toy, monkeypatch):
    cache.write_pack(toy / "french", "fr", cache.pack_parts(None))
    monkeypatch.chdir(toy)
    return toy / "french"


def test_without_a_named_language_the_packs_is_taken(french):
    assert open_pack(path=french).language == open_pack("fr", french).language == "fr"
    assert resolve(pack=french)[0] == resolve(job=JobFile({"pack": "french"}))[0] == "fr"
    job = JobFile({"tests": {"t": ["a.txt", "b.txt"]}, "arms": {"a": {"pack": "french"}}})
    assert read_design(job, None, Arm(Settings(), None)).language == "fr"
    assert open_pack().language == resolve()[0] == "es"


@pytest.mark.parametrize(
    "command",
    [
        "translate",
        "translate a.txt -o run",
        "explain Hola",
        "tune a.txt b.txt",
        "ablate baselines -o run",
        "pack info",
        "pack export out.tar",
    ],
)
def test_a_command_refuses_another_language_than_the_packs(french, command):
    with pytest.raises(GhmtError, match=MISMATCH):
        app([*command.split(), "--from", "es", "--pack", "french"], standalone_mode=False)


def test_a_job_file_and_python_refuse_it_too(french):
    with pytest.raises(GhmtError, match=MISMATCH):
        resolve(job=JobFile({"from": "es"}), pack=french)
    with pytest.raises(GhmtError, match=MISMATCH):
        translate_corpus("a.txt", "run", "es", pack=french)
