"""Designed experiments: whether the modules hold the genes that respond to the design."""

import numpy as np
import numpy.typing as npt
import pandas as pd
from scipy import stats

from .markdown import header, row
from .methods import find_module_table
from .real import RealTables

Array = npt.NDArray[np.float64]

# The columns of each table's sample sheet whose combinations are its groups.
DESIGNS = {
    "arabidopsis": ["condition"],
    "fission": ["strain", "minute"],
    "pulldown": ["bait"],
    "golub": ["leukaemia"],
    "rice": ["tissue"],
    "breast": ["tissue"],
}
MAX_Q, MIN_R_SQUARED, COVERED_R, WEAK_R = 0.01, 0.5, 0.7, 0.3


def normalise_table(table: pd.DataFrame) -> pd.DataFrame:
    """Unit rows of the testable genes, on a scale that does not depend on gclust: median of ratios, then log2."""
    table = table[table.notna().mean(axis=1) >= 0.75]
    if table.max().max() > 100:
        table = table[(table >= 10).sum(axis=1) >= 3]
        logs = np.log(table[(table > 0).all(axis=1)])
        size_factors = np.exp(logs.sub(logs.mean(axis=1), axis=0).median())
        table = np.log2(1 + table / size_factors)
    centred = table.sub(table.mean(axis=1), axis=0).fillna(0)[table.std(axis=1) > 0]
    return centred.div(np.linalg.norm(centred, axis=1), axis=0)


def find_responsive_genes(rows: pd.DataFrame, groups: pd.Series) -> pd.Index:
    """By a one-way analysis of variance, with Benjamini and Hochberg's correction."""
    sizes = groups.value_counts()
    r_squared = (rows.T.groupby(groups).sum().T ** 2 / sizes).sum(axis=1).sort_values(ascending=False)
    p = stats.beta.sf(r_squared, (len(sizes) - 1) / 2, (len(groups) - len(sizes)) / 2)
    q = np.minimum.accumulate((p * len(p) / np.arange(1, len(p) + 1))[::-1])[::-1]
    return r_squared.index[(q <= MAX_Q) & (r_squared >= MIN_R_SQUARED)]


def compute_memberships(members: pd.DataFrame) -> pd.Series:
    values: Array = members.to_numpy()
    return pd.Series(np.abs(values @ np.linalg.svd(values, full_matrices=False)[2][0]), members.index)


def score_responses(real: RealTables) -> None:
    header("Table", "Responsive genes", "Covered", "Weak members", "Specific modules", "Broad", "Families")
    for name, columns in DESIGNS.items():
        rows = normalise_table(real.table(name))
        sheet = real.table(f"{name}_samples").loc[rows.columns, columns]
        responsive = find_responsive_genes(rows, sheet.astype(str).agg("/".join, axis=1))
        found = find_module_table(real.file(name)).query("module > 0")
        memberships = pd.concat(compute_memberships(members) for _, members in rows.groupby(found["module"]))
        covered = (memberships.reindex(responsive) >= COVERED_R).mean()
        counts = [found.loc[found["kind"] == kind, "module"].nunique() for kind in ("specific", "broad")]
        weak = (memberships < WEAK_R).mean()
        row(name, len(responsive), f"{covered:.3f}", f"{weak:.3f}", *counts, found["family"].nunique())
