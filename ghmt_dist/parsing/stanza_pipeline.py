"""Stanza's neural pipeline, with models from a folder or from Stanza's own hub."""

import hashlib
import os
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from ghmt_dist.errors import GhmtError
from ghmt_dist.parsing.parse import Parse

try:
    import stanza
    import torch
except ImportError as error:
    raise GhmtError(
        f"Stanza is not installed ({error}); add it with: pip install 'stanza>=1.15,<2'"
    ) from error

# Stanza adds the expander of multiword tokens for the languages that have one.
_PROCESSORS = "tokenize,pos,lemma,depparse"


class StanzaParser:
    def __init__(self, language: str, folder: Path | None) -> None:
        torch.set_num_threads(1)
        on_gpu = _is_given_a_gpu() and torch.cuda.is_available()
        cache = Path(os.environ.get("GHMT_CACHE") or user_cache_path("ghmt")).expanduser()
        (cache / "stanza").mkdir(parents=True, exist_ok=True)
        # A node's actors take turns, so that one downloads and only one holds a private copy.
        with FileLock(cache / "stanza" / "lock"):
            self._pipeline = _load(language, folder, "cuda" if on_gpu else "cpu")
            if not on_gpu:
                _share(_weights(self._pipeline), cache / "stanza")

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        with torch.inference_mode():
            documents = iter(self._pipeline.bulk_process([text for text in texts if text]))
        return [_columns(text, next(documents).sentences if text else []) for text in texts]


def loaded_files(language: str, folder: Path) -> set[Path]:
    """The files of a folder of models that the pipeline reads, word vectors included."""
    config = _load(language, folder, "cpu").config
    models = {Path(value) for name, value in config.items() if name.endswith("_path")}
    return {folder / "resources.json", *models}


def _is_given_a_gpu() -> bool:
    """A Ray worker that was given none still inherits its node's CUDA_VISIBLE_DEVICES."""
    ray = sys.modules.get("ray")
    if ray and ray.is_initialized() and ray.get_runtime_context().worker.mode == ray.WORKER_MODE:
        return bool(ray.get_gpu_ids())
    return bool(os.environ.get("CUDA_VISIBLE_DEVICES"))


def _load(language: str, folder: Path | None, device: str) -> Any:
    source: dict[str, Any] = {"download_method": stanza.DownloadMethod.REUSE_RESOURCES}
    if folder is not None:
        source = {"download_method": None, "dir": str(folder)}
    try:
        return stanza.Pipeline(
            language, processors=_PROCESSORS, device=device, logging_level="ERROR", **source
        )
    except Exception as error:  # Stanza's errors share no other base.
        raise GhmtError(
            f"cannot load Stanza's models for {language!r} from {folder or 'its hub'}: {error}\n"
            f"Fetch them with stanza.download({language!r}, model_dir=FOLDER) on a machine that is "
            "online, and give --parser stanza:FOLDER"
        ) from error


def _weights(pipeline: Any) -> list[Any]:
    tensors = []
    for processor in pipeline.loaded_processors:
        model = getattr(processor.trainer, "model", None)
        if model is not None:
            tensors += model.parameters()
        if processor.pretrain is not None:
            tensors.append(processor.pretrain.emb)
    return tensors


def _share(tensors: list[Any], folder: Path) -> None:
    """Swap the weights for a mapped copy. Stanza saves in a format that cannot be mapped."""
    by_memory = defaultdict(list)
    for tensor in tensors:
        by_memory[tensor.data_ptr(), tensor.shape].append(tensor)
    distinct = [same[0].detach().contiguous() for same in by_memory.values()]
    digest = hashlib.sha256()
    for tensor in distinct:
        digest.update(str(tensor.shape).encode())
        digest.update(tensor.numpy().ravel())
    path = folder / f"{digest.hexdigest()[:16]}.pt"
    if not path.exists():
        torch.save(distinct, path.with_suffix(".draft"))
        path.with_suffix(".draft").replace(path)
    for same, mapped in zip(by_memory.values(), torch.load(path, mmap=True), strict=True):
        for tensor in same:
            tensor.data = mapped


def _columns(text: str, sentences: list[Any]) -> Parse:
    parse = Parse(text)
    for sentence in sentences:
        first = len(parse.forms)
        for token in sentence.tokens:
            for word in token.words:
                # Stanza writes <UNK> for a very long token.
                written = text[token.start_char : token.end_char]
                form = word.text if len(token.words) > 1 else written
                parse.forms.append(form)
                parse.starts.append(token.start_char)
                parse.lemmas.append(word.lemma if word.lemma and word.text == form else form)
                parse.tags.append(word.upos or "X")
                parse.features.append(word.feats or "")
                parse.heads.append(first + word.head - 1 if word.head else -1)
                parse.relations.append((word.deprel or "dep").lower() if word.head else "root")
    return parse
