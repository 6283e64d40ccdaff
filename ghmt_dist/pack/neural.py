"""A neural model, kept as a pack of its own, so that it is checked and travels as packs do."""

import os
import re
from importlib.util import find_spec
from pathlib import Path

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import cache
from ghmt_dist.pack.folder import MANIFEST, NEURAL, Pack
from ghmt_dist.pack.part import Credit, Part

#: The name of the pack's one part.
MODEL = "model"
_VERSION = 1
_EXTRA = ("torch", "transformers", "tokenizers", "safetensors", "huggingface_hub")
#: Only these are fetched or read. None of them is code or a pickle.
_NEEDED = ("config.json", "tokenizer.json", "model*.safetensors")
_FILES = (*_NEEDED, "model.safetensors.index.json")
_HUB_NAME = re.compile(r"(\w[\w.-]*(?:/\w[\w.-]*)?)(?:@([\w./-]+))?", re.ASCII)


def check_extra() -> None:
    if missing := [name for name in _EXTRA if find_spec(name) is None]:
        raise GhmtError(
            f"neural_model needs {', '.join(missing)}, which this Python lacks;"
            " run `pip install '.[neural]'` in ghmt's checkout"
        )


def open_model(name: str, *, job: str = "", mend: bool = False) -> Pack:
    """The model that the setting `neural_model` names, fetched and converted if it is new."""
    check_extra()
    # Unlike pathlib's, these take any text: an unknown ~user, or a name too long for a file.
    folder = Path(os.path.expanduser(name))  # noqa: PTH111
    is_folder = os.path.isdir(folder)  # noqa: PTH112
    if is_folder and (folder / MANIFEST).is_file() and (folder / MODEL).is_dir():
        return cache.open_pack(NEURAL, folder, job=job)
    part = _from_folder(folder) if is_folder else _from_hub(name)
    if mend:
        cache.discard_if_damaged(cache.pack_folder(NEURAL, [part.key]))
    return cache.open_pack(NEURAL, cache.assembled(NEURAL, [part]), job=job)


def _from_folder(folder: Path) -> Part:
    inputs = {"files": _files_in(folder, str(folder))}
    credit = Credit(folder.resolve().name, "supplied by whoever named this model")
    return Part(MODEL, _VERSION, f"{__name__}:convert_files", inputs, (credit,))


def _from_hub(name: str) -> Part:
    found = _HUB_NAME.fullmatch(name)
    if found is None:
        raise GhmtError(
            f"neural_model is {name!r}, which is no folder here; give a folder, or a model's name"
            " on the Hugging Face hub, such as distilbert/distilgpt2"
        )
    inputs = {"name": found[1], "revision": found[2] or "main"}
    credit = Credit(name, "as its page on the Hugging Face hub says")
    return Part(MODEL, _VERSION, f"{__name__}:fetch", inputs, (credit,))


def _files_in(folder: Path, name: str) -> list[Path]:
    for pattern in _NEEDED:
        if not any(folder.glob(pattern)):
            raise GhmtError(
                f"the neural model {name} has no {pattern.replace('*', '')}; it needs config.json,"
                " tokenizer.json and weights as safetensors, which `save_pretrained` writes."
                " Pickled weights are never loaded"
            )
    return [path.absolute() for pattern in _FILES for path in sorted(folder.glob(pattern))]


def convert_files(into: Path, files: list[Path]) -> None:
    from ghmt_dist.neural.runtime.convert import convert

    convert(files[0].parent, into, str(files[0].parent))


def fetch(into: Path, name: str, revision: str) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import snapshot_download

    from ghmt_dist.neural.runtime.convert import convert

    try:
        folder = Path(snapshot_download(name, revision=revision, allow_patterns=list(_FILES)))
    except Exception as error:  # The hub's and its HTTP client's errors share no other base.
        cause = str(error).strip().partition("\n")[0]
        raise GhmtError(
            f"the neural model {name} is no folder here, and cannot be fetched: {cause}\n"
            "Check its name and the network, or bring it from another machine with"
            " `ghmt pack export --job FILE` and `ghmt pack import`."
        ) from error
    _files_in(folder, name)
    convert(folder, into, name)
