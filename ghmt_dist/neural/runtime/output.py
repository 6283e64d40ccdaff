"""A model's output layer, at a twelfth of its cost.

A token's probability needs its own logit and the sum over the whole vocabulary. Tokenizers number
their tokens by frequency, roughly, so we add up the first ones and estimate the rest from a sample.
"""

from collections.abc import Callable
from math import exp, log, log1p

from torch import Tensor

from ghmt_dist.neural.runtime.layers import rotated

_COMMON = 2048
_STRIDE = 24
#: A sampled token stands for its neighbours only up to this share of the common tokens' sum.
#: One that is likelier is so for a reason of its own.
_TYPICAL = 0.02


def is_summed(tokens: Tensor) -> Tensor:
    return (tokens < _COMMON) | (tokens % _STRIDE == 0)


class Output:
    def __init__(self, tensors: dict[str, Tensor], sample: Callable[[Tensor], Tensor]) -> None:
        self._levels, self._scales = tensors["output.levels"], tensors["output.scales"]
        self._spreads, self._bias = tensors["output.spreads"], tensors["output.bias"]
        self._sample = sample

    def read(self, hidden: Tensor) -> tuple[Tensor, Tensor]:
        """For each state of the last layer, what `log10` needs of it."""
        hidden = hidden * self._spreads
        odds = self._sample(hidden)
        most = odds.amax(1, keepdim=True)
        odds.sub_(most).exp_()
        common, rare = odds[:, :_COMMON].sum(1, keepdim=True), odds[:, _COMMON:]
        total = common + rare.sum(1, keepdim=True)
        total += (_STRIDE - 1) * rare.clamp_(max=_TYPICAL * common).sum(1, keepdim=True)
        return rotated(hidden), (most + total.log())[:, 0]

    def log10(self, states: Tensor, log_totals: Tensor, tokens: Tensor) -> list[float]:
        """The log10 probability of each token after its state."""
        logits = (states * self._levels[tokens]).sum(1) * self._scales[tokens] + self._bias[tokens]
        # In Python: PyTorch rounds the last few values of an array otherwise than the rest.
        pairs = zip((logits - log_totals).tolist(), is_summed(tokens).tolist(), strict=True)
        return [(min(share, 0) if summed else _added(share)) / log(10) for share, summed in pairs]


def _added(share: float) -> float:
    """The log share of a token, from its log ratio to a sum that it is not part of."""
    return min(share, 0) - log1p(exp(-abs(share)))
