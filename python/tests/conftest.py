"""The tables of the tests. GCLUST_PROGRAM names the command, and GCLUST_REAL_DATA the directory that has liver."""

import gzip
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import anndata
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse

DATA = Path(__file__).resolve().parents[2] / "data"


@dataclass
class Study:
    """The same inputs as files and in memory. The sheet's column `group` has two halves."""

    files: dict[str, Path]
    objects: dict[str, Any]


def read_tsv(path: Path, **options: Any) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", float_precision="round_trip", **options)


def make_study(directory: Path, path: Path, table: Any, sheet: pd.DataFrame, sets: dict[str, list[str]]) -> Study:
    sheet = sheet.assign(group=np.resize(["a", "b", "b", "a", "a", "b"], len(sheet)))
    sheet.to_csv(directory / "samples.tsv", sep="\t")
    (directory / "sets.gmt").write_text("".join("\t".join([name, "", *genes]) + "\n" for name, genes in sets.items()))
    files = {"expression": path, "samples": directory / "samples.tsv", "sets": directory / "sets.gmt"}
    return Study(files, {"expression": table, "samples": sheet, "sets": sets})


def make_bulk_study(directory: Path, table: Path, samples: Path) -> Study:
    values = read_tsv(table, index_col=0)
    sets = {f"set{first}": list(values.index[first::20]) for first in range(20)}
    return make_study(directory, table, values, read_tsv(samples, index_col=0).iloc[:, :6], sets)


@pytest.fixture(scope="session")
def golub(tmp_path_factory: pytest.TempPathFactory) -> Study:
    return make_bulk_study(tmp_path_factory.mktemp("golub"), DATA / "golub.tsv", DATA / "golub_samples.tsv")


@pytest.fixture(scope="session")
def liver(tmp_path_factory: pytest.TempPathFactory) -> Study:
    if "GCLUST_REAL_DATA" not in os.environ:
        pytest.skip("GCLUST_REAL_DATA is not set")
    real = Path(os.environ["GCLUST_REAL_DATA"])
    return make_bulk_study(tmp_path_factory.mktemp("liver"), real / "liver.tsv.gz", real / "liver_samples.tsv")


def simulate_cells(cells: int = 1200, genes: int = 400) -> anndata.AnnData:
    """Counts in which genes 0-24, 25-49 and 50-74 are three programs, each at work in a fifth of the cells."""
    random = np.random.default_rng(1)
    donors = np.resize(range(8), cells)
    is_treated = donors < 4
    usage = (random.random((cells, 3)) < 0.2) * random.gamma(4, 2, (cells, 3))
    usage[is_treated, 0] *= 2
    rates = np.tile(random.uniform(0.1, 0.5, genes), (cells, 1))
    rates[:, :75] *= 1 + np.repeat(usage, 25, axis=1)
    counts = scipy.sparse.csr_matrix(random.poisson(rates * random.lognormal(0, 0.3, (cells, 1))), dtype=np.float32)
    obs = pd.DataFrame({"usage": usage[:, 0]}, [f"cell{number}" for number in range(cells)])
    obs["donor"] = pd.Categorical([f"d{donor}" for donor in donors])
    obs["treatment"] = pd.Categorical(np.where(is_treated, "drug", "control"), ["drug", "control"])
    return anndata.AnnData(counts, obs, pd.DataFrame(index=[f"gene{number}" for number in range(genes)]))


@pytest.fixture
def adata() -> anndata.AnnData:
    return simulate_cells()


@pytest.fixture(scope="session")
def cells(tmp_path_factory: pytest.TempPathFactory) -> Study:
    directory = tmp_path_factory.mktemp("cells")
    data = simulate_cells()
    matrix = directory / "cells"
    matrix.mkdir()
    scipy.io.mmwrite(matrix / "matrix.mtx", data.X.T.astype(int))
    (matrix / "barcodes.tsv").write_text("\n".join(data.obs_names) + "\n")
    (matrix / "features.tsv").write_text("\n".join(data.var_names) + "\n")
    sets = {f"set{first}": list(data.var_names[first:][:25]) for first in range(0, 400, 25)}
    return make_study(directory, matrix, anndata.AnnData(data.X, data.obs[[]], data.var), data.obs, sets)


@pytest.fixture(scope="session")
def go_sets() -> dict[str, list[str]]:
    with gzip.open(DATA / "golub_go.gmt.gz", "rt") as lines:
        return {cells[0]: cells[2:] for cells in (line.rstrip("\n").split("\t") for line in lines)}


@pytest.fixture
def x() -> pd.DataFrame:
    """Two modules of 20 genes among 200."""
    random = np.random.default_rng(1)
    values = random.normal(size=(200, 60))
    values[:40] += 2 * np.repeat(random.normal(size=(2, 60)), 20, axis=0)
    return pd.DataFrame(values, [f"gene{number}" for number in range(200)], [f"s{number}" for number in range(60)])
