"""Reading and transforming tables."""

import os
import timeit

import numpy as np
import pandas as pd


def read(path: str) -> pd.DataFrame:
    return pd.read_csv(path, sep="," if path.endswith(".csv") else "\t", index_col=0)


def read_rate(path: str) -> float:
    """In MB/s, without Python's start."""
    return os.path.getsize(path) / 1e6 / min(timeit.repeat(lambda: read(path), number=1, repeat=5))


def log_cpm(counts: pd.DataFrame) -> pd.DataFrame:
    return np.log2(counts * (1e6 / counts.sum()) + 1)


def eigengenes(table: pd.DataFrame, modules_path: str) -> pd.DataFrame:
    module = read(modules_path)["module"].reindex(table.index).to_numpy()
    values = table.to_numpy(float)
    scaled = (values - values.mean(axis=1, keepdims=True)) / values.std(axis=1, keepdims=True)
    found = {}
    for number in np.unique(module[module > 0]):
        rows = scaled[module == number]
        first = np.linalg.svd(rows, full_matrices=False)[2][0]
        found[number] = first if np.median(rows @ first) >= 0 else -first
    return pd.DataFrame(found, table.columns).T
