"""The neural network: from word types to each token's labels, head and relation."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ghmt_dist.jit import Floats, Integers
from ghmt_dist.parsing.mapped import layers
from ghmt_dist.parsing.mapped.arc_eager import parse_greedily
from ghmt_dist.parsing.mapped.hashing import choose_rows, hash_strings, look_up
from ghmt_dist.parsing.mapped.products import BytesProduct, FloatProduct, open_session
from ghmt_dist.parsing.mapped.scores import pack_runners_up

#: Rows take memory only once they are written, and an array that grows leaves holes in the heap.
_USUAL_TYPES = 70_000


class Prediction(NamedTuple):
    """One item a token, over several texts."""

    #: The classifiers' choices as one number, the first classifier's in the highest place.
    labels: list[int]
    runners_up: list[int]
    heads: list[int]
    actions: list[int]
    opens_sentence: list[int]


class Network:
    def __init__(self, folder: Path, classifiers: list[str], int8: bool) -> None:
        self._arrays: dict[str, Any] = {
            path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")
        }
        product = BytesProduct if int8 else FloatProduct
        session = open_session(folder / product.MODEL)
        self._encoder = [product(session, weights) for weights in self._arrays["encoder"]]
        self._classifiers = [product(session, self._arrays[name]) for name in classifiers]
        self._narrow = product(session, self._arrays["narrow"])
        self._features = product(session, self._arrays["features"])
        width = self._arrays["embedding_norm"].shape[1]
        self._types: Floats = np.empty((_USUAL_TYPES, width), np.float32)

    def embed(self, first: int, spellings: list[str], normed: list[int], spaced: list[int]) -> None:
        """Keep vectors for the word types numbered from `first`.

        Each type has five spellings: its form, norm, prefix, suffix and shape. The types listed
        in `normed` keep their norm, whatever the pipeline's table of norms says.
        """
        arrays, count = self._arrays, len(spaced)
        hashes = hash_strings(spellings).reshape(count, 5)
        forms, ids = hashes[:, 0].copy(), hashes[:, 1:].copy()
        ids[:, 0] = look_up(arrays["norms"], forms, hashes[:, 1].copy())
        ids[normed, 0] = hashes[normed, 1]
        rows = np.empty((count, 4 * ids.shape[1] + 2), np.int64)
        symbols = look_up(arrays["symbols"], ids.ravel(), ids.ravel()).reshape(ids.shape)
        choose_rows(symbols, arrays["hashed_tables"], rows)
        # The table opens with a row of zeros, then the rows for no trailing space and for one.
        rows[:, -2] = look_up(arrays["vector_rows"], forms, np.zeros_like(forms))
        rows[:, -1] = np.array(spaced) + 1
        if first + count > len(self._types):
            known = self._types[:first]
            self._types = np.empty((2 * (first + count), known.shape[1]), np.float32)
            self._types[:first] = known
        layers.embed(arrays["embedding"], rows, arrays["embedding_norm"], self._types[first:])

    def predict(self, types: list[int], text_lengths: list[int]) -> Prediction:
        arrays, lengths = self._arrays, np.array(text_lengths)
        vectors = self._encode(np.fromiter(types, np.int64, len(types)), lengths)
        scores = self._classifiers[0](vectors)
        labels = scores.argmax(axis=1)
        runners_up = pack_runners_up(scores, labels)
        for classifier in self._classifiers[1:]:
            scores = classifier(vectors)
            labels = labels * scores.shape[1] + scores.argmax(axis=1)
        features = self._features(self._narrow(vectors))
        tree = parse_greedily(features, lengths, arrays["lower"], arrays["upper"], arrays["moves"])
        return Prediction(*(column.tolist() for column in (labels, runners_up, *tree)))

    def _encode(self, types: Integers, lengths: Integers) -> Floats:
        """Each token's vector in context, then a 1, which takes in the next layer's bias."""
        arrays, depth = self._arrays, len(self._encoder)
        vectors, firsts = layers.lay_out(self._types, types, lengths, depth)
        for layer in range(depth):
            # The blank rows around a text count as words for as far as later layers see them.
            tiles, spread = layers.spread_tiles(vectors, firsts, lengths, depth - 1 - layer)
            products = self._encoder[layer](spread)
            bias, norm = arrays["encoder_bias"][layer], arrays["encoder_norm"][layer]
            layers.finish_tiles(products, tiles, bias, norm, vectors)
        return layers.gather(vectors, firsts, lengths)
