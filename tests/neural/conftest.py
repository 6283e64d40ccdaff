"""These tests run Pythia-14M, a real model that is fetched once. The shipped job has its own."""

import os

import pytest

from ghmt_dist.pack.neural import open_model

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
pytest.importorskip("transformers")


@pytest.fixture(scope="session")
def small():
    name = "EleutherAI/pythia-14m@cf967c0a9a04383db6f7b1108d86b2962634b4ac"
    open_model(name)
    return name


@pytest.fixture(scope="session")
def small_folder(small):
    """The same model, as it is published."""
    from huggingface_hub import snapshot_download

    name, _, revision = small.partition("@")
    files = ["config.json", "tokenizer.json", "model.safetensors"]
    return snapshot_download(name, revision=revision, allow_patterns=files)


@pytest.fixture(scope="session")
def neural(translator_for, small):
    return lambda **changes: translator_for("es", neural_model=small, **changes)
