"""Turning a published model into the files that `Network` maps, and checking the result."""

import shutil
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoModelForCausalLM
from transformers.pytorch_utils import Conv1D
from transformers.utils import logging

from ghmt_dist.errors import GhmtError
from ghmt_dist.neural.runtime.kernels import ROTATION_GAIN
from ghmt_dist.neural.runtime.layers import linear_layers, panels_of, rotated
from ghmt_dist.neural.runtime.network import WEIGHTS, Network
from ghmt_dist.neural.runtime.output import is_summed
from ghmt_dist.neural.runtime.prefixes import Prefixes
from ghmt_dist.parsing.mapped.export_weights import write_products
from ghmt_dist.parsing.mapped.products import quantise_weights

_PROBE = (
    "The committee met on Tuesday, and asked the city to repair the old bridge before winter."
    " Nobody knows yet what it will cost, but the mayor says that the work can begin in May."
)
#: In log10 units a token, on average. The models that we have tried stay under half of it.
_MOST_ERROR = 0.3


@torch.inference_mode()
def convert(source: Path, into: Path, name: str) -> None:
    """`source` is a folder in the hub's layout, and `name` is what the user called it."""
    logging.disable_progress_bar()
    loader: Any = AutoModelForCausalLM
    try:
        model, report = loader.from_pretrained(
            source,
            dtype=torch.float32,
            use_safetensors=True,
            trust_remote_code=False,
            local_files_only=True,
            output_loading_info=True,
        )
        if report["missing_keys"]:
            raise ValueError(f"its weights lack {min(report['missing_keys'])}")
        for file in ("config.json", "tokenizer.json"):
            shutil.copyfile(source / file, into / file)
        write_products(into)
        save_file(_tensors(model), into / WEIGHTS)
        _check(model, into)
    except Exception as error:  # The libraries' errors share no other base.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise GhmtError(
            f"cannot use {name} as the neural model: {cause}; give a causal model of a kind such"
            " as GPT-2, Pythia or Llama, that needs no code of its own"
        ) from error


def _tensors(model: Any) -> dict[str, Tensor]:
    body, embedding = model.base_model, model.get_input_embeddings().weight
    tensors = {
        f"body.{name}": tensor
        for name, tensor in [*body.named_parameters(), *body.named_buffers()]
        if tensor is not embedding
    }
    for name, layer in linear_layers(body):
        del tensors[f"body.{name}.weight"]
        weight = layer.weight.T if isinstance(layer, Conv1D) else layer.weight
        tensors |= _linear_tensors(f"body.{name}", *_quantised(weight), _bias(layer, len(weight)))
    scales = embedding.abs().amax(1, keepdim=True) / 127 + 1e-12
    tensors |= {"input.levels": (embedding / scales).round().to(torch.int8), "input.scales": scales}
    tensors |= _output_tensors(model.get_output_embeddings())
    return {name: tensor.contiguous().clone() for name, tensor in tensors.items()}


def _output_tensors(layer: Any) -> dict[str, Tensor]:
    # What all tokens share changes no probability. The channels where they differ least have the
    # largest inputs, so each channel's spread moves from the weights to the input.
    # NumPy adds in the same order on any machine, so the files come out the same.
    weight = layer.weight.detach().numpy()
    spreads = torch.from_numpy(weight.std(0)) + 1e-12
    levels, scales = _quantised(torch.from_numpy(weight - weight.mean(0)) / spreads)
    bias = _bias(layer, len(weight))
    summed = is_summed(torch.arange(len(weight)))
    return {
        "output.spreads": spreads,
        "output.levels": levels.T,
        "output.scales": scales,
        "output.bias": bias,
        **_linear_tensors("sample", levels[:, summed], scales[summed], bias[summed]),
    }


def _linear_tensors(name: str, levels: Tensor, scales: Tensor, bias: Tensor) -> dict[str, Tensor]:
    return {
        f"{name}.panels": panels_of(levels.contiguous()),
        f"{name}.scales": scales,
        f"{name}.bias": bias,
    }


def _bias(layer: Any, outputs: int) -> Tensor:
    return torch.zeros(outputs) if layer.bias is None else layer.bias


def _quantised(weight: Tensor) -> tuple[Tensor, Tensor]:
    """From [output, input] to levels [input, output] and scales [output], for rotated inputs."""
    levels, scales = quantise_weights(rotated(weight.detach()).numpy().T / ROTATION_GAIN**2)
    return torch.from_numpy(levels), torch.from_numpy(scales[0])


def _check(model: Any, folder: Path) -> None:
    """Our layers assume plain causal attention. Only a comparison shows that a model has it."""
    prefixes = Prefixes(Network(folder, "cpu"))
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    if tokenizer.get_vocab_size() > model.config.vocab_size:
        raise ValueError("its tokenizer has more tokens than its weights")
    tokens = tokenizer.encode(_PROBE, add_special_tokens=False).ids
    found = prefixes.extend(prefixes.root, tokens)
    prefixes.compute()
    ours = torch.tensor([prefix.log10 for prefix in found]).diff()
    logits = model(torch.tensor([[prefixes.root.token, *tokens[:-1]]])).logits[0]
    theirs = logits.log_softmax(1)[range(len(tokens)), tokens] / torch.tensor(10.0).log()
    if not (error := float((ours - theirs).abs().mean())) < _MOST_ERROR:
        raise ValueError(f"run our way, its log10 probabilities are off by {error:.2f} a token")
