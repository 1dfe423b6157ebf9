"""The peers of gclust correlate and gclust filter."""

from typing import Iterator

import numpy as np
import pandas as pd

from .products import BLOCK, Array, centred, unit_rows, upper_strengths


def correlate(table: pd.DataFrame) -> pd.DataFrame:
    rows = unit_rows(table)
    return pd.DataFrame(rows @ rows.T, table.index, table.index)


def row_sums(blocks: Iterator[tuple[int, Array]], table: pd.DataFrame) -> pd.DataFrame:
    sums = np.zeros(len(table))
    for first, block in blocks:
        sums[first:][:BLOCK] += block.sum(axis=1)
        sums[first:][BLOCK:] += block[:, BLOCK:].sum(axis=0)
    return pd.DataFrame({"score": sums}, table.index)


def sumcov(table: pd.DataFrame) -> pd.DataFrame:
    rows = centred(table.to_numpy(float)).astype(np.float32)
    return row_sums(upper_strengths(rows), table) / (table.shape[1] - 1)


def sumcor(table: pd.DataFrame, method: str) -> pd.DataFrame:
    return row_sums(upper_strengths(unit_rows(table, method)), table) - 1


def sumcor_with_gaps(table: pd.DataFrame) -> pd.DataFrame:
    """Each pair's r over its shared samples, from six products with the mask of known values."""
    known = table.notna().to_numpy(np.float32)
    values = table.sub(table.mean(axis=1), axis=0).fillna(0).to_numpy(np.float32)
    squares = values**2

    def strengths(first: int) -> tuple[int, Array]:
        def product(left: Array, right: Array) -> Array:
            return np.asarray(left[first:][:BLOCK] @ right[first:].T)

        count, sum_x, sum_y = product(known, known), product(values, known), product(known, values)
        spread = (product(squares, known) * count - sum_x**2) * (product(known, squares) * count - sum_y**2)
        return first, np.abs(product(values, values) * count - sum_x * sum_y) / np.sqrt(spread)

    return row_sums(map(strengths, range(0, len(table), BLOCK)), table) - 1
