import json
import random
import shutil
from math import log
from pathlib import Path

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModelForCausalLM

from ghmt_dist.errors import GhmtError
from ghmt_dist.neural.contests import Contest, Rival
from ghmt_dist.neural.runtime import kernels, layers
from ghmt_dist.neural.runtime.convert import convert
from ghmt_dist.neural.runtime.network import WEIGHTS, Network
from ghmt_dist.neural.runtime.prefixes import Prefixes
from ghmt_dist.pack.neural import MODEL, open_model
from ghmt_dist.shipped import JOBS
from ghmt_dist.translator import scorer_of

ENGLISH = (JOBS / "sample" / "sample.en").read_text("utf-8").splitlines()[:30]


@pytest.fixture(scope="module")
def judge(small):
    return scorer_of(open_model(small))


def mean_error(published, converted):
    """Of our log10 probabilities against the library's, for a token."""
    model = AutoModelForCausalLM.from_pretrained(published, dtype=torch.float32)
    tokens = Tokenizer.from_file(f"{published}/tokenizer.json").encode(" ".join(ENGLISH)).ids[:120]
    prefixes = Prefixes(Network(converted, "cpu"))
    found = prefixes.extend(prefixes.root, tokens)
    prefixes.compute()
    with torch.no_grad():
        logits = model(torch.tensor([[prefixes.root.token, *tokens[:-1]]])).logits[0]
    wanted = logits.log_softmax(1)[range(len(tokens)), tokens].numpy() / log(10)
    return np.abs(np.diff([prefix.log10 for prefix in found]) - wanted).mean()


def test_the_converted_model_agrees_with_the_published_one(small, small_folder):
    assert mean_error(small_folder, open_model(small).root / MODEL) < 0.15


def random_model(folder, small_folder, kind, **sizes):
    sizes |= {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
    ends = {"bos_token_id": 0, "eos_token_id": 0, "initializer_range": 0.2}
    torch.manual_seed(1)
    config = AutoConfig.for_model(kind, vocab_size=50304, **ends, **sizes)
    AutoModelForCausalLM.from_config(config).save_pretrained(folder / "published")
    shutil.copy(f"{small_folder}/tokenizer.json", folder / "published")
    (folder / "ours").mkdir()
    return folder / "published", folder / "ours"


@pytest.mark.parametrize(
    ("kind", "sizes"),
    [("gpt2", {}), ("llama", {"intermediate_size": 48, "num_key_value_heads": 2})],
)
def test_other_architectures_agree_too(tmp_path, small_folder, kind, sizes):
    published, ours = random_model(tmp_path, small_folder, kind, **sizes)
    convert(published, ours, kind)
    assert mean_error(published, ours) < 0.05


def test_a_model_that_our_attention_would_misread_is_refused(tmp_path, small_folder):
    sizes = {"intermediate_size": 48, "num_key_value_heads": 2, "sliding_window": 2}
    with pytest.raises(GhmtError, match=r"cannot use it as the neural model: .* off by"):
        convert(*random_model(tmp_path, small_folder, "mistral", **sizes), "it")


def test_a_models_own_code_is_never_run(tmp_path, small_folder):
    folder = shutil.copytree(small_folder, tmp_path / "model")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    code = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": code}))
    with pytest.raises(GhmtError, match="needs no code of its own"):
        convert(folder, tmp_path, "it")
    assert not (tmp_path / "ran").exists()


def random_contests():
    generator = random.Random(1)
    vocabulary = " ".join(ENGLISH).split()
    for line in ENGLISH:
        words = line.split()
        places = [generator.randrange(len(words)) for _ in range(5)]
        rivals = [
            Rival(at, at + generator.randrange(2), generator.sample(vocabulary, at % 3), 0.0)
            for at in places
        ]
        yield Contest(generator.sample(vocabulary, len(words) % 3), words, rivals, 1.0)


def test_a_verdict_is_the_same_to_the_bit_in_any_batch(judge):
    contests = list(random_contests())
    together = judge.score(contests)
    assert together == [judge.score([contest])[0] for contest in contests]
    assert together == judge.score(contests[::-1])[::-1]


def test_a_gain_is_the_difference_of_the_two_texts(judge):
    edited = Contest([], ["She", "drank", "a", "cup"], [Rival(3, 4, ["glass"], 0.0)], 1.0)
    first, second = judge.score([edited, Contest([], ["She", "drank", "a", "glass"], [], 1.0)])
    assert first.gains == [pytest.approx(second.log10 - first.log10)]


def test_a_prefix_is_read_once_and_a_hopeless_rival_not_at_all(judge, monkeypatch):
    read, original = [], Network.read
    monkeypatch.setattr(Network, "read", lambda *a: (read.extend(a[1]), original(*a)))
    rivals = [Rival(3, 4, ["dog"], 0.0), Rival(1, 2, ["bought"], -50.0)]
    verdicts = judge.score([Contest([], ["We", "saw", "the", "cat"], rivals, 1.0)] * 3)
    assert len(read) == len(["start", ".", "We", "saw", "the"])
    assert [gain is None for gain in verdicts[0].gains] == [False, True]


def test_a_text_past_the_models_window_keeps_its_early_rivals(judge):
    rivals = [Rival(1, 2, ["dog"], 0.0), Rival(2999, 3000, ["dog"], 0.0)]
    [verdict] = judge.score([Contest([], ["the", "cat"] * 1500, rivals, 1.0)])
    assert [gain is None for gain in verdict.gains] == [False, True]


def test_the_weights_are_mapped_and_not_copied(small):
    folder = open_model(small).root / MODEL
    network = Network(folder, "cpu")
    maps = [line.split() for line in Path("/proc/self/maps").read_text().splitlines()]
    ranges = [[int(x, 16) for x in m[0].split("-")] for m in maps if m[-1].endswith(WEIGHTS)]
    linear = [each for each in network._body.modules() if isinstance(each, layers.BytesLinear)]
    assert linear
    for layer in linear:
        assert layer._panels.dtype == np.int8
        assert any(start <= layer._panels.ctypes.data < end for start, end in ranges)


def test_the_layers_for_a_gpu_compute_what_those_for_a_cpu_do(small):
    torch.manual_seed(1)
    queries, keys, values = torch.randn(3, 4, 8), torch.randn(5, 2, 8), torch.randn(5, 2, 8)
    seen = torch.tensor([[2, 1, 0], [3, 0, -1], [4, -1, -1]])
    wanted = kernels.attend(queries.numpy(), keys.numpy(), values.numpy(), seen.numpy(), 0.3)
    assert np.allclose(
        layers.gathered_attention(queries, keys, values, seen, 0.3), wanted, atol=1e-5
    )

    network = Network(open_model(small).root / MODEL, "cpu")
    name = "body.layers.0.attention.query_key_value"
    parts = [network._tensors[f"{name}.{part}"] for part in ("panels", "scales", "bias")]
    rows = torch.randn(6, 128)
    floats = layers.FloatLinear(*parts)(rows)
    assert (network._linear(name)(rows) - floats).std() < 0.02 * (floats - parts[2]).std()
