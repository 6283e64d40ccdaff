import tomllib

import numpy as np
import pytest

from ghmt_dist.cli.options import resolve
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.metrics import BLEU
from ghmt_dist.experiments.tune import DevSet, tune
from ghmt_dist.experiments.tune_confidence import spearman
from ghmt_dist.experiments.tuning_options import TuningOptions


def test_tuning_mends_bad_weights_and_reports_what_they_really_give(translator, sample):
    source, reference = (lines[:60] for lines in sample)
    terse = translator.with_settings(translator.settings.assigned(["weights.words=-4"]))
    dev = DevSet(translator.parse([*source, ""]), list(zip([*reference, ""])))
    rounds = []
    options = TuningOptions(rounds=2, nbest=20, fixed=["unigram"], pull=5)
    best = tune(terse, [dev], options, rounds.append)

    assert best.bleu[0] > rounds[0].bleu[0] + 1
    assert best.length_ratio[0] > rounds[0].length_ratio[0]
    assert (best.weights["lm"], best.weights["unigram"]) == (1, translator.weights["unigram"])
    tuned = translator.with_settings(translator.settings.updated({"weights": best.weights}))
    texts = [result.text for result in tuned.translate(source)]
    assert BLEU.scorer().corpus_score(texts, [reference]).score == pytest.approx(best.bleu[0])


def test_the_command_is_repeatable_and_writes_a_job_file(ghmt, write, sample, tmp_path, translator):
    files = [
        write(f"{start}.{side}", lines[start : start + 15])
        for start in (0, 100)
        for side, lines in enumerate(sample)
    ]
    job = write("job.toml", ["# Mine.", "[settings]", "max_glosses = 6"])
    for output in (tmp_path / "new.toml", job):
        ghmt("tune", *files, "-o", output, "--rounds", 1, "--pull", 3, "--set", "weights.words=-4")
    new, updated = (tomllib.loads(p.read_text())["settings"] for p in (tmp_path / "new.toml", job))

    assert new["weights"] == updated["weights"]
    assert new["confidence"] == updated["confidence"]
    assert new["weights"]["words"] > -4
    assert new["weights"].keys() == translator.weights.keys()
    assert job.read_text().startswith("# Mine.\n[settings]\nmax_glosses = 6\n")
    assert resolve(job=tmp_path / "new.toml")[1].weights == new["weights"]


def test_mistakes_are_refused_before_any_work(ghmt, write, tmp_path, pack):
    source, reference = write("a.es", ["Hola."]), write("a.en", ["Hello."])
    for arguments, message in [
        ([source], "has no partner"),
        ([source, write("b.en", ["a", "b"])], "has 1 lines and .* has 2"),
        ([source, reference, "--fix", "word"], "did you mean 'words'"),
        ([source, reference, "--nbest", 1], "from 2 to 1,000"),
    ]:
        with pytest.raises(GhmtError, match=message):
            ghmt("tune", "-o", tmp_path / "weights.toml", *arguments)
    with pytest.raises(GhmtError, match="must be a new file or a job file"):
        ghmt("tune", "-o", reference, source, reference)
    assert reference.read_text() == "Hello.\n"


def test_confidence_is_fitted_to_the_references(ghmt, write, sample, tmp_path, translator):
    source = sample[0][:150]
    # References that agree with the long lines only, unlike any that the shipped model has seen.
    texts = [result.text for result in translator.translate(source)]
    middle = sorted(map(len, texts))[len(texts) // 2]
    reference = [text if len(text) > middle else "zzz" for text in texts]
    job = tmp_path / "fitted.toml"
    ghmt("tune", write("a.es", source), write("a.en", reference), "-o", job, "--only-confidence")

    settings = resolve(job=job)[1]
    assert not settings.weights
    quality = np.array([float(text != "zzz") for text in reference])
    before, after = (
        spearman(np.array([result.confidence for result in each.translate(source)]), quality)
        for each in (translator, translator.with_settings(settings))
    )
    assert after > max(0.6, before + 0.3)


def test_spearman_gives_ties_their_mean_rank():
    assert spearman(np.array([1, 2, 2, 9]), np.array([1, 2, 3, 4])) == pytest.approx(0.9**0.5)
    assert spearman(np.array([1, 1]), np.array([1, 2])) == 0
