import html
import json
import random
import re
import shutil
import subprocess

import pytest

from ghmt_dist.experiments.ablation import Ablation
from ghmt_dist.experiments.charts import Intervals, Point
from ghmt_dist.experiments.differences import _versions, differences
from ghmt_dist.experiments.evaluate import evaluate

# The page allows no script, so one in a page around it does the measuring.
PROBE = """<iframe src="page.html" width="{width}" height="900" onload="
  const page = this.contentDocument, all = (what) => [...page.querySelectorAll(what)];
  const box = (element) => element.getBoundingClientRect();
  document.querySelector('pre').textContent = JSON.stringify({{
    text: page.body.innerText,
    active: all('script, img, link, iframe, object, [src], [href]').length,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    bars: all('.bar i').filter((bar) => box(bar).width > 1 && box(bar).height > 1).length,
    dots: all('.track .dot').map((dot) => box(dot).left - box(dot.parentNode).left),
  }})"></iframe><pre></pre>"""


@pytest.fixture
def shown(ghmt, tmp_path):
    """What Chromium makes of a report."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not installed")

    def show(*arguments, width):
        ghmt("report", *arguments, "-o", tmp_path / "page.html", "--sentences", 100)
        (tmp_path / "probe.html").write_text(PROBE.format(width=width))
        command = [
            *[chromium, "--headless", "--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}"],
            *["--disable-background-networking", "--disable-component-update", "--no-first-run"],
            *["--host-resolver-rules=MAP * ~NOTFOUND", "--allow-file-access-from-files"],
            *["--dump-dom", (tmp_path / "probe.html").as_uri()],
        ]
        dom = subprocess.run(command, capture_output=True, check=True, timeout=300).stdout.decode()
        return json.loads(html.unescape(re.search("<pre>(.*)</pre>", dom)[1]))

    return show


def test_an_ablations_page(shown, ablation, markup):
    page = shown(ablation, width=1200)
    assert markup in page["text"]
    assert "copy_&_<b>" in page["text"]
    assert (page["active"], page["overflow"]) == (0, 0)
    assert page["bars"] >= 12
    [trial] = Ablation.load(ablation).trials.values()
    scores = [system["bleu"] for system in trial.evaluation.systems]
    assert [score for _, score in sorted(zip(page["dots"], scores, strict=False))] == sorted(scores)
    assert f"{scores[0]:.2f}" in page["text"]
    for arm in trial.evaluation.systems[1:]:
        assert f"{arm['bleu'] - scores[0]:+.2f} ± {arm['bleu_difference_ci']:.2f}" in page["text"]


def test_a_paired_interval_shows_a_steady_gain_that_overlapping_intervals_hide(tmp_path):
    rng = random.Random(1)
    right = [rng.randrange(4, 30) for _ in range(60)]
    for name, counts in [("a", right), ("b", [n + 1 for n in right]), ("ref", [30] * 60)]:
        lines = (" ".join(f"w{i}" if i < n else "x" for i in range(30)) for n in counts)
        (tmp_path / name).write_text("\n".join(lines))
    base, better, same = evaluate([tmp_path / x for x in "aba"], [tmp_path / "ref"]).systems
    assert 0 < better["bleu_difference_ci"] < better["bleu"] - base["bleu"] < base["bleu_ci"]
    assert (base["bleu_difference_ci"], same["bleu_difference_ci"]) == (None, 0)


def test_a_runs_page_on_a_phone(shown, run, corpus, markup):
    page = shown(run, "--ref", corpus[1], width=400)
    assert markup in page["text"]
    assert "glimba" in page["text"]
    assert (page["active"], page["overflow"], len(page["dots"])) == (0, 0, 2)
    assert page["bars"] >= 12


def test_the_lines_that_differ_most_come_first_with_their_operations(ablation, translator):
    [trial] = Ablation.load(ablation).trials.values()
    found, differing = differences(ablation, trial, 100)
    assert differing == len(found) == 52
    assert differences(ablation, trial, 3)[0] == found[:3]
    for place, arm in enumerate(list(trial.arms)[1:3]):
        gaps = {
            line.row: abs(version.chrf - line.versions[0].chrf)
            * min(len(line.reference.split()) / 12, 1)
            for line in found
            for version in line.versions
            if arm in version.arms
        }
        assert max(gaps, key=gaps.get) in [line.row for line in found[: place + 1]]
    fired = [{name.split()[0] for name in line.versions[0].operations} for line in found]
    results = translator.translate(line.source for line in found)
    assert fired == [set(result.stats.applied) for result in results]
    assert any(fired)


def test_arms_that_agree_share_a_column_and_differences_are_marked():
    texts = ("He has hunger now", "He is hungry now", "He has hunger now")
    first, second = _versions(["a", "b", "c"], texts, [1, 2, 1], [[], ["x", "x"], []])
    assert (first.arms, second.arms, second.operations) == (["a", "c"], ["b"], ["x ×2"])
    assert second.runs == [("He", False), ("is hungry", True), ("now", False)]


@pytest.mark.parametrize(("score", "ci"), [(0, 0), (100, 0), (22.5, 0.7), (3, 40), (900, 500)])
def test_an_axis_takes_in_its_intervals(score, ci):
    plot = Intervals("BLEU", [Point("a", score, ci, False)])
    assert 0 <= plot.place(score - ci) <= plot.place(score + ci) <= 100
    assert 2 <= len(plot.ticks) <= 8
