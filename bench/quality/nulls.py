"""Tables with nothing to find."""

import json
from pathlib import Path
from typing import Callable

import numpy as np
import numpy.typing as npt
import pandas as pd

from .markdown import header, row
from .methods import NUISANCES, output_of, save, simulate
from .real import RealTables

Array = npt.NDArray[np.float64]
Draw = Callable[[np.random.Generator], Array]
RUNS = 20
METHODS = ("modules", "mmc", "curvature")


def residuals(values: Array, design: Array) -> Array:
    basis = np.linalg.qr(design)[0]
    return np.asarray(values - values @ basis @ basis.T)


def repeated(random: np.random.Generator, genes: int, subjects: int, times: int) -> Array:
    values = random.standard_normal((genes, subjects)).repeat(times, axis=1)
    return np.asarray(values + 0.3 * random.standard_normal(values.shape))


def with_gaps(random: np.random.Generator, values: Array) -> Array:
    return np.where(random.random(values.shape) < 0.1, np.nan, values)


DRAWS: dict[str, Draw] = {
    "8 subjects with three samples each, regressed out": lambda r: residuals(
        r.standard_normal((3000, 24)), np.eye(8).repeat(3, axis=0)
    ),
    "10 covariates regressed from 20 samples": lambda r: residuals(
        r.standard_normal((3000, 20)), np.column_stack([np.ones(20), r.standard_normal((20, 10))])
    ),
    "300 genes in 500 duplicated samples": lambda r: repeated(r, 300, 250, 2),
    "Triplicates with 10% gaps": lambda r: with_gaps(r, repeated(r, 2000, 12, 3)),
    "Duplicates, 84% zeros": lambda r: np.maximum(0, repeated(r, 2000, 20, 2) - 1),
    "Pairs regressed out of heavy-tailed values": lambda r: residuals(
        r.standard_t(2, (2000, 30)), np.eye(15).repeat(2, axis=0)
    ),
    "12 subjects in duplicate": lambda r: repeated(r, 3000, 12, 2),
    "One outlier among 20 samples": lambda r: np.asarray(r.standard_normal((3000, 20)) * np.array([6] + [1] * 19)),
    "Two batches, far apart": lambda r: r.standard_normal((2000, 40))
    + 3 * r.standard_normal((2000, 2)).repeat(20, axis=1),
}


def like(table: pd.DataFrame) -> Draw:
    """Independent normal genes with the table's covariance of samples."""
    scaled = table.sub(table.mean(axis=1), axis=0).div(table.std(axis=1), axis=0).fillna(0).to_numpy()
    root = np.linalg.qr(scaled / np.sqrt(len(scaled)))[1]
    return lambda random: np.asarray(random.standard_normal(table.shape) @ root)


def list_kinds(method: str, table: Path) -> list[str]:
    summary = json.loads(output_of("gclust", method, table, "-o", "/dev/null", "--summary", "-"))
    return [module["kind"] for module in summary["modules"]]


def count_false_findings(name: str, table_of: Callable[[int], Path], seeds: range) -> None:
    runs = [[list_kinds(method, table) for method in METHODS] for table in map(table_of, seeds)]
    counts = [[sum(kind in run[i] for run in runs) for kind in ("specific", "broad")] for i in range(len(METHODS))]
    row(name, *(f"{specific} / {broad}" for specific, broad in counts))


def nothing_to_find(folder: Path, real: RealTables | None, first_seed: int) -> None:
    header(f"Runs of {RUNS} with a specific / a broad module", *(f"`{method}`" for method in METHODS))
    seeds = range(first_seed, first_seed + RUNS)
    for shape in ("--samples 6", "--samples 12", "--samples 60", *(f"--nuisance {nuisance}" for nuisance in NUISANCES)):
        count_false_findings(
            f"`{shape}`", lambda seed: simulate(folder, f"--noise 1 --twins 0.03 {shape}", seed)[0], seeds
        )
    names = ("golub", "yeast", "liver", "leukaemia")
    twins = {f"Noise with {name}'s covariance": like(real.table(name)) for name in names} if real else {}
    for name, draw in (DRAWS | twins).items():

        def table_of(seed: int, draw: Draw = draw) -> Path:
            values = pd.DataFrame(draw(np.random.default_rng(seed)).round(4)).add_prefix("s")
            return save(values.rename(index="g{}".format).rename_axis("gene"), folder / "null.tsv")

        count_false_findings(name, table_of, seeds)
