"""The `lm` part from a user's own model, or from their own English text."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.lm import default_model, describe, lines_of, single_out_unknown
from ghmt_dist.pack.ngrams import estimate, write_kenlm
from ghmt_dist.pack.ngrams.arpa import read_arpa
from ghmt_dist.pack.ngrams.mixing import best_weight, mix
from ghmt_dist.pack.ngrams.probing import MAGIC
from ghmt_dist.pack.own_text import OWN
from ghmt_dist.tables import open_kenlm

_MOST_HELD_OUT = 5000
_PRUNED_FROM = 100_000  # sentences; in a smaller text even an n-gram seen once is worth having


def import_lm(into: Path, model: Path, cased: bool) -> None:
    binary = into / "model.bin"
    with model.open("rb") as file:
        is_binary = file.read(len(MAGIC)).startswith(MAGIC.partition(b" version")[0])
    if is_binary:
        shutil.copyfile(model, binary)
    else:
        write_kenlm(read_arpa(model), binary)
    try:
        loaded = open_kenlm(binary)
    except OSError as error:
        raise GhmtError(f"KenLM cannot load {model}: {error}") from error
    if "THE" in loaded and "the" not in loaded:
        raise GhmtError(f"{model} is in upper case; give a model in lower case or in true case")
    if "the" in loaded and ("The" in loaded or "I" in loaded) != cased:
        state = "has no capitals" if cased else "has capitals"
        raise GhmtError(f"{model} {state}; use --lm-case {'lower' if cased else 'true'}")
    describe(into, cased, normalised="<number>" in loaded or "<year>" in loaded)


def build_mixed_lm(
    into: Path, own: Path, text: Path, sphinx: Path, recipe: Mapping[str, Any]
) -> None:
    """The default model and one of the user's text, weighed by how they predict that text."""
    default = default_model(text, sphinx, recipe)
    lines = list(lines_of(own, OWN))
    prune = recipe["prune"] if len(lines) >= _PRUNED_FROM else ()
    # The end of the text, and not a sample of it: neighbouring sentences flatter a model.
    held = min(len(lines) // 5 + 1, _MOST_HELD_OUT)
    words = dict.fromkeys([*default.words, *(word for line in lines for word in line)])
    trial = estimate(lines[:-held], recipe["order"], prune, words)
    weight = best_weight(default, trial, lines[-held:])
    model = mix([default, estimate(lines, recipe["order"], prune, words)], [1 - weight, weight])
    single_out_unknown(model, recipe["unknown_words"])
    write_kenlm(model, into / "model.bin")
    describe(into, cased=False, normalised=True, own_text_weight=round(weight, 2))
