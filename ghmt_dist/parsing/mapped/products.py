"""Matrix products in which no row's result depends on the other rows, as it would in BLAS."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ghmt_dist.jit import Floats, kernel

#: The byte that stands for zero.
ZERO = 128


class FloatProduct:
    """Multiplies rows by a matrix, or a stack of rows by a stack of matrices."""

    MODEL = "float.onnx"

    def __init__(self, session: Any, weights: NDArray[Any]) -> None:
        self._session = session
        self._weights: Any = weights

    def __call__(self, rows: Floats) -> Floats:
        if rows.shape[-2] == 1:  # A lone row would take a routine that rounds differently.
            return self(rows.repeat(2, axis=-2))[..., :1, :].copy()
        product: Floats = self._run(rows)
        return product

    def _run(self, rows: Any) -> Any:
        return self._session.run(["product"], {"rows": rows, "weights": self._weights})[0]


class BytesProduct(FloatProduct):
    """The same in 8-bit integers, with a scale for each row and for each column of weights."""

    MODEL = "int8.onnx"

    def __init__(self, session: Any, weights: Floats) -> None:
        levels, scales = quantise_weights(weights)
        super().__init__(session, levels)
        self._scales = scales.reshape(-1, weights.shape[-1])

    def __call__(self, rows: Floats) -> Floats:
        levels, scales = quantise_rows(rows.reshape(-1, rows.shape[-1]))
        sums = self._run(levels.reshape(rows.shape))
        _rescale(sums.reshape(len(scales), -1), scales, self._scales)
        product: Floats = sums.view(np.float32)
        return product


def quantise_weights(weights: Floats) -> tuple[NDArray[np.int8], Floats]:
    # Seven bits: AVX2 adds pairs of products in 16 bits, where eight would overflow.
    scales = np.abs(weights).max(axis=-2, keepdims=True) / 63 + 1e-12
    return np.rint(weights / scales).astype(np.int8), scales


@kernel
def quantise_rows(rows: Floats) -> tuple[NDArray[np.uint8], Floats]:
    levels, scales = np.empty(rows.shape, np.uint8), np.empty(len(rows), np.float32)
    # Less its sign, a float's bits order as it does, and a maximum of integers is vectorised.
    bits, greatest = rows.view(np.int32), scales.view(np.int32)
    for row in range(len(rows)):
        most = np.int32(0)
        for i in range(rows.shape[1]):
            most = max(most, np.int32(bits[row, i] & 0x7FFFFFFF))
        greatest[row] = most
        scales[row] = scales[row] / np.float32(127) + np.float32(1e-12)
    for row in range(len(rows)):
        inverse = np.float32(1) / scales[row]
        for i in range(rows.shape[1]):
            levels[row, i] = np.int32(rows[row, i] * inverse + np.float32(ZERO + 0.5))
    return levels, scales


@kernel
def _rescale(sums: NDArray[np.int32], row_scales: Floats, column_scales: Floats) -> None:
    """Overwrite each sum with the bits of the float that it stands for."""
    height = len(sums) // len(column_scales)
    for row in range(len(sums)):
        scale, matrix = row_scales[row], row // height
        for i in range(sums.shape[1]):
            value = np.float32(np.float32(sums[row, i]) * scale * column_scales[matrix, i])
            sums[row, i] = value.view(np.int32)


def open_session(model: Path) -> Any:
    # ONNX Runtime reports its use over the network unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for every size of batch.
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
