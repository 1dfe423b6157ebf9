"""Correlations as products of rows, a block at a time."""

from typing import Any, Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[Any]
BLOCK = 512


def centred(values: Array) -> Array:
    return np.asarray(values - values.mean(axis=1, keepdims=True))


def biweights(values: Array) -> Array:
    offsets = values - np.median(values, axis=1, keepdims=True)
    distance = offsets / (9 * np.median(np.abs(offsets), axis=1, keepdims=True))
    return np.asarray(offsets * np.maximum(0, 1 - distance**2) ** 2)


def unit_rows(table: pd.DataFrame, method: str = "pearson") -> Array:
    """Rows whose dot products are the correlations. The table must have no gaps."""
    values = (table.rank(axis=1) if method == "spearman" else table).to_numpy(float)
    if method == "kendall":
        earlier, later = np.triu_indices(values.shape[1], 1)
        values = values.astype(np.float32)
        rows = np.sign(values[:, earlier] - values[:, later])
    else:
        rows = biweights(values) if method == "bicor" else centred(values)
    return np.ascontiguousarray(rows / np.linalg.norm(rows, axis=1, keepdims=True), np.float32)


def upper_strengths(rows: Array) -> Iterator[tuple[int, Array]]:
    """The first gene of each block, and the block's absolute products with that gene and all later ones."""
    for first in range(0, len(rows), BLOCK):
        products = rows[first:][:BLOCK] @ rows[first:].T
        yield first, np.abs(products, out=products)
