"""`--dictionary` and `skip` in a job."""

import json

import pyarrow.parquet as pq
import pytest

from ghmt_dist import GhmtError, Settings, translate_corpus
from ghmt_dist.corpus.run import Run


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def job(ghmt, tmp_path_factory):
    """A finished run with a dictionary, and its command less that option."""
    folder = tmp_path_factory.mktemp("job")
    (folder / "in.txt").write_text("Sin embargo, ellos glimbaron dos zarambecos.\n\n")
    (folder / "mine.txt").write_text("zarambeco N sled\nglimbar V polish\n")
    command = ["translate", folder / "in.txt", "-o", folder / "run", "--workers", 1]
    done = ghmt(*command, "--dictionary", folder / "mine.txt")
    assert done.returncode == 0, done.stderr
    return folder, command


def test_the_dictionary_reaches_the_workers(job):
    assert "polished two sleds" in next(Run(job[0] / "run").lines())


def test_its_content_is_in_the_fingerprint_and_its_name_is_not(ghmt, job):
    folder, command = job
    (folder / "same.tsv").write_text("glimbar\tV\tpolish\nzarambeco\tN\tsled\n")
    assert b"were done already" in ghmt(*command, "--dictionary", folder / "same.tsv").stderr
    (folder / "same.tsv").write_text("glimbar\tV\tpolish\nzarambeco\tN\tsleigh\n")
    changed = ghmt(*command, "--dictionary", folder / "same.tsv")
    assert changed.returncode and b"the setting dictionary has changed" in changed.stderr


def test_the_passes_that_fired_are_stored_and_counted(ghmt, job):
    run = job[0] / "run"
    first, blank = (row["stats"] for row in pq.read_table(run / "translations").to_pylist())
    assert ("expressions", 1) in first["passes"] and blank["passes"] == []
    assert json.loads(ghmt("profile", run, "--json").stdout)["passes"] == dict(first["passes"])
    assert b"Analysis passes that fired" in ghmt("profile", run).stdout


def test_a_mistyped_pass_is_refused_before_anything_is_done(ghmt, job, tmp_path):
    folder, command = job
    before = files_in(folder)
    (tmp_path / "arms.toml").write_text('[arms.a]\n[arms.b]\nskip = "datse"\n')
    test = f"{folder / 'in.txt'},{folder / 'in.txt'}"
    for arguments in (
        [*command, "--overwrite", "--set", "skip=dates,datse"],
        ["translate", folder / "in.txt", "-o", tmp_path / "new", "--set", "skip=datse"],
        ["ablate", "baselines", "-o", tmp_path / "new", "--set", "skip=datse"],
        ["ablate", tmp_path / "arms.toml", "-o", tmp_path / "new", "--test", test],
    ):
        done = ghmt(*arguments)
        assert done.returncode and b"unknown pass 'datse'" in done.stderr
        assert b"expressions" in done.stderr
    with pytest.raises(GhmtError, match="unknown pass"):
        translate_corpus(
            folder / "in.txt", folder / "run", settings=Settings(skip="datse"), overwrite=True
        )
    assert files_in(folder) == before and not (tmp_path / "new").exists()


def test_a_skipped_pass_does_not_fire(ghmt):
    line = b"Sin embargo, come.\n"
    assert b"However" in ghmt("translate", input=line).stdout
    assert b"Without" in ghmt("translate", "--set", "skip=dates,expressions", input=line).stdout
