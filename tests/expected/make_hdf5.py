"""Writes tests/cases/hdf5 with anndata and h5py. All its matrices hold `counts`, which the tests work out too."""

from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
from scipy import sparse

FOLDER = Path(__file__).parent.parent / "cases" / "hdf5"
CELLS, GENES = 600, 60


def counts(cells=CELLS, genes=GENES):
    cell, gene = np.mgrid[:cells, :genes]
    return np.where((7 * gene + 3 * cell) % 23 == 0, 1 + (gene + cell) % 5 + 300 * (gene == 2), 0).astype(np.float32)


def names(stem, count):
    return np.array([f"{stem}{i}" for i in range(count)], dtype="S")


def frame(stem, count):
    return pd.DataFrame(index=names(stem, count).astype(str))


def add_lists(group, matrix, index_type=np.int32, value_type=np.float32, **storage):
    storage = {"compression": "gzip", **storage}
    group.create_dataset("data", data=matrix.data.astype(value_type), **storage)
    group.create_dataset("indices", data=matrix.indices.astype(index_type), **storage)
    group.create_dataset("indptr", data=matrix.indptr, compression="gzip")
    return group


def add_layer(file, name, matrix, **storage):
    group = file["layers"].create_group(name)
    group.attrs.update({"encoding-type": "csr_matrix", "encoding-version": "0.1.0", "shape": (CELLS, GENES)})
    return add_lists(group, matrix, **storage)


def changed(part, place, value):
    matrix = sparse.csr_matrix(counts())
    getattr(matrix, part)[place] = value
    return matrix


def write_cells():
    cell = np.arange(CELLS)
    obs = frame("c", CELLS).assign(
        donor=pd.Categorical.from_codes(cell % 4 - 1, ["d2", "d1", "Müller", "unused"]),
        batch=cell % 3 + 1,
        age=pd.array([None if i == 1 else 20 + i % 7 for i in cell], dtype="Int64"),
        treated=cell % 2 == 1,
        smoker=pd.array([None if i == 1 else i % 2 == 0 for i in cell], dtype="boolean"),
        share=(cell % 4 / 4).astype(np.float32),
    )
    var = frame("G", GENES).assign(gene_ids=names("ENSG", GENES).astype(str))
    obsm = {"X_pca": np.zeros((CELLS, 3)), "X_umap": np.c_[cell, -cell].astype(np.float32)}
    data = anndata.AnnData(sparse.csr_matrix(counts()), obs, var, obsm=obsm)
    data.layers.update(csc=sparse.csc_matrix(counts()), dense=counts())
    data.write_h5ad(FOLDER / "cells.h5ad", compression="gzip")

    with h5py.File(FOLDER / "cells.h5ad", "a") as file:
        site = file["obs"].create_group("site")
        site.attrs.update({"encoding-type": "nullable-string-array", "encoding-version": "0.1.0"})
        site.create_dataset("values", data=np.where(cell % 2, b"gut", b"skin"), compression="gzip")
        site.create_dataset("mask", data=cell == 1, compression="gzip")
        file["obs"].attrs["column-order"] = [*obs.columns, "site"]

        matrix = sparse.csr_matrix(counts())
        add_layer(file, "plain", matrix, compression=None)
        add_layer(file, "lzf", matrix, compression="lzf")
        add_layer(file, "shuffled", matrix, index_type=np.int64, value_type=np.uint16, shuffle=True, chunks=(500,))
        add_layer(file, "odd_types", matrix, index_type=">i2", value_type=np.float16, fletcher32=True)
        order = np.random.default_rng(1).permutation(GENES)
        add_layer(file, "unsorted", sparse.csr_matrix(counts()[:, order])[:, np.argsort(order)])

        add_layer(file, "outside", changed("indices", -1, GENES))
        add_layer(file, "negative_index", changed("indices", 0, -1))
        add_layer(file, "twice", changed("indices", 1, 0))
        add_layer(file, "nan", changed("data", -1, np.nan))
        add_layer(file, "bad_starts", changed("indptr", 5, 10**6))
        add_layer(file, "bad_chunk", matrix)["data"].id.write_direct_chunk((0,), b"not gzip")
        file["layers/linked"] = h5py.ExternalLink("bulk.h5ad", "X")
        file["layers/through_link"] = h5py.SoftLink("/layers/linked")
        file["layers"].create_dataset("stored_outside", (CELLS, GENES), "u1", external="bulk.h5ad")
        layout = h5py.VirtualLayout((CELLS, GENES), "f4")
        layout[:4, :3] = h5py.VirtualSource("bulk.h5ad", "X", (4, 3))
        file["layers"].create_virtual_dataset("virtual", layout)
        file["layers"].create_dataset("unknown_filter", (CELLS, GENES), compression=32999, allow_unknown_filter=True)


def write_processed():
    whole = anndata.AnnData(sparse.csr_matrix(counts(8, 30)), frame("c", 8), frame("G", 30))
    for name, raw in ("raw_counts", whole.X), ("layer_counts", np.log1p(whole.X)):
        data = whole[:, :20].copy()
        data.raw = anndata.AnnData(raw, whole.obs, whole.var)
        data.layers.update(counts=counts(8, 20), ambiguous=2 * counts(8, 20))
        data.X = counts(8, 20) - 0.5
        data.write_h5ad(FOLDER / f"{name}.h5ad")
    values = np.array([[0.1, 2, 1 / 3], [np.nan, 5, 6], [7, -999, 1e-60], [1, 2, 2**24 + 1]])
    anndata.AnnData(values, frame("s", 4).assign(dose=[1, 2, 4, 8]), frame("G", 3), dtype=float).write_h5ad(
        FOLDER / "bulk.h5ad"
    )


def write_old():
    """As anndata 0.6 wrote: records, with the categories in uns."""
    with h5py.File(FOLDER / "records.h5ad", "w") as file:
        file["X"] = counts(8, 20) - 0.5
        file["obs"] = np.rec.fromarrays([names("c", 8), np.arange(8) % 2], names="index,type")
        file["uns/type_categories"] = np.array([b"T", b"B"])
        file["obsm"] = np.array([((i, -i, 0),) for i in range(8)], dtype=[("X_tsne", "f4", 3)])
        file["var"] = np.rec.fromarrays([names("G", 20)], names="index")
        file["raw.var"] = np.rec.fromarrays([names("G", 30)], names="index")
        raw = add_lists(file.create_group("raw.X"), sparse.csr_matrix(counts(8, 30)), compression=None)
        raw.attrs.update(h5sparse_format="csr", h5sparse_shape=(8, 30))


def write_cell_ranger():
    def add_matrix(group, cells, genes):
        add_lists(group, sparse.csr_matrix(counts(cells, genes)), np.int64, np.int32, shuffle=True)
        group["shape"] = genes, cells
        group["barcodes"] = names("AAAC-", cells)
        return group

    with h5py.File(FOLDER / "cell_ranger_3.h5", "w") as file:
        features = add_matrix(file.create_group("matrix"), CELLS, GENES + 2).create_group("features")
        features.update(id=names("ENSG", GENES + 2), name=names("G", GENES + 2))
        features["feature_type"] = np.array([b"Gene Expression"] * GENES + [b"Antibody Capture"] * 2)
    with h5py.File(FOLDER / "cell_ranger_2.h5", "w") as file:
        for genome, genes in ("hg19", 30), ("mm10", 20):
            add_matrix(file.create_group(genome), 8, genes).update(
                genes=names(genome, genes), gene_names=names("G", genes)
            )
    with h5py.File(FOLDER / "other.h5", "w") as file:
        file["weights"] = np.ones(3)


def write_oversized():
    """Declares 9 million cells, and stores neither their names nor the values of X."""
    cell_count = 9 * 10**6
    path = FOLDER / "oversized.h5ad"
    anndata.AnnData(counts(8, 3), frame("c", 8), frame("G", 3)).write_h5ad(path)
    with h5py.File(path, "a") as file:
        del file["X"], file["obs/_index"]
        file.create_dataset("X", (cell_count, 3), "f4", chunks=(1024, 3))
        file.create_dataset("obs/_index", (cell_count,), h5py.string_dtype(), chunks=(1024,))
        empty = file["layers"].create_group("empty")
        empty.update(data=np.zeros(0), indices=np.zeros(0, int))
        empty.attrs.update({"encoding-type": "csr_matrix", "shape": (cell_count, 3)})


write_cells()
write_processed()
write_old()
write_cell_ranger()
write_oversized()
