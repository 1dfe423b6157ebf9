"""Every form of an input gives the same result, or an error that names the cause."""

from pathlib import Path
from typing import Any, Callable

import anndata
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from conftest import DATA

import gclust
from gclust import _inputs


def find_labels(table: Any, **options: Any) -> list[int]:
    return list(gclust.modules(table, **options).genes["module"])


def get_gene_groups(result: gclust.Modules) -> set[frozenset[str]]:
    return {frozenset(genes["gene"]) for module, genes in result.genes.groupby("module") if module != 0}


def make_planted_groups(size: int, count: int) -> set[frozenset[str]]:
    return {frozenset(f"gene{size * module + gene}" for gene in range(size)) for module in range(count)}


DENSE_FORMS: dict[str, Callable[[pd.DataFrame], tuple[Any, bool]]] = {
    "by row": lambda x: (np.ascontiguousarray(x), False),
    "by column": lambda x: (np.asfortranarray(x), False),
    "transposed": lambda x: (np.ascontiguousarray(x.T), True),
    "strided": lambda x: (np.repeat(np.repeat(x.to_numpy(), 2, 0), 3, 1)[::2, ::3], False),
    "backwards": lambda x: (x.to_numpy()[::-1].copy()[::-1], False),
    "float32": lambda x: (x.astype(np.float32), False),
    "int16": lambda x: (x.astype(np.int16), False),
    "int64, transposed": lambda x: (np.ascontiguousarray(x.T, np.int64), True),
    "big-endian": lambda x: (x.to_numpy(">f8"), False),
    "mixed columns": lambda x: (x.astype({"s1": np.int32, "s2": "Float64", "s3": object}), False),
    "mixed columns, transposed": lambda x: (x.T.astype({"gene1": np.int32}), True),
    "ids in a column": lambda x: (x.rename_axis("gene").reset_index(), False),
    "with a description": lambda x: (x.assign(description="a protein"), False),
    "AnnData": lambda x: (anndata.AnnData(x.T.astype(np.float32)), False),
    "CSR": lambda x: (scipy.sparse.csr_matrix(x), False),
    "CSC of integers": lambda x: (scipy.sparse.csc_matrix(x, dtype=int), False),
    "COO, transposed": lambda x: (scipy.sparse.coo_array(x.T), True),
    "sparse frame": lambda x: (x.astype(pd.SparseDtype(float, 0)), False),
}


@pytest.mark.parametrize("form", DENSE_FORMS)
def test_forms_of_a_bulk_table(x: pd.DataFrame, form: str) -> None:
    x = (100 * x).round()
    expected = gclust.modules(x)
    assert get_gene_groups(expected) == make_planted_groups(20, 2)
    table, transpose = DENSE_FORMS[form](x)
    result = gclust.modules(table, transpose=transpose)
    # Modules of one size are numbered by their genes' names, which an array lacks.
    assert pd.factorize(result.genes["module"])[0].tolist() == pd.factorize(expected.genes["module"])[0].tolist()
    np.testing.assert_allclose(result.genes["membership"], expected.genes["membership"], atol=1e-5)


def reverse_indices(matrix: Any) -> Any:
    """The same matrix with its indices in falling order."""
    order = np.concatenate([np.arange(end - 1, start - 1, -1) for start, end in zip(matrix.indptr, matrix.indptr[1:])])
    return type(matrix)((matrix.data[order], matrix.indices[order], matrix.indptr), matrix.shape)


def split_entries(matrix: Any) -> Any:
    halves = np.repeat(matrix.data / 2, 2)
    return type(matrix)((halves, np.repeat(matrix.indices, 2), 2 * matrix.indptr), matrix.shape)


@pytest.mark.parametrize("layout", ["csr", "csc"])
@pytest.mark.parametrize("change", [lambda m: m, reverse_indices, split_entries, lambda m: m.astype(np.int64)])
def test_forms_of_cells(adata: anndata.AnnData, layout: str, change: Callable[[Any], Any]) -> None:
    expected = gclust.modules(adata)
    assert get_gene_groups(expected) == make_planted_groups(25, 3)
    adata.X = change(adata.X.asformat(layout))
    indices = adata.X.indices.copy()
    result = gclust.modules(adata)
    assert result.genes["module"].tolist() == expected.genes["module"].tolist()
    np.testing.assert_allclose(result.eigengenes, expected.eigengenes, atol=1e-4)
    np.testing.assert_array_equal(adata.X.indices, indices)


def test_signed_has_three_values(adata: anndata.AnnData, x: pd.DataFrame, capsys: Any) -> None:
    for table, signed, is_apart in [(adata, None, True), (adata, False, False), (x, None, False), (x, True, True)]:
        gclust.modules(table, signed=signed)
        assert ("anticorrelated genes are kept apart" in capsys.readouterr().err) == is_apart


@pytest.mark.filterwarnings("ignore:left out .* cells without a count")
def test_a_bare_matrix_with_cells_in_rows_is_refused(adata: anndata.AnnData) -> None:
    # As in real cells, most genes are rare.
    random = np.random.default_rng(1)
    rare = random.poisson(random.lognormal(-4, 1.5, 1000), (adata.n_obs, 1000))
    matrix = scipy.sparse.hstack([adata.X, scipy.sparse.csr_matrix(rare)], "csr")
    with pytest.raises(gclust.DataError, match="cells in rows; use `transpose`"):
        gclust.modules(matrix)
    assert find_labels(matrix, transpose=True) == find_labels(matrix.T)
    with pytest.warns(gclust.GclustWarning, match="empty droplets"):
        assert len(gclust.filter(matrix, genes_in_rows=True, criterion="var").genes) == adata.n_obs


def test_dense_cells(adata: anndata.AnnData) -> None:
    expected = find_labels(adata)
    adata.X = adata.X.toarray()
    assert find_labels(adata) == expected


def test_arrays_are_borrowed(x: pd.DataFrame, adata: anndata.AnnData) -> None:
    def get_layer(table: Any) -> Any:
        return next(iter(dict(_inputs.describe_table(table)["layers"]).values()))

    assert np.shares_memory(get_layer(x)["dense"], x.to_numpy())
    assert np.shares_memory(get_layer(adata)["sparse"]["values"], adata.X.data)
    mixed = x.astype({"s1": np.float32})
    assert np.shares_memory(dict(get_layer(mixed)["frame"]["columns"])["s1"]["values"], mixed["s1"].to_numpy())


def test_missing_values(x: pd.DataFrame) -> None:
    gaps = np.random.default_rng(1).random(x.shape) < 0.05
    expected = gclust.modules(x.mask(gaps))
    assert expected.summary["missing"] == gaps.sum()
    for table, options in [
        (np.ma.masked_array(x, gaps), {}),
        (x.mask(gaps).astype("Float64"), {}),
        (x.mask(gaps, -99), {"missing": "-99"}),
    ]:
        membership = gclust.modules(table, **options).genes["membership"]
        np.testing.assert_allclose(membership, expected.genes["membership"], atol=1e-5)


@pytest.mark.parametrize("where, said", [("raw", "took the counts in raw"), ("layers", "took the layer counts")])
def test_raw_counts_are_preferred(adata: anndata.AnnData, capsys: Any, where: str, said: str) -> None:
    expected = gclust.modules(adata).genes
    if where == "raw":
        adata.raw = adata.copy()
    else:
        adata.layers["counts"] = adata.X.copy()
    adata.X = adata.X.log1p()
    pd.testing.assert_frame_equal(gclust.modules(adata).genes, expected)
    assert said in capsys.readouterr().err
    gclust.modules(adata, layer="X")
    assert "took the normalised values in X" in capsys.readouterr().err
    with pytest.raises(gclust.DataError, match="no layer 'spliced' for `layer`"):
        gclust.modules(adata, layer="spliced")


def test_anndata_equals_its_file(adata: anndata.AnnData, tmp_path: Path) -> None:
    adata.write_h5ad(tmp_path / "cells.h5ad")
    own, of_file = (gclust.modules(table, regress="donor") for table in (adata, tmp_path / "cells.h5ad"))
    pd.testing.assert_frame_equal(own.genes, of_file.genes)
    assert not own.genes.equals(gclust.modules(adata).genes)
    tests = gclust.traits(own, adata, trait="usage", unit="donor")
    pd.testing.assert_frame_equal(tests, gclust.traits(own, tmp_path / "cells.h5ad", trait="usage", unit="donor"))


def test_write_to(adata: anndata.AnnData, tmp_path: Path) -> None:
    result = gclust.modules(adata[:, :300])
    other = adata[::-1, ::-1].copy()
    result.write_to(other)
    assert other.var["gclust_module"].tolist()[::-1] == result.genes["module"].tolist() + [0] * 100
    scores = other.obsm["gclust"][f"module_{other.var.loc['gene0', 'gclust_module']}"]
    assert scores.corr(other.obs["usage"]) > 0.7
    other.write_h5ad(tmp_path / "saved.h5ad")
    assert anndata.read_h5ad(tmp_path / "saved.h5ad").var["gclust_core"].sum() == result.genes["core"].sum() > 0
    other.obs_names = "other_" + other.obs_names
    with pytest.raises(ValueError, match="none of the result's cells"):
        result.write_to(other)


@pytest.mark.filterwarnings("ignore:Variable names are not unique")
def test_repeated_names(adata: anndata.AnnData) -> None:
    adata.var_names = ["twice", *adata.var_names[1:-1], "twice"]
    with pytest.warns(gclust.GclustWarning, match="twice"):
        gclust.modules(adata).write_to(adata)
    assert adata.var["gclust_module"].iloc[0] > 0 and adata.var["gclust_module"].iloc[-1] == 0


def test_forms_of_modules(x: pd.DataFrame, tmp_path: Path) -> None:
    named = pd.Series(["blue"] * 20 + ["red"] * 20 + ["grey"] * 160, x.index)
    expected = gclust.eigengenes(named, x)
    assert list(expected.columns) == ["MEblue", "MEred"] and list(expected.index) == list(x.columns)
    assert abs(expected["MEred"].corr(x[20:40].mean())) > 0.99
    frame = named.rename_axis("gene").rename("module").reset_index()
    frame.to_csv(tmp_path / "modules.csv")
    for form in (frame[::-1], frame.set_index("gene"), named.to_dict(), named.to_numpy(), tmp_path / "modules.csv"):
        pd.testing.assert_frame_equal(gclust.eigengenes(form, x), expected)
    with pytest.raises(gclust.DataError, match="`modules`: has 199 labels .* 200 genes"):
        gclust.eigengenes(list(named)[1:], x)


@pytest.mark.filterwarnings("ignore:1 outlying sample")
def test_forms_of_sets_and_symbols(go_sets: dict[str, list[str]]) -> None:
    found = gclust.modules(DATA / "golub.tsv")
    expected = gclust.enrich(found, DATA / "golub_go.gmt.gz", top=3)[["module", "set", "p", "q"]]
    pairs = [(gene, "human", name) for name, genes in go_sets.items() for gene in genes]
    for sets in (go_sets, pd.DataFrame(pairs, columns=["gene_symbol", "species", "gs_name"])):
        pd.testing.assert_frame_equal(gclust.enrich(found, sets, top=3)[expected.columns], expected)
    ids = "probe_" + found.genes.index.astype(str)
    by_id = gclust.enrich(found.genes.assign(gene=ids), go_sets, top=3, gene_names=dict(zip(ids, found.genes["gene"])))
    pd.testing.assert_frame_equal(by_id[expected.columns], expected)


def test_forms_of_a_sheet(x: pd.DataFrame) -> None:
    found = gclust.modules(x)
    sheet = pd.DataFrame({"dose": x.loc["gene0"], "stage": pd.Categorical(np.resize([1, 2, 3], 60))})
    expected = gclust.traits(found, x, sheet)
    assert set(expected.query("trait == 'stage'")["test"]) == {"overall", "level"}
    assert expected.query("trait == 'dose'")["r"].abs().max() > 0.8
    for form in (sheet[::-1], sheet.rename_axis("sample").reset_index()[::-1].reset_index(drop=True)):
        pd.testing.assert_frame_equal(gclust.traits(found, x, form), expected)
    unnamed = gclust.traits(found.genes["module"], x.to_numpy(), sheet.reset_index(drop=True))
    np.testing.assert_allclose(unnamed["p"], expected["p"], rtol=1e-3)


def test_cohorts_by_name(x: pd.DataFrame) -> None:
    early, late = x.iloc[:, :30], x.iloc[:, 30:]
    found = gclust.modules({"CD4/early": early, "late": late})
    assert {"membership_CD4/early", "membership_late"} < set(found.genes) and get_gene_groups(
        found
    ) == make_planted_groups(20, 2)
    assert (found.modules[["evidence_in_CD4/early", "evidence_in_late"]] > 0).all(axis=None)
    kept = gclust.preserve(found, early, {"late": late, "noise": late.sample(frac=1, random_state=1).set_axis(x.index)})
    assert kept["cohort"].tolist() == ["late", "noise"] * 2
    assert (kept["verdict"] == "preserved").tolist() == [True, False] * 2


def test_similarity(x: pd.DataFrame) -> None:
    result = gclust.mmc(x[:40].T.corr(), similarity=True, sigma=0.5)
    assert get_gene_groups(result) == make_planted_groups(20, 2) and result.eigengenes is None


def test_sweep_and_filter(x: pd.DataFrame) -> None:
    assert {"tcor", "tcurv", "clusters"} < set(gclust.curvature(x, sweep=True).sweep)
    kept = gclust.filter(x, top=40, keep=["gene199"])
    pd.testing.assert_frame_equal(kept.table, x[kept.genes["kept"].to_numpy()], check_names=False)
    assert len(kept.table) == 41


def test_nothing_found(x: pd.DataFrame) -> None:
    result = gclust.modules(x[40:])
    assert repr(result) == "0 modules holding 0 of 160 genes"
    assert result.eigengenes.shape == (60, 0) and result.modules["hub"].empty


@pytest.mark.parametrize(
    "corrupt_table, message",
    [
        (lambda x: x.T, "samples in rows.*`transpose`"),
        (lambda x: x.mask(x == x.loc["gene7", "s3"], np.inf), "gene gene7 is infinite in sample s3"),
        (lambda x: x.assign(s3=["n.d.", *x["s3"][1:]]), "s3 holds numbers as text, with 'n.d.'"),
        (lambda x: x.assign(width=1000.0 + 37 * np.arange(200)), "width .*`skip_columns`"),
        (lambda x: x[:0], "is empty"),
        (lambda x: x.iloc[:, :2], "has 2 samples"),
    ],
)
def test_bad_tables(x: pd.DataFrame, corrupt_table: Callable[[pd.DataFrame], pd.DataFrame], message: str) -> None:
    with pytest.raises(gclust.DataError, match=f"^`expression`: .*{message}"):
        gclust.modules(corrupt_table(x))


@pytest.mark.parametrize("layout", ["csr", "csc"])
@pytest.mark.parametrize("part, value", [("indices", 10**6), ("indices", -1), ("indptr", 10**8), ("data", np.inf)])
def test_damaged_sparse_matrix(adata: anndata.AnnData, layout: str, part: str, value: float) -> None:
    matrix = adata.X.asformat(layout)
    getattr(matrix, part)[5] = value
    with pytest.raises(gclust.DataError):
        gclust.modules(matrix, transpose=True)


@pytest.mark.parametrize("table", [np.ones(9), np.full((9, 9), "a"), 3, pd.Series([1.0, 2.0])])
def test_no_table(table: Any) -> None:
    with pytest.raises(TypeError, match="expression table|numbers"):
        gclust.modules(table)


def test_sparse_frame_from_scipy_has_no_missing_values(x: pd.DataFrame) -> None:
    counts = (3 * x).round().clip(lower=0).abs()
    frame = pd.DataFrame.sparse.from_spmatrix(scipy.sparse.csr_matrix(counts), x.index, x.columns)
    result = gclust.filter(frame, top=len(x), values="as-given")
    assert result.summary["missing"] == 0
    pd.testing.assert_frame_equal(result.genes, gclust.filter(counts, top=len(x), values="as-given").genes, atol=1e-4)


def test_sparse_frame_with_explicit_zeros_keeps_its_missing_values(x: pd.DataFrame) -> None:
    x.iloc[0, :2] = 0, np.nan
    assert gclust.modules(x.astype(pd.SparseDtype(float, np.nan))).summary["missing"] == 1


def test_results_are_writable(x: pd.DataFrame) -> None:
    result = gclust.modules(x)
    frames = [result.eigengenes, gclust.eigengenes(result, x), gclust.membership(result, x), gclust.filter(x).table]
    for frame in frames:
        frame.iloc[0, 0] = 7.0
        assert frame.iloc[0, 0] == 7


def test_unused_layers_and_columns_cause_no_error(adata: anndata.AnnData) -> None:
    expected = find_labels(adata)
    adata.layers["raw_notes"] = np.full(adata.shape, "a")
    adata.obs["reads"] = [[1, 2]] * adata.n_obs
    adata.obs["date"] = pd.Timestamp("2020-01-01")
    adata.obsm["labels"] = adata.obs[["donor"]]
    assert find_labels(adata) == expected
    with pytest.raises(gclust.DataError, match="cannot read the layer raw_notes: expected numbers"):
        gclust.modules(adata, layer="raw_notes")


def test_scores_follow_regress(adata: anndata.AnnData) -> None:
    is_second_batch = np.arange(adata.n_obs) % 2
    counts = adata.X.toarray()
    counts[:, :25] += np.random.default_rng(1).poisson(np.outer(is_second_batch, np.full(25, 1.0)))
    adata.X = scipy.sparse.csr_matrix(counts)
    adata.obs["batch"] = pd.Categorical(is_second_batch)
    result = gclust.modules(adata, regress="batch")
    name = f"module_{result.genes['module'][0]}"
    assert abs(np.corrcoef(gclust.eigengenes(result, adata)[name], is_second_batch)[0, 1]) > 0.3
    assert abs(np.corrcoef(result.eigengenes[name], is_second_batch)[0, 1]) < 0.05
    pd.testing.assert_frame_equal(result.eigengenes, gclust.eigengenes(result, adata, regress="batch"), atol=1e-4)


def test_consensus_of_cells_has_no_scores(adata: anndata.AnnData) -> None:
    result = gclust.modules(adata, by="treatment")
    assert get_gene_groups(result) == make_planted_groups(25, 3) and result.eigengenes is None


def test_levels_keep_the_order_of_categories(x: pd.DataFrame) -> None:
    order = ["medium", "low", "high"]
    sheet = pd.DataFrame({"dose": pd.Categorical(np.resize(sorted(order), 60), order)}, x.columns)
    labels = [1] * 20 + [0] * 180
    for inputs in [(x, sheet), (anndata.AnnData(x.T.astype(np.float32), sheet),)]:
        assert gclust.traits(labels, *inputs)["level"].dropna().tolist() == order


@pytest.mark.skipif(pd.__version__ < "3", reason="older versions fill with 0")
def test_nan_filled_sparse_frame_of_fractions_warns(x: pd.DataFrame) -> None:
    frame = pd.DataFrame.sparse.from_spmatrix(scipy.sparse.csr_matrix(x.mask(x.abs() < 0.1, 0)), x.index, x.columns)
    with pytest.warns(gclust.GclustWarning, match="fill value NaN.*read as zeros"):
        assert gclust.modules(frame).summary["missing"] == 0
