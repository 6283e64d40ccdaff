"""What users stored with a release opens whole."""

import io
import json
import shutil
import tomllib
from contextlib import redirect_stdout
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import sacrebleu

from ghmt_dist.cli import app
from ghmt_dist.cli.options import resolve
from ghmt_dist.corpus.jobfile import JobFile
from ghmt_dist.corpus.run import Run
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.ablation import Ablation
from ghmt_dist.experiments.design import Arm, read_design
from ghmt_dist.features import feature_weights
from ghmt_dist.translator import Translator

RELEASE = Path(__file__).parent / "0.1.0"
ROWS = {"text-run": 8, "table-run": 4}


def names(pattern):
    return sorted(path.relative_to(RELEASE).as_posix() for path in RELEASE.glob(pattern))


RUNS = [*ROWS, *names("ablation/tests/*/*/")]


@pytest.fixture(autouse=True)
def copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "copy"))


def ghmt(command):
    with redirect_stdout(io.StringIO()) as out:
        app(command.split(), standalone_mode=False)
    return out.getvalue()


def lines(name):
    return Path(name).read_text("utf-8").splitlines()


@pytest.mark.parametrize("name", names("exports/*"))
def test_export_prints_what_the_release_printed(name):
    run, format = Path(name).name.split(".")
    assert ghmt(f"export {run} --format {format}").splitlines() == lines(name)


@pytest.mark.parametrize("run", RUNS)
def test_a_run_opens_for_status_profile_and_report(run):
    rows = ROWS.get(run, 8)
    status = json.loads(ghmt(f"status {run} --json"))
    assert (status["finished"], sum(status["statuses"].values())) == (True, rows)
    assert f"{rows} of {rows} (100%)" in ghmt(f"status {run}")
    assert ghmt(f"profile {run} --trace trace.json").startswith(f"{rows} rows")
    assert "translate" in Path("trace.json").read_text()
    profile = json.loads(ghmt(f"profile {run} --json"))
    assert (profile["words"], list(profile["workers"])) == (status["words"], ["host:1"])
    ghmt(f"report {run} -o page.html")
    assert "El Gobierno aprobó ayer" in Path("page.html").read_text("utf-8")


def test_a_run_opens_from_python():
    run = Run("text-run")
    assert list(run.lines("source")) == lines("small.es")
    assert [len(table) for table in run.tables()] == [each.rows for each in run.timings()] == [5, 3]
    assert run.totals().words == 110


def test_a_run_is_scored():
    bleu = sacrebleu.corpus_bleu(lines("exports/text-run.text"), [lines("small.en")]).score
    scores = json.loads(ghmt("evaluate text-run --ref small.en --json"))
    assert scores["bleu"] == pytest.approx(bleu)
    ghmt("report text-run --ref small.en -o page.html")
    assert f"{bleu:.2f}" in Path("page.html").read_text("utf-8")


def test_an_ablation_gives_the_results_that_it_stored():
    stored = pq.read_table("ablation/results.parquet")
    assert Ablation.load(Path("ablation")).table().select(stored.column_names).equals(stored)
    ghmt("report ablation -o page.html")
    page = Path("page.html").read_text("utf-8")
    assert [f"{bleu:.2f}" in page for bleu in stored["bleu"].to_pylist()] == [True] * 3
    base, *others = stored["bleu"].to_pylist()
    assert [f"{bleu - base:+.2f} ± " in page for bleu in others] == [True] * 2


@pytest.mark.parametrize("name", names("**/*.toml"))
def test_a_job_or_weights_file_is_read(name):
    job = JobFile.read(Path(name))
    language, settings, pack = resolve(job=job)
    written = tomllib.loads(Path(name).read_text("utf-8")).get("settings", {})
    assert written.pop("weights", {}).items() <= feature_weights(settings.weights).items()
    assert written.items() <= vars(settings).items()
    if "tests" in job.values:
        assert len(read_design(job, language, Arm(settings, pack)).arms) > 1


def test_tuned_weights_translate(pack):
    _, settings, _ = resolve(job=Path("weights.toml"))
    [result] = Translator("es", settings).translate(["El gato bebe leche."])
    assert result.text == "The cat drinks milk."


def test_a_finished_run_is_kept_from_its_job_under_this_code(pack):
    with pytest.raises(GhmtError, match="code or weights have changed") as refusal:
        ghmt("translate --job job.toml")
    assert "the setting" not in str(refusal.value)
    assert ghmt("export table-run").splitlines() == lines("exports/table-run.text")
