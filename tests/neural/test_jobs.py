"""On a real Ray cluster, whose one node has a cache of its own and a GPU only in name."""

import json
import os
import tempfile
from pathlib import Path

import pytest
import ray
import torch
from ray.cluster_utils import Cluster

from ghmt_dist import GhmtError, Settings, translate_corpus
from ghmt_dist.cli import app
from ghmt_dist.corpus import scorers
from ghmt_dist.corpus.cluster import loopback_only, ray_session
from ghmt_dist.corpus.pool import Pool
from ghmt_dist.experiments.profile import profile_run
from ghmt_dist.pack.neural import open_model


@pytest.fixture(scope="module")
def node_cache(pack):
    # Not under pytest's folder, which is too deep for the names of Ray's sockets.
    with tempfile.TemporaryDirectory() as folder, loopback_only():
        os.environ["RAY_TMPDIR"] = folder
        head = {"num_cpus": 0, "num_gpus": 0, "include_dashboard": False}
        cluster = Cluster(initialize_head=True, head_node_args=head, shutdown_at_exit=False)
        try:
            variables = {"GHMT_CACHE": f"{folder}/cache", "HF_HUB_OFFLINE": "1"}
            cluster.add_node(num_cpus=2, num_gpus=1, env_vars=variables)
            with ray_session(cluster.address):
                yield Path(folder, "cache")
        finally:
            cluster.shutdown()


@pytest.fixture(scope="module")
def lines(sample):
    return sample[:24]


@pytest.fixture
def run_job(node_cache, small, lines, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(lines), "utf-8")

    def run(model=small, **options):
        settings = Settings(neural_model=model)
        return translate_corpus(
            tmp_path / "in.txt", tmp_path / "run", "es", settings, shard_rows=5, **options
        )

    return run


def test_a_node_receives_the_model_and_the_run_knows_its_content(
    run_job, node_cache, neural, small, lines
):
    run, model = run_job(workers=1), open_model(small)
    assert list(run.lines()) == [result.text for result in neural().translate(lines)]
    assert (node_cache / "received" / model.fingerprint).is_dir()
    assert profile_run(run).stage_seconds["neural"] > 0
    assert run.manifest.neural_fingerprint == model.fingerprint
    assert run_job(str(model.root)).manifest.fingerprint == run.manifest.fingerprint
    with pytest.raises(GhmtError, match="the neural model has changed"):
        run_job("")


def test_workers_feed_a_scoring_actor_that_is_restarted_if_it_dies(
    node_cache, neural, small, lines, monkeypatch
):
    monkeypatch.setattr(scorers, "DEVICE", "cpu")

    def translate(worker, line):
        import sys

        return worker.translator.translate([line])[0].text, "torch" in sys.modules

    wanted = {line: (neural().translate([line])[0].text, False) for line in lines}
    with Pool("es", Settings(neural_model=small), workers=2, gpus=1) as pool:
        assert dict(pool.map(translate, lines)) == wanted
        assert not ray.available_resources().get("GPU")
        ray.kill(pool._plan.remote_scorer.actors[0], no_restart=False)
        assert dict(pool.map(translate, lines)) == wanted


@pytest.mark.skipif(torch.cuda.is_available(), reason="this machine has a GPU")
def test_a_gpu_that_cannot_be_used_is_an_error(run_job):
    with pytest.raises(GhmtError, match="--gpus asks for a GPU, but PyTorch"):
        run_job(gpus=1, workers=1)
    with pytest.raises(GhmtError, match="number of GPUs that run the neural model"):
        run_job(gpus=1.5)


def test_an_ablation_compares_arms_with_and_without_it(node_cache, small, lines, tmp_path):
    for name in ("a.es", "a.en"):
        (tmp_path / name).write_text("\n".join(lines) + "\n", "utf-8")
    (tmp_path / "job.toml").write_text(
        "workers = 1\n[tests]\na = ['a.es', 'a.en']\n"
        f"[arms.plain]\n[arms.neural]\nneural_model = '{small}'\n"
    )
    app(["ablate", f"{tmp_path}/job.toml", "-o", f"{tmp_path}/out"], standalone_mode=False)
    plain, neural = json.loads((tmp_path / "out/ablation.json").read_text())["trials"]["a"][
        "entries"
    ]
    assert plain["costs"]["cpu_neural"] == 0 < neural["costs"]["cpu_neural"]
    assert f"neural:{open_model(small).fingerprint[:8]}" in neural["signature"]
