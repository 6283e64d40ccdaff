"""A converted model, which reads tokens that each continue some earlier token."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import AutoConfig

from ghmt_dist.jit import Integers
from ghmt_dist.neural.runtime import layers
from ghmt_dist.neural.runtime.layers import Shelf, Step
from ghmt_dist.neural.runtime.output import Output
from ghmt_dist.parsing.mapped.products import BytesProduct, open_session

WEIGHTS = "weights.safetensors"
#: On a CPU, more tokens at once would only overflow its cache.
_CPU_TOKENS = 288


class Network:
    def __init__(self, folder: Path, device: str) -> None:
        self._device = device
        self._tensors = tensors = load_file(folder / WEIGHTS, device)
        self._session = open_session(folder / BytesProduct.MODEL)
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        self._body = body = layers.skeleton(config)
        for name, _ in list(layers.linear_layers(body)):
            body.set_submodule(name, self._linear(f"body.{name}"))
        body.set_input_embeddings(
            layers.BytesEmbedding(tensors["input.levels"], tensors["input.scales"])
        )
        for name, _ in [*body.named_parameters(), *body.named_buffers()]:
            owner, _, attribute = name.rpartition(".")
            weight = nn.Parameter(tensors[f"body.{name}"], requires_grad=False)
            setattr(body.get_submodule(owner), attribute, weight)
        self._output = Output(tensors, self._linear("sample"))
        #: The token that a text starts after, and the most tokens that the model can see.
        self.start: int = (
            config.eos_token_id if config.bos_token_id is None else config.bos_token_id
        )
        self.window: int = config.max_position_embeddings
        self._shelves: dict[nn.Module, tuple[Shelf, Shelf]] = {}
        self._states, self._totals = Shelf(), Shelf()

    def read(self, tokens: list[int], parents: list[int]) -> None:
        """Read the last tokens. `parents` has the row that each row so far continues, or -1."""
        first = len(parents) - len(tokens)
        most = _CPU_TOKENS if self._device == "cpu" else len(tokens)
        links = np.array([*parents, -1])
        with _inference():
            for part in np.array_split(np.arange(len(tokens)), -(-len(tokens) // most)):
                self._read(tokens[part[0] : part[-1] + 1], _ancestors(first + part, links))

    def log10(self, rows: list[int], tokens: list[int]) -> list[float]:
        """The log10 probability of each token after the row at the same place."""
        with _inference():
            after = self._tensor(rows)
            states, totals = self._states.rows[after], self._totals.rows[after]
            return self._output.log10(states, totals, self._tensor(tokens))

    def _read(self, tokens: list[int], seen: Integers) -> None:
        step = Step(self._shelves, int(seen[0, 0]), self._tensor(seen))
        hidden = self._body(
            input_ids=self._tensor(tokens)[None],
            position_ids=(step.seen >= 0).sum(1)[None] - 1,
            use_cache=False,
            step=step,
        ).last_hidden_state[0]
        states, totals = self._output.read(hidden)
        self._states.put(step.first, states)
        self._totals.put(step.first, totals)

    def _tensor(self, numbers: list[int] | Integers) -> Tensor:
        return torch.as_tensor(numbers, device=self._device)

    def _linear(self, name: str) -> nn.Module:
        parts = [self._tensors[f"{name}.{part}"] for part in ("panels", "scales", "bias")]
        if self._device == "cpu":
            return layers.BytesLinear(self._session, *parts)
        return layers.FloatLinear(*parts)


@contextmanager
def _inference() -> Iterator[None]:
    """In one thread: the order of a sum, and so its rounding, could depend on how many share it."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.set_num_threads(threads)


def _ancestors(rows: Integers, parents: Integers) -> Integers:
    """Each row, its parent, and so on, then -1. The last of `parents` is -1, the parent of -1."""
    columns = [rows]
    while (rows := parents[rows]).max() >= 0:
        columns.append(rows)
    return np.stack(columns, 1)
