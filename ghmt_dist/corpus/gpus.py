"""Holding a job to `--gpus`: a GPU that is asked for is used."""

import socket
import sys

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import Pack
from ghmt_dist.pack.neural import check_extra
from ghmt_dist.settings import Settings

# Ray counts resources in these steps.
_SMALLEST_SHARE = 0.0001
_MOST_SCORERS = 1000


def parses_on_gpu(parser: str, pack: Pack) -> bool:
    kind = parser.partition(":")[0]
    packed = kind not in ("spacy", "conllu") and (pack.root / "parser" / "stanza").is_dir()
    return kind == "stanza" or packed


def check_request(gpus: float, settings: Settings, pack: Pack | None) -> None:
    """What the driver can tell, before it waits for a node with a GPU."""
    if not gpus:
        return
    is_share = _SMALLEST_SHARE <= gpus <= 1
    if settings.neural_model and not (pack and parses_on_gpu(settings.parser, pack)):
        if not is_share and not (1 < gpus <= _MOST_SCORERS and gpus == int(gpus)):
            raise GhmtError(
                f"--gpus is {gpus:g}; give the number of GPUs that run the neural model, up to"
                f" {_MOST_SCORERS}, or a share of one such as 0.25"
            )
    elif pack is None:
        raise GhmtError("--gpus needs one language; name it with --from")
    elif not is_share:
        raise GhmtError(
            f"--gpus is {gpus:g}; a worker uses one GPU, so give 1, or a share of one such as 0.25"
        )
    elif not parses_on_gpu(settings.parser, pack):
        raise GhmtError(
            f"--gpus asks for a GPU, which the parser {settings.parser!r} does not use;"
            " leave --gpus out, or give --parser stanza or a neural_model"
        )


def check_found(gpus: float, found: float) -> None:
    """On a private Ray, which no node will join."""
    if gpus > found:
        asked = "a GPU" if gpus <= 1 else f"{gpus:g} GPUs"
        raise GhmtError(
            f"--gpus asks for {asked}, and Ray finds {int(found) or 'none'} on this machine"
        )


def check_use() -> None:
    """In a worker that was given a GPU, once its parser is loaded."""
    if not sys.modules["torch"].cuda.is_initialized():
        raise _no_cuda()


def check_reach() -> None:
    """In a process that was given a GPU, before it loads a neural model."""
    check_extra()
    import torch

    if not torch.cuda.is_available():
        raise _no_cuda()


def _no_cuda() -> GhmtError:
    torch = sys.modules["torch"]
    cause = "cannot reach it; check the driver" if torch.version.cuda else "has no CUDA"
    return GhmtError(
        f"--gpus asks for a GPU, but PyTorch {torch.__version__} on {socket.gethostname()}"
        f" {cause}. Install a PyTorch built for this machine's CUDA, or leave --gpus out"
    )
