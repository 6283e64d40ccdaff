"""The layers that take the place of a model's own: 8-bit weights, and attention over a tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AttentionInterface, AutoModelForCausalLM
from transformers.pytorch_utils import Conv1D

from ghmt_dist.neural.runtime.kernels import attend, join_panels, rotate, rotated_bytes

_ATTENTION = "ghmt_tree"
_PANEL = 256
#: On a GPU, the most values of keys that are gathered at once.
_GATHERED = 1 << 28


def skeleton(config: Any) -> Any:
    """The model without its weights or its output layer. Only the library's own code is run."""
    if getattr(config, "activation_function", "") == "gelu_new":
        config.activation_function = "gelu"  # What that one approximates, and much quicker here.
    with torch.device("meta"):
        model = AutoModelForCausalLM.from_config(
            config, attn_implementation=_ATTENTION, trust_remote_code=False, dtype=torch.float32
        )
    return model.base_model.eval()


def linear_layers(body: nn.Module) -> Iterator[tuple[str, Any]]:
    return (each for each in body.named_modules() if isinstance(each[1], nn.Linear | Conv1D))


def rotated(rows: Tensor) -> Tensor:
    """`kernels.rotate`, on any device."""
    if rows.is_cuda:
        return rows @ rotated(torch.eye(rows.shape[1])).to(rows.device)
    return torch.from_numpy(rotate(rows.contiguous().numpy()))


def panels_of(levels: Tensor) -> Tensor:
    """[input, output] as [panel, input, column], which a product reads in the file's order."""
    padded = nn.functional.pad(levels, (0, -levels.shape[1] % _PANEL))
    return padded.view(len(levels), -1, _PANEL).transpose(0, 1)


class BytesLinear(nn.Module):
    """ONNX Runtime multiplies by the mapped weights, so a node's workers hold one copy."""

    def __init__(self, session: Any, panels: Tensor, scales: Tensor, bias: Tensor) -> None:
        super().__init__()
        self._session = session
        self._panels, self._scales, self._bias = panels.numpy(), scales.numpy(), bias.numpy()

    def forward(self, inputs: Tensor) -> Tensor:
        rows, scales = rotated_bytes(inputs.reshape(-1, inputs.shape[-1]).contiguous().numpy())
        [sums] = self._session.run(["product"], {"rows": rows, "weights": self._panels})
        outputs = join_panels(sums, scales, self._scales, self._bias)
        return torch.from_numpy(outputs).view(*inputs.shape[:-1], -1)


class FloatLinear(nn.Module):
    """The same weights as floats, with the rotation undone, for a GPU."""

    def __init__(self, panels: Tensor, scales: Tensor, bias: Tensor) -> None:
        super().__init__()
        weight = panels.transpose(0, 1).flatten(1)[:, : len(scales)] * scales
        self._weight = (rotated(torch.eye(len(weight), device=weight.device)) @ weight).T
        self._bias = bias

    def forward(self, inputs: Tensor) -> Tensor:
        return nn.functional.linear(inputs, self._weight, self._bias)


class BytesEmbedding(nn.Module):
    def __init__(self, levels: Tensor, scales: Tensor) -> None:
        super().__init__()
        self._levels, self._scales = levels, scales

    def forward(self, tokens: Tensor) -> Tensor:
        return self._levels[tokens] * self._scales[tokens]


class Shelf:
    """Rows that are added at the end, in room that is kept from one batch to the next."""

    def __init__(self) -> None:
        self.rows = torch.empty(0)

    def put(self, first: int, rows: Tensor) -> Tensor:
        end = first + len(rows)
        if end > len(self.rows):
            old, self.rows = self.rows, rows.new_empty((2 * end, *rows.shape[1:]))
            if first:
                self.rows[:first] = old[:first]
        self.rows[first:end] = rows
        return self.rows


@dataclass
class Step:
    """What attention needs to know of the tokens that are being read."""

    #: Each layer's keys and values, a row for each token that has been read.
    shelves: dict[nn.Module, tuple[Shelf, Shelf]]
    #: The row of the first new token.
    first: int
    #: For each new token, its own row and those of the tokens before it, then -1.
    seen: Tensor


def _tree_attention(
    layer: nn.Module, query: Tensor, key: Tensor, value: Tensor, _mask: Any, **given: Any
) -> tuple[Tensor, None]:
    step: Step = given["step"]
    scale = given.get("scaling") or query.shape[-1] ** -0.5
    shelves = step.shelves.setdefault(layer, (Shelf(), Shelf()))
    keys = shelves[0].put(step.first, key[0].transpose(0, 1))
    values = shelves[1].put(step.first, value[0].transpose(0, 1))
    queries = query[0].transpose(0, 1).contiguous()
    if query.is_cuda:
        return gathered_attention(queries, keys, values, step.seen, scale)[None], None
    mixed = attend(queries.numpy(), keys.numpy(), values.numpy(), step.seen.numpy(), scale)
    return torch.from_numpy(mixed)[None], None


def gathered_attention(
    queries: Tensor, keys: Tensor, values: Tensor, seen: Tensor, scale: float
) -> Tensor:
    """What `kernels.attend` does, in a few large operations."""
    most = max(1, _GATHERED // (seen.shape[1] * keys[0].numel()))
    parts = []
    for own, rows in zip(torch.split(queries, most), torch.split(seen, most), strict=True):
        own = torch.unflatten(own, 1, (keys.shape[1], -1))
        shares = scale * torch.einsum("thgc,tshc->thgs", own, keys[rows.clamp(0)])
        shares = shares.masked_fill(rows[:, None, None] < 0, -np.inf).softmax(-1)
        parts.append(torch.einsum("thgs,tshc->thgc", shares, values[rows.clamp(0)]).flatten(1, 2))
    return torch.cat(parts)


AttentionInterface.register(_ATTENTION, _tree_attention)
