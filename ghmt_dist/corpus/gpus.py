"""Holding a job to `--gpus`: a GPU that is asked for is used."""

import socket
import sys

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import Pack

# Ray counts resources in these steps.
_SMALLEST_SHARE = 0.0001


def check_request(gpus: float, parser: str, pack: Pack) -> None:
    """What the driver can tell, before it waits for a node with a GPU."""
    if gpus and not _SMALLEST_SHARE <= gpus <= 1:
        raise GhmtError(
            f"--gpus is {gpus:g}; a worker uses one GPU, so give 1, or a share of one such as 0.25"
        )
    kind = parser.partition(":")[0]
    packed = kind not in ("spacy", "conllu") and (pack.root / "parser" / "stanza").is_dir()
    if gpus and kind != "stanza" and not packed:
        raise GhmtError(
            f"--gpus asks for a GPU, which the parser {parser!r} does not use;"
            " leave --gpus out, or give --parser stanza"
        )


def check_use() -> None:
    """In a worker that was given a GPU, once its parser is loaded."""
    torch = sys.modules["torch"]
    if not torch.cuda.is_initialized():
        cause = "cannot reach it; check the driver" if torch.version.cuda else "has no CUDA"
        raise GhmtError(
            f"--gpus asks for a GPU, but PyTorch {torch.__version__} on {socket.gethostname()}"
            f" {cause}. Install a PyTorch built for this machine's CUDA, or leave --gpus out"
        )
