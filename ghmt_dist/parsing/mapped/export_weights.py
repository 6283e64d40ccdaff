"""A spaCy pipeline's weights, as the arrays that `network` maps."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.symbols import IDS

from ghmt_dist.parsing.mapped.arc_eager import CONTEXT, MOVES
from ghmt_dist.parsing.mapped.layers import WINOGRAD
from ghmt_dist.parsing.mapped.products import ZERO, BytesProduct, FloatProduct

#: spaCy numbers a few strings (`X`, `case`) instead of hashing them. Our tables hash them all.
_SYMBOL_HASHES: dict[int, int] = {number: hash_string(name) for name, number in IDS.items() if name}


def plain_hash(key: int) -> int:
    return _SYMBOL_HASHES.get(key, key)


def export_weights(nlp: Any, classifiers: dict[str, str], into: Path) -> None:
    """`classifiers` names the component behind each array of classifier weights."""
    arrays = _embedding(nlp) | _encoder(nlp) | _transitions(nlp.get_pipe("parser"))
    for name, component in classifiers.items():
        arrays[name] = _affine(*_layers(nlp.get_pipe(component), "softmax"))
    for name, array in arrays.items():
        kind = np.float32 if array.dtype.kind == "f" else array.dtype
        np.save(into / f"{name}.npy", np.ascontiguousarray(array, kind))
    write_products(into)


def _layers(component: Any, name: str) -> list[Any]:
    return [layer for layer in component.model.walk(order="dfs_pre") if layer.name == name]


def _affine(layer: Any) -> Any:
    return np.vstack([layer.get_param("W").T, layer.get_param("b")])


def _maxout(layer: Any) -> tuple[Any, Any]:
    """Weights as inputs by outputs, and the bias, with each piece's outputs together."""
    weights = layer.get_param("W").astype(np.float64).transpose(2, 1, 0)
    return weights.reshape(len(weights), -1), layer.get_param("b").T.ravel()


def _norms(nlp: Any) -> Any:
    layers = _layers(nlp.get_pipe("tok2vec"), "layernorm")
    return np.array([[layer.get_param("G"), layer.get_param("b")] for layer in layers])


def _hash_table(values: dict[int, int]) -> Any:
    return np.array(sorted({0: 0, **values}.items()), np.uint64).T


def _embedding(nlp: Any) -> dict[str, Any]:
    """The layer that mixes the embeddings is linear, so it is applied here, to their tables."""
    tok2vec = nlp.get_pipe("tok2vec")
    weights, bias = _maxout(_layers(tok2vec, "maxout")[0])
    blocks = weights.reshape(-1, tok2vec.model.get_dim("nO"), len(bias))
    hashed = _layers(tok2vec, "hashembed")
    *spelling, trailing_space, is_space = hashed

    def flag(layer: Any, value: int) -> Any:
        return layer.predict(np.array([value], np.uint64)) @ blocks[hashed.index(layer)]

    parts = [np.zeros((1, len(bias)))]
    parts += [bias + flag(trailing_space, value) + flag(is_space, 0) for value in (0, 1)]
    tables = []
    for layer, block in zip(spelling, blocks, strict=False):
        tables.append([layer.attrs["seed"], sum(map(len, parts)), layer.get_dim("nV")])
        parts.append(layer.get_param("E") @ block)
    vector_rows = {}
    for layer in _layers(tok2vec, "static_vectors"):
        first, vectors = sum(map(len, parts)), nlp.vocab.vectors
        vector_rows = {plain_hash(key): first + row for key, row in vectors.key2row.items()}
        parts.append(vectors.data @ (layer.get_param("W").T @ blocks[-1]))
    norms = {hash_string(form): norm for form, norm in BASE_NORMS.items()}
    norms |= {plain_hash(k): v for k, v in nlp.vocab.lookups.get_table("lexeme_norm", {}).items()}
    return {
        "embedding": np.vstack(parts),
        "embedding_norm": _norms(nlp)[0],
        "hashed_tables": np.array(tables, np.int64),
        "vector_rows": _hash_table(vector_rows),
        "norms": _hash_table({key: hash_string(norm) for key, norm in norms.items()}),
        "symbols": _hash_table({key: number for number, key in _SYMBOL_HASHES.items()}),
    }


def _encoder(nlp: Any) -> dict[str, Any]:
    layers = [_maxout(layer) for layer in _layers(nlp.get_pipe("tok2vec"), "maxout")[1:]]
    windows = np.array([weights.reshape(3, -1, len(bias)) for weights, bias in layers])
    return {
        "encoder": np.einsum("pw,lwio->lpio", WINOGRAD, windows),
        "encoder_bias": np.array([bias for _, bias in layers]),
        "encoder_norm": _norms(nlp)[1:],
    }


def _transitions(parser: Any) -> dict[str, Any]:
    narrow, upper = _layers(parser, "linear")
    (lower,) = _layers(parser, "precomputable_affine")
    features = lower.get_param("W").transpose(3, 0, 2, 1)
    absent = lower.get_param("pad")[0].transpose(0, 2, 1).reshape(CONTEXT, -1)
    scores = _affine(upper)
    scores[-1, list(parser.model.attrs["unseen_classes"])] = -1e9
    # Whole vector registers of scores are quicker to fill than a ragged last one.
    scores = np.pad(scores, ((0, 0), (0, -scores.shape[1] % 32)))
    return {
        "narrow": _affine(narrow),
        "features": features.reshape(len(features), -1),
        "lower": np.vstack([absent, lower.get_param("b").T.ravel()]),
        "upper": scores,
        "moves": np.array([MOVES.index(name[0]) for name in parser.move_names], np.int64),
    }


def write_products(into: Path) -> None:
    """A matrix product of each kind. The weights are an input, so ONNX Runtime keeps no copy."""
    types, names = onnx.TensorProto, ["rows", "weights", "product"]
    zero = onnx.helper.make_tensor("zero", types.UINT8, [], [ZERO])
    for model, operator, kinds, constants in (
        (FloatProduct.MODEL, "MatMul", [types.FLOAT] * 3, []),
        (BytesProduct.MODEL, "MatMulInteger", [types.UINT8, types.INT8, types.INT32], [zero]),
    ):
        *inputs, output = map(onnx.helper.make_tensor_value_info, names, kinds, [None] * 3)
        operands = [operand.name for operand in inputs] + [value.name for value in constants]
        node = onnx.helper.make_node(operator, operands, [output.name])
        graph = onnx.helper.make_graph([node], operator, inputs, [output], constants)
        opset = onnx.helper.make_opsetid("", 18)
        onnx.save(onnx.helper.make_model(graph, opset_imports=[opset], ir_version=9), into / model)
