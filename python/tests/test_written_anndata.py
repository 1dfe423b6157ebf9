"""What the program writes as .h5ad opens in anndata and Scanpy, with the types of its input."""

import os
import subprocess
from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest
import scipy.sparse


@pytest.fixture(name="paths")
def rewrite_cells(tmp_path: Path) -> tuple[Path, Path]:
    if "GCLUST_PROGRAM" not in os.environ:
        pytest.skip("GCLUST_PROGRAM is not set")
    random = np.random.default_rng(1)
    obs = pd.DataFrame(
        {
            "is_doublet": [True, False, False] * 200,
            "is_smoker": pd.array([True, None, False] * 200, "boolean"),
            "gene_count": np.arange(600),
            "age": pd.array([30, None, 41] * 200, "Int64"),
            "dose": pd.Categorical(["high", "low", "medium"] * 200, ["low", "medium", "high"], ordered=True),
            "region": pd.Categorical(["NA", "EU", None] * 200, ["NA", "EU"]),
        },
        index=[f"cell{index}" for index in range(600)],
    )
    counts = scipy.sparse.csr_matrix(random.poisson(0.2, (600, 300)).astype("float32"))
    embeddings = {"X_pca": random.normal(size=(600, 5)), "custom": random.normal(size=(600, 2)).astype("float32")}
    source, copy = tmp_path / "source.h5ad", tmp_path / "copy.h5ad"
    anndata.AnnData(counts, obs, obsm=embeddings).write_h5ad(source)
    subprocess.run([os.environ["GCLUST_PROGRAM"], "prepare", "-q", source, "-o", copy], check=True)
    return source, copy


def test_copy_equals_source(paths: tuple[Path, Path]) -> None:
    source, copy = map(anndata.read_h5ad, paths)
    pd.testing.assert_frame_equal(copy.obs, source.obs, check_index_type=False)
    np.testing.assert_array_equal(copy.X.toarray(), source.X.toarray())
    for key, coordinates in source.obsm.items():
        np.testing.assert_array_equal(copy.obsm[key], coordinates, strict=True)
    with h5py.File(paths[1]) as file:
        assert file["X/indices"].dtype == file["X/indptr"].dtype


def test_scanpy_normalises_copy(paths: tuple[Path, Path]) -> None:
    scanpy = pytest.importorskip("scanpy")
    copy = scanpy.read_h5ad(paths[1])
    scanpy.pp.normalize_total(copy, target_sum=100)
    np.testing.assert_allclose(copy.X.sum(axis=1), 100, rtol=1e-5)
