import tomllib
from pathlib import Path

import pytest

from ghmt_dist.analysis.passes.order import PASSES
from ghmt_dist.corpus.jobfile import JobFile
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.design import Arm, read_design
from ghmt_dist.settings import Settings
from ghmt_dist.shipped import JOBS

BASE = Arm(Settings(beam=7), None)


def design_of(text):
    job = JobFile({"tests": {"t": ["a.es", "a.en"]}, **tomllib.loads(text)}, Path("jobs"))
    return read_design(job, "es", BASE)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("baseline = 'b'\n[arms.a]\n[arms.b]", ["b", "a"]),
        ("[sweep]\nbeam = [1, 2]\nmode = ['gist']", ["default", "beam=1", "beam=2", "mode=gist"]),
        (
            "[grid]\nbeam = [1, 2]\nmultiwords = [true, false]",
            [f"beam={n} multiwords={on}" for n in (1, 2) for on in ("true", "false")],
        ),
        ("[arms.a]\n[arms.b]\n[grid]\nbeam = [1]", ["a beam=1", "b beam=1"]),
        ("[arms.x]\noutputs = {t = 'x.txt'}\n[grid]\nbeam = [1, 2]", ["beam=1", "beam=2", "x"]),
    ],
)
def test_arms(text, names):
    assert list(design_of(text).arms) == names


def test_the_job_for_passes_skips_each_in_turn():
    arms = read_design(JobFile.read(JOBS / "passes.toml"), "es", BASE).arms
    assert [arm.settings.skip for arm in arms.values()] == ["", *PASSES]


def test_an_arm_may_have_dictionaries_of_its_own(tmp_path):
    (tmp_path / "mine.txt").write_text("tiempo N weather\n")
    arms = {"own": {"dictionary": "mine.txt"}, "none": {"dictionary": ""}, "base": {}}
    job = JobFile({"tests": {"t": ["a.es", "a.en"]}, "arms": arms}, tmp_path)
    design = read_design(job, "es", Arm(Settings(dictionary={"sol N": "star"}), None))
    found = [arm.settings.dictionary for arm in design.arms.values()]
    assert found == [{"tiempo N": "weather"}, {}, {"sol N": "star"}]


def test_an_arm_changes_the_jobs_settings():
    design = design_of("[arms.a]\nweights.lm = 2\npack = 'p'\n[grid]\nweights.words = [0.5]")
    [arm] = design.arms.values()
    assert arm == Arm(Settings(beam=7, weights={"lm": 2, "words": 0.5}), Path("jobs/p"))
    assert design.tests == {"t": [Path("jobs/a.es"), Path("jobs/a.en")]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no arms"),
        ("[arms.a]\nbeem = 1", "arm 'a': unknown setting 'beem'; did you mean 'beam'"),
        ("[arms]\nbeam = 1", r"write an arm as a table"),
        ("[grid]\nbeam = 1", "takes a list of values"),
        ("[sweep]\nbeam = [0]", "arm 'beam=0': beam is 0"),
        (f"[grid]\nbeam = {[*range(1, 99)]}\nnbest = {[*range(1, 99)]}", "9,604 arms"),
        ("baseline = 'b'\n[arms.a]", "unknown baseline 'b'"),
        ("[arms.a]\noutputs = {other = 'x'}", 'outputs = { t = "FILE" }'),
        ("[arms.a]\n[tests]\nt = ['a.es']", "cannot read the test set"),
        ("[arms.a]\n[tuning]\nround = 1", "did you mean 'rounds'"),
        ("[arms.a]\n[tuning]\nrounds = 'two'", "must be a whole number"),
    ],
)
def test_mistakes(text, message):
    with pytest.raises(GhmtError, match=message):
        design_of(text)


@pytest.mark.parametrize("name", ["structural-ngrams", "baselines", "operations", "caps", "thesis"])
def test_a_shipped_job_has_its_files_and_no_two_arms_alike(name):
    design = read_design(JobFile.read(JOBS / f"{name}.toml"), "es", Arm(Settings(), None))
    assert all(path.is_file() for path in design.tests["sample"])
    assert len({repr(arm) for arm in design.arms.values()}) == len(design.arms) > 1
