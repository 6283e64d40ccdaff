import os
import shutil
import subprocess
import sys
import tomllib

import pyarrow.parquet as pq
import pytest
import sacrebleu

from ghmt_dist.corpus.run import Run
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.listing import Listing
from ghmt_dist.results import STAGES


def results(folder):
    return {row["arm"]: row for row in pq.read_table(folder / "results.parquet").to_pylist()}


def test_each_arm_is_the_translator_under_its_settings(ablation, corpus, translator):
    source, reference = (path.read_text("utf-8").splitlines() for path in corpus)
    arms = results(ablation)
    for mode in ("full", "gist"):
        alone = translator.with_settings(translator.settings.updated({"mode": mode}))
        texts = [result.text for result in alone.translate(source)]
        assert list(Run(ablation / arms[mode]["output"]).lines()) == texts
        assert arms[mode]["bleu"] == pytest.approx(sacrebleu.corpus_bleu(texts, [reference]).score)
    assert arms["full"]["bleu_p"] is None
    assert arms["gist"]["signature"].startswith("from:es|mode:gist|pack:")


def test_the_arms_share_one_parse_and_have_their_own_costs(ablation):
    *ours, other = results(ablation).values()
    assert len({arm["cpu_parse"] for arm in ours}) == 1
    for arm in ours:
        assert arm["cpu_seconds"] == pytest.approx(sum(arm[f"cpu_{stage}"] for stage in STAGES))
        assert arm["forest_nodes_most"] > arm["forest_nodes"] > 0
    assert (other["cpu_seconds"], other["signature"]) == (None, None)
    assert other["bleu_p"] < 0.01


def test_results_go_to_markdown_and_latex(ablation):
    full = results(ablation)["full"]
    markdown, latex = ((ablation / f"results.{end}").read_text("utf-8") for end in ("md", "tex"))
    assert f"{full['bleu']:.2f} ± {full['bleu_ci']:.2f}" in markdown
    assert rf"{full['bleu']:.2f} $\pm$ {full['bleu_ci']:.2f}" in latex
    assert all(f"(Table 6.{number})" in markdown for number in (3, 4, 5, 6))
    assert r"copy\_\&\_\<b\>" in markdown
    assert r"copy\_\&\_\textless{}b\textgreater{}" in latex


def test_a_cell_cannot_break_its_table_or_the_terminal():
    listing = Listing("Title", ["Text", "Count"], [["a|b\n\x1b[2J", "1,000"]])
    assert listing.markdown().splitlines()[-1].split() == ["|", r"a\|b", r"\[2J", "|", "1,000", "|"]
    assert "\x1b" not in listing.text()


def test_running_again_does_only_what_is_missing(ghmt, ray, ablation, corpus, tmp_path):
    folder = shutil.copytree(ablation, tmp_path / "moved")
    before = results(folder)
    [lost] = (folder / before["gist"]["output"]).glob("translations/*")
    lost.unlink()
    kept = {path: path.stat().st_mtime_ns for path in folder.glob("tests/*/*/translations/*")}
    ghmt("ablate", "jobs/baselines.toml", "-o", folder, "--test", f"{corpus[0]},{corpus[1]}")
    now = {path: path.stat().st_mtime_ns for path in folder.glob("tests/*/*/translations/*")}
    assert now == {**kept, lost: now[lost]}
    assert results(folder)["gist"]["bleu"] == before["gist"]["bleu"]


def test_each_arm_is_retuned_once_and_runs_on_every_test_set(ghmt, ray, write, sample, tmp_path):
    for name, start in [("dev", 0), ("a", 50), ("b", 100)]:
        write(f"{name}.es", sample[0][start : start + 20])
        write(f"{name}.en", sample[1][start : start + 20])
    job = [
        "tests = {a = ['a.es', 'a.en'], b = ['b.es', 'b.en', 'b.en']}",
        "grid = {mode = ['full', 'gist']}",
        "tuning = {sets = [['dev.es', 'dev.en']], rounds = 1, pull = 3}",
        "settings.weights.words = -4",
    ]
    command = ["ablate", write("job.toml", job), "-o", tmp_path / "out", "--workers", 1]
    printed = ghmt(*command)
    files = sorted(tmp_path.glob("out/weights/*"))
    full, gist = (tomllib.loads(path.read_text())["settings"]["weights"] for path in files)
    rows = pq.read_table(tmp_path / "out/results.parquet").to_pylist()
    used = [Run(tmp_path / "out" / row["output"]).manifest.settings["weights"] for row in rows]
    assert full != gist
    assert used == [full, gist, full, gist]
    written = [path.stat().st_mtime_ns for path in files]
    assert ghmt(*command) == printed
    assert [path.stat().st_mtime_ns for path in files] == written


def test_a_shipped_job_takes_a_sacrebleu_test_set(pack, sample, tmp_path):
    cache = tmp_path / "sacrebleu/wmt08"
    cache.mkdir(parents=True)
    for field, lines in zip(("src", "ref"), sample, strict=True):
        (cache / f"wmt08.es-en.{field}").write_text("\n".join(lines[:9]) + "\n", encoding="utf-8")
    # sacrebleu reads this as it is imported. With every file in its cache, it downloads nothing.
    environment = {**os.environ, "SACREBLEU": str(cache.parent)}
    command = [sys.executable, "-c", "from ghmt_dist.cli import main; main()", "ablate"]
    command += ["jobs/structural-ngrams.toml", "-o", "out", "--test", "wmt08"]
    printed = subprocess.check_output(command, env=environment, cwd=tmp_path, encoding="utf-8")
    assert printed.startswith("Scores on wmt08, 9 lines")
    assert list(results(tmp_path / "out")) == ["with", "without"]


def test_mistakes_are_refused_before_any_arm_runs(ghmt, write, run, tmp_path):
    source, longer = write("a.es", ["Hola."]), write("a.en", ["Hello.", "Again."])
    for options, message in [
        (["--test", "wmt31"], "unknown sacrebleu test set for es-en 'wmt31'"),
        (["--test", f"{source},{longer}"], "has 1 lines and .* has 2"),
        (["--system", f"other={longer}"], "has 200 lines and .* has 2"),
        (["--system", f"gist={longer}"], "give a new name"),
        (["--set", "weights.word=1"], "did you mean 'words'"),
        (["--parser", "spacey"], "did you mean 'spacy'"),
    ]:
        with pytest.raises(GhmtError, match=message):
            ghmt("ablate", "baselines", "-o", tmp_path / "out", *options)
    with pytest.raises(GhmtError, match="is not an ablation's"):
        ghmt("ablate", "baselines", "-o", run)
    assert not list(tmp_path.glob("out/**/manifest.json"))


@pytest.mark.parametrize("mistake", ["parser = 'spacey'", "pack = 'nowhere'"])
def test_a_later_arms_mistake_changes_nothing(ghmt, write, ablation, corpus, tmp_path, mistake):
    def content():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    folder = shutil.copytree(ablation, tmp_path / "out")
    before = content()
    job = write("job.toml", ["[arms.a]", "beam = 1", "[arms.b]", mistake])
    with pytest.raises(GhmtError, match=r"spacey|nowhere"):
        ghmt("ablate", job, "-o", folder, "--test", f"{corpus[0]},{corpus[1]}")
    assert content() == before
