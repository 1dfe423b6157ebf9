"""An .h5ad path is read whatever else the interpreter does with HDF5, and a damaged one only raises."""

from pathlib import Path
from typing import Literal

import anndata
import numpy as np
import pytest

import gclust


@pytest.fixture(name="counts_path")
def write_counts(tmp_path: Path) -> Path:
    path = tmp_path / "counts.h5ad"
    anndata.AnnData(np.random.default_rng(1).poisson(2, (20, 12)).astype("float32")).write_h5ad(path)
    return path


@pytest.mark.parametrize("mode", ["r", "r+"])
def test_path_of_backed_anndata_is_read(counts_path: Path, mode: Literal["r", "r+"]) -> None:
    backed = anndata.read_h5ad(counts_path, backed=mode)
    try:
        table = gclust.filter(counts_path, top=12, values="as-given").table
        np.testing.assert_array_equal(table.to_numpy(), backed.X[:].T)
    finally:
        backed.file.close()


def test_damaged_string_heap_raises_and_names_the_file(counts_path: Path) -> None:
    contents = bytearray(counts_path.read_bytes())
    # The first object of the global heap becomes free space of size 0, on which libhdf5 1.10 loops forever.
    first_object = contents.index(b"GCOL") + 16
    contents[slice(first_object, first_object + 16)] = bytes(16)
    counts_path.write_bytes(contents)
    with pytest.raises(gclust.DataError, match="counts.h5ad"):
        gclust.filter(counts_path, top=12)
