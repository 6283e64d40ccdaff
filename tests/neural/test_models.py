"""Naming a model, and bringing it to a machine."""

import os
import shutil
import subprocess
import sys

import pytest

from ghmt_dist import GhmtError, Translator
from ghmt_dist.cli import app
from ghmt_dist.cli.options import resolve
from ghmt_dist.pack.neural import open_model


def test_the_default_loads_none_of_the_extra(pack):
    code = (
        "import sys, ghmt_dist.corpus.job; from ghmt_dist import Translator;"
        "Translator().translate(['Hola.']);"
        "print(*{'torch', 'transformers', 'tokenizers', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-P", "-c", code]) == b"\n"


def test_a_missing_extra_is_named(small, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(GhmtError, match=r"needs transformers.*pip install '\.\[neural\]'"):
        Translator("es", neural_model=small)


def test_a_path_that_is_not_there_is_not_sought_on_the_hub(tmp_path):
    with pytest.raises(GhmtError, match="no folder here; give a folder"):
        open_model(str(tmp_path / "nowhere"))


def test_pickled_weights_are_refused(tmp_path, small_folder):
    folder = shutil.copytree(small_folder, tmp_path / "model")
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(GhmtError, match=r"has no model\.safetensors.*never loaded"):
        open_model(str(folder))


def test_a_model_counts_by_its_content(small, small_folder, tmp_path):
    fingerprint = open_model(small).fingerprint
    assert open_model(str(shutil.copytree(small_folder, tmp_path / "a"))).fingerprint == fingerprint
    assert open_model(str(open_model(small).root)).fingerprint == fingerprint


def test_a_job_file_names_a_folder_beside_it(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "job.toml").write_text("[settings]\nneural_model = 'model'")
    assert resolve(job=tmp_path / "job.toml")[1].neural_model == str(tmp_path / "model")


def test_an_exported_model_serves_a_machine_with_no_hub(small, neural, tmp_path, monkeypatch):
    lines = ["El perro duerme en la casa grande."]
    wanted = neural().translate(lines)[0].stats.score
    archive = str(tmp_path / "pack.tar")
    app(["pack", "export", archive, "--set", f"neural_model={small}"], standalone_mode=False)
    for name in ("GHMT_CACHE", "HF_HUB_CACHE"):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(GhmtError, match=r"(?s)cannot be fetched.*ghmt pack import"):
        open_model(small)
    app(["pack", "import", archive], standalone_mode=False)
    assert Translator("es", neural_model=small).translate(lines)[0].stats.score == wanted

    model = open_model(small).root / "model"
    os.truncate(model / "weights.safetensors", 1000)
    with pytest.raises(GhmtError, match=r"damaged.*pack build --set neural_model"):
        open_model(small)
